package dev.assay.internal.engine;

import dev.assay.Issue;
import dev.assay.internal.evidence.Answer;
import dev.assay.internal.schema.Bound;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What came of asking. */
public sealed interface Outcome<T> {
  /** The value, which lacks the optional values that were dropped as not in the source. */
  record Accepted<T>(Bound.Valid<T> valid, Answer answer, List<Issue> dropped, List<Issue> flags)
      implements Outcome<T> {}

  /** The reply has issues, which the model can be shown. It may have held no answer at all. */
  record Invalid<T>(
      List<Issue> issues, boolean brokeSchemaSent, AnswerValidator.@Nullable Checked answer)
      implements Outcome<T> {}

  /** The reply has nothing worth showing to the model, so the request may be sent again. */
  record Unusable<T>(Ending ifLast) implements Outcome<T> {}

  /** Asking this model again would not help. A fallback might. */
  record Stopped<T>(Ending ending) implements Outcome<T> {}

  /** The extraction is over. */
  record Failed<T>(Ending ending, Rejection rejection) implements Outcome<T> {
    /** This failure of a step, as that of the whole. */
    public <U> Failed<U> in(String step) {
      return new Failed<>(ending.in(step), rejection);
    }
  }
}
