package dev.assay.internal.engine;

import static dev.assay.ExtractionError.Kind.RULE_VIOLATED;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Check;
import dev.assay.Forgiveness;
import dev.assay.Issue;
import dev.assay.Verdict;
import dev.assay.internal.engine.settings.Settings;
import dev.assay.internal.evidence.Answer;
import dev.assay.internal.evidence.Grounding;
import dev.assay.internal.evidence.Leaf;
import dev.assay.internal.schema.Bound;
import dev.assay.internal.schema.RuleFailure;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The steps that hold one answer against its source, its schema and the user's checks. */
public final class AnswerValidator<T> {
  /** An answer as it was found, and as it stands against the source. */
  public record Checked(JsonNode found, Grounding grounding) {}

  private final Session<T> session;
  private final Settings<T> settings;
  private final Notes notes;

  public AnswerValidator(Session<T> session, Notes notes) {
    this.session = session;
    this.settings = session.settings();
    this.notes = notes;
  }

  /** For an answer that is not one reply's. */
  public Outcome<T> allSteps(JsonNode answer) {
    try {
      Checked checked = check(answer, false);
      Outcome<T> amended = session.examples().amended(checked, notes);
      if (amended != null) {
        return amended;
      }
      Bound.Valid<T> bound = bind(checked);
      return bound != null
          ? validate(checked, bound)
          : new Outcome.Invalid<>(notes.issues(), false, checked);
    } catch (RuleFailure e) {
      return new Outcome.Stopped<>(Ending.of(e));
    }
  }

  /**
   * Holds the values against the source, and drops the optional ones that are not there. Even
   * without grounding, that is done for what the model may have copied from its prompt.
   *
   * @param mayRepeatDescriptions whether the model was held to fields that it had to fill
   */
  Checked check(JsonNode found, boolean mayRepeatDescriptions) {
    notes.issues().addAll(GarbledText.in(found, session));
    Predicate<Leaf> suspects = session.examples().copies().orElse(null);
    if (mayRepeatDescriptions) {
      Predicate<Leaf> repeats = leaf -> leaf.optional() && leaf.repeatsDescription();
      suspects = suspects == null ? repeats : suspects.or(repeats);
    }
    return new Checked(
        found,
        suspects == null
            ? settings.ground(found, session.source())
            : settings.ground(found, session.source(), suspects));
  }

  /**
   * Builds the value, or notes every rule that the answer breaks and gives null.
   *
   * @throws RuleFailure if a constraint's validator throws
   */
  Bound.@Nullable Valid<T> bind(Checked checked) {
    Grounding grounding = checked.grounding();
    Bound<T> bound =
        settings
            .prompt()
            .output()
            .bind(
                grounding.answer(),
                settings.acceptance().forgives(Forgiveness.ENUM_CASE),
                session.constructors());
    if (bound instanceof Bound.Invalid<T> invalid) {
      notes.issues().addAll(invalid.issues());
    }
    notes.issues().addAll(notInSource(grounding.unfounded()));
    if (bound instanceof Bound.Valid<T> valid && grounding.unfounded().isEmpty()) {
      return valid;
    }
    keepIfRejected(checked);
    return null;
  }

  /**
   * Runs the user's checks, and accepts the value if nothing at all has been noted against it.
   *
   * @throws RuleFailure if a check throws
   */
  Outcome<T> validate(Checked checked, Bound.Valid<T> valid) {
    if (valid.forgaveEnumCase()) {
      notes.forgiven().add(Forgiveness.ENUM_CASE);
    }
    Verdict verdict = verdictOn(valid.value());
    notes.issues().addAll(verdict.issues());
    keepIfRejected(checked);
    if (verdict.rejects()) {
      return new Outcome.Stopped<>(new Ending(RULE_VIOLATED, "A check rejected the value"));
    }
    Grounding grounding = checked.grounding();
    return notes.issues().isEmpty()
        ? new Outcome.Accepted<>(
            valid,
            new Answer(grounding.answer(), settings.prompt().output().tree()),
            notInSource(grounding.dropped()),
            verdict.flags())
        : new Outcome.Invalid<>(notes.issues(), false, checked);
  }

  private void keepIfRejected(Checked checked) {
    if (!notes.issues().isEmpty()) {
      Answer answer = new Answer(checked.grounding().answer(), settings.prompt().output().tree());
      session.trace().rejectedAnswer =
          session.constructors().rejected(answer, notes.issues(), session.input());
    }
  }

  private List<Issue> notInSource(List<Leaf> leaves) {
    return leaves.stream().map(leaf -> Grounding.issueOf(leaf, session.constructors())).toList();
  }

  private Verdict verdictOn(T value) {
    Verdict verdict = Verdict.pass();
    for (Check<? super T> check : settings.acceptance().checks()) {
      try {
        verdict =
            verdict.and(
                requireNonNull(
                    check.check(value, session.input()),
                    "A check returned null in place of a Verdict"));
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
