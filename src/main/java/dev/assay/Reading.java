package dev.assay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.target.Bound;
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

  /** Return the value. */
  record Accept<T>(Bound.Valid<T> valid) implements Outcome<T> {}

  /** Show the model its reply and the issues. */
  record Repair<T>(boolean brokeSchemaSent) implements Outcome<T> {}

  /** Send the request again: there is nothing in the reply worth showing to the model. */
  record Resend<T>(Ending ifLast) implements Outcome<T> {}

  /** Asking this model again would not help. */
  record Stop<T>(Ending ending) implements Outcome<T> {}
}
