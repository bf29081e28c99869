package dev.assay.evaluation;

import dev.assay.ExtractionError;
import dev.assay.internal.storage.LabelledRow;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A run ended early. It holds the rows before, so that calls which were paid for are not lost. */
public final class EvaluationStoppedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable ExtractionError error;
  private final transient EvaluationResult partialResult;

  EvaluationStoppedException(ExtractionError error, EvaluationResult partialResult, int total) {
    super(progress(partialResult, total) + error);
    this.error = error;
    this.partialResult = partialResult;
  }

  EvaluationStoppedException(
      LabelledRow row, RuntimeException cause, EvaluationResult partialResult, int total) {
    super(
        progress(partialResult, total)
            + "Judging "
            + row.place()
            + " threw "
            + cause.getClass().getName(),
        cause);
    this.error = null;
    this.partialResult = partialResult;
  }

  private static String progress(EvaluationResult partialResult, int total) {
    return "Stopped after " + partialResult.rows().size() + " of " + total + " rows. ";
  }

  /**
   * The error with which every other row would have failed too; after {@code CANCELLED}, the thread
   * is still interrupted. Empty if a leniency threw instead, which is then {@link #getCause()}.
   */
  public Optional<ExtractionError> error() {
    return Optional.ofNullable(error);
  }

  /** The rows that were done, perhaps none. The row that stopped the run is not among them. */
  public EvaluationResult partialResult() {
    return partialResult;
  }
}
