package dev.assay.monitoring;

import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.Trace;
import dev.assay.provider.StopReason;

/** How an extraction ended. */
enum ResultKind {
  FIRST_TRY,
  REPAIRED,
  FAILED;

  static ResultKind of(Extraction<?> result) {
    if (!result.isSuccess()) {
      return FAILED;
    }
    Trace trace = result.trace();
    // A text in parts takes many replies even when none is turned down.
    boolean repaired =
        trace.parts().isEmpty()
            ? trace.attempts().size() > 1
            : trace.attempts().stream().anyMatch(ResultKind::wasTurnedDown);
    return repaired ? REPAIRED : FIRST_TRY;
  }

  private static boolean wasTurnedDown(Attempt attempt) {
    return attempt.stopReason() != StopReason.COMPLETE || !attempt.issues().isEmpty();
  }
}
