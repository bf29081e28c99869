package dev.assay;

import static dev.assay.ExtractionError.Kind.CHECK_FAILED;
import static dev.assay.ExtractionError.Kind.RULE_VIOLATED;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.evidence.Grounding;
import dev.assay.internal.evidence.Replacements;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.schema.Bound;
import dev.assay.internal.schema.RuleFailure;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Holds one answer against its source, the rules of its type and the user's checks. */
final class Judge<T> {
  private final Settings<T> settings;
  private final Input input;
  private final Set<Forgiveness> forgiven = EnumSet.noneOf(Forgiveness.class);
  private final List<Issue> issues = new ArrayList<>();
  private @Nullable JsonNode answer;

  Judge(Settings<T> settings, Input input) {
    this.settings = settings;
    this.input = input;
  }

  /**
   * Says what is to be done about the answer.
   *
   * @param mayNarrow whether a narrowed question could be asked next
   */
  Reading<T> judge(JsonNode json, boolean mayNarrow, BooleanSupplier metSchemaSent) {
    Reading.Outcome<T> outcome;
    try {
      outcome = bind(json, mayNarrow, metSchemaSent);
    } catch (RuleFailure e) {
      outcome =
          new Reading.Stop<>(
              Ending.thrown(
                  CHECK_FAILED,
                  String.valueOf(e.getMessage()),
                  requireNonNullElse(e.getCause(), e)));
    }
    return new Reading<>(outcome, forgiven, issues, answer);
  }

  private Reading.Outcome<T> bind(JsonNode json, boolean mayNarrow, BooleanSupplier metSchemaSent) {
    Goal<T> goal = settings.task.goal();
    Source source = new Source(input.text(), Span::new);
    Grounding grounding = settings.ground(json, source);
    answer = grounding.answer();
    Bound<T> bound =
        goal.target().bind(answer, settings.forgiveness.contains(Forgiveness.ENUM_CASE));
    if (bound instanceof Bound.Valid<T> valid && grounding.unfounded().isEmpty()) {
      return check(
          valid, grounding.dropped().stream().map(Grounding::problemOf).map(Issue::of).toList());
    }
    if (bound instanceof Bound.Invalid<T> invalid) {
      invalid.problems().forEach(problem -> issues.add(Issue.of(problem)));
    }
    grounding.unfounded().forEach(leaf -> issues.add(Issue.of(Grounding.problemOf(leaf))));
    boolean narrows =
        mayNarrow && issues.stream().allMatch(issue -> grounding.couldExplain(issue.path()));
    return new Reading.Repair<>(
        !metSchemaSent.getAsBoolean(),
        narrows
            ? Replacements.question(goal.target().name(), json, grounding.unfounded(), source)
                .orElse(null)
            : null);
  }

  private Reading.Outcome<T> check(Bound.Valid<T> valid, List<Issue> dropped) {
    if (valid.forgaveEnumCase()) {
      forgiven.add(Forgiveness.ENUM_CASE);
    }
    Verdict verdict = verdictOn(valid.value());
    issues.addAll(verdict.issues());
    if (verdict.rejects()) {
      return new Reading.Stop<>(new Ending(RULE_VIOLATED, "A check rejected the value"));
    }
    return issues.isEmpty() ? new Reading.Accept<>(valid, dropped) : new Reading.Repair<>(false);
  }

  private Verdict verdictOn(T value) {
    Verdict verdict = Verdict.pass();
    for (Check<? super T> check : settings.checks) {
      try {
        verdict =
            verdict.and(
                requireNonNull(
                    check.check(value, input), "A check returned null in place of a Verdict"));
      } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
        if (e instanceof InterruptedException) {
          Thread.currentThread().interrupt();
        }
        throw new RuleFailure("A check threw " + e.getClass().getSimpleName(), e);
      }
    }
    return verdict;
  }
}
