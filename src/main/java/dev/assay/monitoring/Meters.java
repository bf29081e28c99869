package dev.assay.monitoring;

import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.ExtractionEvent;
import dev.assay.ExtractionListener;
import dev.assay.Issue;
import dev.assay.Trace;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Turns attempts and results into meters. Each meter always has the same tags, as Prometheus asks.
 */
final class Meters implements ExtractionListener {
  /**
   * Recursive types and checks can make up paths without end, and each would be a series for good.
   */
  private static final int MOST_FIELDS = 500;

  private final MeterRegistry registry;
  private final Set<String> fields = new HashSet<>();

  Meters(MeterRegistry registry) {
    this.registry = registry;
  }

  static ExtractionListener global() {
    return new Meters(Metrics.globalRegistry);
  }

  @Override
  public void onAttempt(ExtractionEvent.Attempted event) {
    Attempt attempt = event.attempt();
    Tags tags = tags(event.trace(), attempt.model());
    counter(
            "assay.attempts",
            tags.and("mode", attempt.mode().name(), "stop.reason", attempt.stopReason().name()))
        .increment();
    counter("assay.tokens", tags.and("type", "input"))
        .increment((double) attempt.usage().inputTokens());
    counter("assay.tokens", tags.and("type", "output"))
        .increment((double) attempt.usage().outputTokens());
    attempt.cost().ifPresent(cost -> counter("assay.cost", tags).increment(cost.doubleValue()));
    if (attempt.fromStore()) {
      counter("assay.store.hits", tags).increment();
    }
    countByField("assay.issues", tags, attempt.issues());
  }

  /** Not {@code Tags}: the registry's overloads for that are missing from Boot 3.5's Micrometer. */
  private Counter counter(String name, Iterable<Tag> tags) {
    return registry.counter(name, tags);
  }

  private void countByField(String meter, Tags tags, List<Issue> issues) {
    issues.stream()
        .map(issue -> tags.and("field", admit(Sample.fieldOf(issue)), "code", issue.code()))
        .distinct()
        .forEach(issue -> counter(meter, issue).increment());
  }

  @Override
  public void onResult(ExtractionEvent.Finished event) {
    Trace trace = event.trace();
    Tags tags = tags(trace, trace.model());
    String kind =
        event.result() instanceof Extraction.Failure<?> failure
            ? failure.error().kind().name()
            : "none";
    Iterable<Tag> ended = tags.and("outcome", ResultKind.of(event.result()).name(), "kind", kind);
    registry.timer("assay.results", ended).record(trace.duration());
    counter("assay.retries", tags).increment(trace.transportRetries());
    if (!trace.needsReview().isEmpty()) {
      counter("assay.flagged", tags).increment();
      countByField("assay.flagged.fields", tags, trace.needsReview());
    }
    if (trace.replyStoreFailure().isPresent()) {
      counter("assay.store.failures", tags).increment();
    }
    if (trace.deadLetterFailure().isPresent()) {
      counter("assay.dead.letters.lost", tags).increment();
    }
  }

  private static Tags tags(Trace trace, String model) {
    return Tags.of(
        "model",
        model,
        "schema",
        trace.schemaName(),
        "schema.version",
        trace.schemaVersion().orElse("none"));
  }

  private synchronized String admit(String field) {
    if (fields.size() < MOST_FIELDS) {
      fields.add(field);
    }
    return fields.contains(field) ? field : "(other)";
  }
}
