package dev.assay.monitoring;

import dev.assay.Extraction;

/** How an extraction ended. */
enum Outcome {
  FIRST_TRY,
  REPAIRED,
  FAILED;

  static Outcome of(Extraction<?> result) {
    if (!result.isSuccess()) {
      return FAILED;
    }
    return result.trace().attempts().size() == 1 ? FIRST_TRY : REPAIRED;
  }
}
