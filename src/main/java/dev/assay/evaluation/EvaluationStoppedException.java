package dev.assay.evaluation;

import dev.assay.ExtractionError;

/** A run ended early, since every other row would have failed too. It holds the rows before. */
public final class EvaluationStoppedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient ExtractionError error;
  private final transient EvaluationResult partialResult;

  EvaluationStoppedException(ExtractionError error, EvaluationResult partialResult, int total) {
    super("Stopped after " + partialResult.rows().size() + " of " + total + " rows. " + error);
    this.error = error;
    this.partialResult = partialResult;
  }

  /** Why it stopped. After {@code CANCELLED}, the thread is still interrupted. */
  public ExtractionError error() {
    return error;
  }

  /** The rows that were done, perhaps none. The row that stopped the run is not among them. */
  public EvaluationResult partialResult() {
    return partialResult;
  }
}
