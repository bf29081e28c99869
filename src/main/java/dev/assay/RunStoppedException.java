package dev.assay;

/**
 * A run ended early. It is thrown after the last result, so every input that was taken has had one:
 * skip {@link #finished()} inputs to go on. Its message is safe to log.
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
   * Why: {@code ACCESS_DENIED} or {@code MISCONFIGURED}, with which every other input would have
   * failed too; {@code BUDGET_EXHAUSTED}; or {@code CANCELLED}, after an interrupt.
   */
  public ExtractionError.Kind kind() {
    return kind;
  }

  /** How many inputs were taken, counting those that failed or were cancelled in the stop. */
  public long finished() {
    return finished;
  }
}
