package dev.assay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.evidence.Grounding;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.support.json.StrictParser;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything that an extractor was told. It is changed only as a fresh copy, before it is shared.
 */
final class Settings<T> {
  Task<T> task;
  String schemaName;
  @Nullable String schemaVersion;
  List<Check<? super T>> checks = List.of();
  Set<Forgiveness> forgiveness = EnumSet.complementOf(EnumSet.of(Forgiveness.LOOSE_SYNTAX));

  boolean groundsEverything;
  int partLength = Integer.MAX_VALUE;
  int concurrentParts = 4;

  @Nullable Provider provider;
  @Nullable Mode mode;
  List<Provider> fallbacks = List.of();
  Set<ExtractionError.Kind> fallbackKinds =
      EnumSet.of(
          ExtractionError.Kind.INVALID_OUTPUT,
          ExtractionError.Kind.TRUNCATED,
          ExtractionError.Kind.RATE_LIMITED,
          ExtractionError.Kind.UNAVAILABLE);

  List<ExtractionListener> listeners = List.of();
  @Nullable DeadLetterSink deadLetters;

  int maxAttempts = 3;
  int maxTransportRetries = 4;
  Duration timeout = Duration.ofMinutes(10);
  long tokenBudget = Long.MAX_VALUE;
  @Nullable Integer maxOutputTokens;
  int maxInputLength = 4_000_000;
  int maxIssuesFedBack = 20;
  StrictParser parser = StrictParser.DEFAULT;

  // What the extractions of one run share.
  @Nullable TokenBudget runBudget;
  @Nullable Throttles throttles;

  Settings(Task<T> task) {
    this.task = task;
    this.schemaName = task.goal().target().name();
  }

  /** Holds an answer against its source, as far as the type or the extractor asks for that. */
  Grounding ground(JsonNode answer, Source source) {
    Goal<T> goal = task.goal();
    return groundsEverything || goal.hasGroundedFields()
        ? Grounding.of(answer, goal.target().tree(), groundsEverything, source)
        : new Grounding(answer, List.of(), List.of());
  }

  Trace.Labels labels() {
    return new Trace.Labels(
        schemaName, schemaVersion, task.goal().targetFingerprint(), task.promptFingerprint());
  }

  Settings<T> copy() {
    Settings<T> copy = forTask(task);
    copy.schemaName = schemaName;
    copy.schemaVersion = schemaVersion;
    copy.checks = checks;
    copy.listeners = listeners;
    copy.deadLetters = deadLetters;
    copy.partLength = partLength;
    copy.concurrentParts = concurrentParts;
    return copy;
  }

  /** The same models and limits for another task, which nobody is told about. */
  <U> Settings<U> forTask(Task<U> other) {
    Settings<U> copy = new Settings<>(other);
    copy.forgiveness = forgiveness;
    copy.groundsEverything = groundsEverything;
    copy.provider = provider;
    copy.mode = mode;
    copy.fallbacks = fallbacks;
    copy.fallbackKinds = fallbackKinds;
    copy.maxAttempts = maxAttempts;
    copy.maxTransportRetries = maxTransportRetries;
    copy.timeout = timeout;
    copy.tokenBudget = tokenBudget;
    copy.maxOutputTokens = maxOutputTokens;
    copy.maxInputLength = maxInputLength;
    copy.maxIssuesFedBack = maxIssuesFedBack;
    copy.parser = parser;
    copy.runBudget = runBudget;
    copy.throttles = throttles;
    return copy;
  }
}
