package dev.assay.monitoring;

import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Issue;
import dev.assay.Trace;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Usage;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is counted of one extraction. It is small, and holds neither the input nor a reply. */
record Sample(
    ResultKind outcome,
    ExtractionError.@Nullable Kind kind,
    List<String> fields,
    List<String> flagged,
    Usage usage,
    Optional<BigDecimal> cost,
    Duration duration) {
  private static final int LONGEST_FIELD = 200;

  static Sample of(Extraction<?> result) {
    Trace trace = result.trace();
    return new Sample(
        ResultKind.of(result),
        result instanceof Extraction.Failure<?> failure ? failure.error().kind() : null,
        fieldsOf(trace.attempts().stream().flatMap(attempt -> attempt.issues().stream())),
        fieldsOf(trace.needsReview().stream()),
        trace.usage(),
        trace.cost(),
        trace.duration());
  }

  private static List<String> fieldsOf(Stream<Issue> issues) {
    return issues.map(Sample::fieldOf).distinct().limit(FrequentFields.CAPACITY).toList();
  }

  /** The field, with a name for the reply as a whole. */
  static String fieldOf(Issue issue) {
    return issue.field().isEmpty() ? "$" : Json.shorten(issue.field(), LONGEST_FIELD);
  }
}
