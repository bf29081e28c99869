package dev.assay;

import dev.assay.internal.engine.Ending;

/**
 * A run ended early. It is thrown after the last result, so every input that was taken has had one.
 * To go on, skip {@link #finished()} inputs, and give those that failed in the stop another try.
 * Its message is safe to log.
 */
public final class RunStoppedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ExtractionError.Kind kind;
  private final long finished;

  RunStoppedException(Ending ending, long finished) {
    super(
        "The run stopped after "
            + finished
            + " inputs with "
            + ending.kind()
            + ": "
            + ending.summary(),
        ending.cause());
    this.kind = ending.kind();
    this.finished = finished;
  }

  /**
   * Why: {@code ACCESS_DENIED} or {@code MISCONFIGURED}, from the provider or from a fallback;
   * {@code REQUEST_REJECTED}, if the first ten or more inputs all got the same rejection; {@code
   * BUDGET_EXHAUSTED}; or {@code CANCELLED}, after an interrupt.
   */
  public ExtractionError.Kind kind() {
    return kind;
  }

  /** How many inputs were taken, counting those that failed or were cancelled in the stop. */
  public long finished() {
    return finished;
  }
}
