package dev.assay.internal.engine;

import dev.assay.Attempt;
import dev.assay.Issue;
import java.util.List;
import java.util.Optional;

/** The output that a failure is about, if there was one, and what was wrong with it. */
public record Rejection(Optional<String> output, List<Issue> issues) {
  public static final Rejection NONE = new Rejection(Optional.empty(), List.of());

  public static Rejection lastOf(List<Attempt> attempts) {
    if (attempts.isEmpty()) {
      return NONE;
    }
    Attempt last = attempts.get(attempts.size() - 1);
    return new Rejection(Optional.of(last.rawOutput()), last.issues());
  }
}
