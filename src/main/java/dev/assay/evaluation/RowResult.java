package dev.assay.evaluation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.ExtractionError.Kind;
import dev.assay.Extractor;
import dev.assay.Trace;
import dev.assay.internal.storage.LabelledRow;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Usage;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What came of one labelled row. Immutable. */
public final class RowResult {
  private final String id;
  private final String text;
  private final JsonNode answer;
  private final @Nullable Failure failure;
  private final List<Mark> marks;
  private final Map<String, Highlight> evidence;
  private final List<RatedValue> rated;
  private final Cost cost;

  record Failure(Kind kind, String message) {}

  record Cost(
      String model,
      int calls,
      int storedReplies,
      Usage usage,
      Optional<BigDecimal> money,
      Duration duration) {}

  RowResult(
      String id,
      String text,
      JsonNode answer,
      @Nullable Failure failure,
      List<Mark> marks,
      Map<String, Highlight> evidence,
      List<RatedValue> rated,
      Cost cost) {
    this.id = id;
    this.text = text;
    this.answer = answer;
    this.failure = failure;
    this.marks = marks;
    this.evidence = evidence;
    this.rated = rated;
    this.cost = cost;
  }

  static RowResult of(
      LabelledRow row, Extraction<?> extraction, JsonNode answer, Marker marker, Field schema) {
    Trace trace = extraction.trace();
    Map<String, Highlight> evidence = new LinkedHashMap<>();
    trace
        .evidence()
        .forEach((path, span) -> evidence.put(path, new Highlight(span.start(), span.end())));
    int stored = (int) trace.attempts().stream().filter(Attempt::fromStore).count();
    return new RowResult(
        row.id(),
        row.input().text(),
        answer,
        extraction instanceof Extraction.Failure<?> failed
            ? new Failure(failed.error().kind(), failed.error().message())
            : null,
        marker.mark(row.expected(), answer, schema),
        evidence,
        RatedValue.allIn(answer, trace, marker.verdicts(row.expected(), answer, schema)),
        new Cost(
            trace.model(),
            trace.attempts().size() - stored,
            stored,
            trace.usage(),
            trace.cost(),
            trace.duration().truncatedTo(ChronoUnit.MILLIS)));
  }

  /** The row's {@code id}. */
  public String id() {
    return id;
  }

  /** The row's {@code text}. */
  public String text() {
    return text;
  }

  /**
   * Whether the extraction gave a value, be it right or wrong, or ended as {@code NOT_FOUND} where
   * the label has no value either.
   */
  public boolean isValid() {
    return failure == null || (failure.kind() == Kind.NOT_FOUND && marks.isEmpty());
  }

  /** The value as {@link Extractor#toJson} writes it, or empty if the extraction failed. */
  public Optional<String> answer() {
    return failure == null ? Optional.of(answer.toString()) : Optional.empty();
  }

  /** Why the extraction failed, if it did. */
  public Optional<Kind> errorKind() {
    return failure().map(Failure::kind);
  }

  /** The count of this row's values. */
  public Score score() {
    return new Score(marks);
  }

  /** Every value that is wrong or missed, in the label's order. */
  public List<Miss> misses() {
    return marks.stream().filter(mark -> !mark.correct()).map(Miss::new).toList();
  }

  JsonNode answerTree() {
    return answer;
  }

  Optional<Failure> failure() {
    return Optional.ofNullable(failure);
  }

  List<Mark> marks() {
    return marks;
  }

  Map<String, Highlight> evidence() {
    return evidence;
  }

  List<RatedValue> rated() {
    return rated;
  }

  Cost cost() {
    return cost;
  }

  /** The id and the outcome. Safe to log. */
  @Override
  public String toString() {
    return Json.quote(id) + ": " + outcome();
  }

  String outcome() {
    return failure == null
        ? score().toString()
        : failure.kind() + (isValid() ? ", as labelled" : "");
  }
}
