package dev.assay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.schema.Bound;
import dev.assay.internal.schema.ChoiceQuestion;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one reply came to.
 *
 * @param json the answer in the schema's own form, if the reply held one
 */
record Reading<T>(
    Outcome<T> outcome, Set<Forgiveness> forgiven, List<Issue> issues, @Nullable JsonNode json) {
  /** What to do about the reply. */
  sealed interface Outcome<T> {}

  /** Return the value, which lacks the optional values that were dropped as not in the source. */
  record Accept<T>(Bound.Valid<T> valid, List<Issue> dropped) implements Outcome<T> {}

  /** Show the model its reply and the issues, or ask it the narrower question, if there is one. */
  record Repair<T>(boolean brokeSchemaSent, @Nullable ChoiceQuestion narrowing)
      implements Outcome<T> {
    Repair(boolean brokeSchemaSent) {
      this(brokeSchemaSent, null);
    }
  }

  /** Send the request again: there is nothing in the reply worth showing to the model. */
  record Resend<T>(Ending ifLast) implements Outcome<T> {}

  /** Asking this model again would not help. */
  record Stop<T>(Ending ending) implements Outcome<T> {}
}
