package dev.assay.internal.engine;

import static dev.assay.ExtractionError.Kind.MISCONFIGURED;
import static java.util.stream.Collectors.toMap;

import dev.assay.Issue;
import dev.assay.internal.engine.settings.Settings;
import dev.assay.internal.engine.settings.SettingsSummary;
import dev.assay.internal.evidence.confidence.Slot;
import dev.assay.internal.review.AnswerSize;
import dev.assay.internal.review.CalibratedRule;
import dev.assay.internal.review.ScoredValue;
import dev.assay.internal.review.SettingChanges;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.provider.Provider;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies a review policy: refuses it if it is another extractor's, and flags what it doubts. */
public final class Reviewing implements Strategy {
  private static final String LOW_CONFIDENCE = "low_confidence";
  private static final String UNCALIBRATED = "uncalibrated";

  /**
   * Why the policy does not fit, if there is one. Without a provider, the model is not compared.
   */
  public static Optional<String> misfit(Settings<?> settings, @Nullable Provider provider) {
    CalibratedRule rule = settings.reporting().review();
    if (rule == null) {
      return Optional.empty();
    }
    Map<String, String> calibrated = new HashMap<>(rule.settings());
    if (provider == null) {
      calibrated.remove(SettingsSummary.MODEL);
    }
    List<String> changes =
        SettingChanges.between(calibrated, SettingsSummary.of(settings, provider));
    return changes.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The review policy was calibrated with other settings, so its rate would not hold ("
                + String.join("; ", changes)
                + "); call withReview last, or calibrate again");
  }

  /** The model that is asked first; null if none is configured. */
  public static @Nullable Provider firstModel(Settings<?> settings, Environment environment) {
    Provider provider = settings.models().provider();
    try {
      return provider != null ? provider : environment.defaultProvider();
    } catch (IllegalStateException e) {
      return null;
    }
  }

  @Override
  public <T> Outcome<T> answer(Session<T> session, Supplier<Outcome<T>> ordinary) {
    Settings<T> settings = session.settings();
    CalibratedRule rule = settings.reporting().review();
    if (rule == null || session.purpose() != Purpose.ANSWER) {
      return ordinary.get();
    }
    // Only now is the environment's model known.
    Optional<String> misfit = misfit(settings, firstModel(settings, session.environment()));
    if (misfit.isPresent()) {
      return session.failed(new Ending(MISCONFIGURED, misfit.get()));
    }
    Outcome<T> outcome = ordinary.get();
    if (outcome instanceof Outcome.Accepted<T> accepted) {
      session.trace().needsReview =
          Stream.concat(accepted.flags().stream(), doubts(rule, accepted, session)).toList();
    }
    return outcome;
  }

  private static <T> Stream<Issue> doubts(
      CalibratedRule rule, Outcome.Accepted<T> accepted, Session<T> session) {
    List<ScoredValue> values =
        ScoredValue.allIn(
            session.settings().prompt().output().write(accepted.valid().value()),
            session.traceSoFar().confidence());
    Map<String, FieldPath> paths =
        Slot.allIn(accepted.answer().json(), accepted.answer().tree()).stream()
            .collect(toMap(slot -> slot.path().toString(), Slot::path, (first, second) -> first));
    Optional<String> uncovered = whyNotCovered(rule, values, session.trace());
    return values.stream()
        .filter(value -> uncovered.isPresent() || !rule.thresholds().accepts(value))
        .map(
            value ->
                session
                    .constructors()
                    .issue(
                        paths.getOrDefault(value.path(), FieldPath.ROOT),
                        uncovered.isPresent() ? UNCALIBRATED : LOW_CONFIDENCE,
                        uncovered.orElseGet(() -> reasonFor(value))));
  }

  /** Outages come in bursts, so the rows say nothing of how much a fallback will have to answer. */
  private static Optional<String> whyNotCovered(
      CalibratedRule rule, List<ScoredValue> values, TraceBuilder trace) {
    if (!trace.fallbacks.isEmpty()) {
      return Optional.of("a fallback model answered, and the policy covers only the first");
    }
    return AnswerSize.of(values).exceeds(rule.largest())
        ? Optional.of("the answer has more values than any that the policy was calibrated on")
        : Optional.empty();
  }

  private static String reasonFor(ScoredValue value) {
    return String.format(
        Locale.ROOT,
        "%s a confidence of %.2f, which is too low for this field",
        value.empty() ? "was left empty with" : "has",
        value.confidence());
  }
}
