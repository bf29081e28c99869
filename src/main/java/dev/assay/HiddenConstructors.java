package dev.assay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.engine.Constructors;
import dev.assay.internal.engine.Ending;
import dev.assay.internal.engine.Notes;
import dev.assay.internal.engine.Origin;
import dev.assay.internal.engine.Purpose;
import dev.assay.internal.engine.Rejection;
import dev.assay.internal.engine.Reporter;
import dev.assay.internal.engine.Session;
import dev.assay.internal.engine.TraceBuilder;
import dev.assay.internal.evidence.Answer;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.schema.ListElement;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Flaw;
import dev.assay.provider.Mode;
import dev.assay.provider.Reply;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lets the internals make this package's types, which users cannot. */
final class HiddenConstructors implements Constructors {
  static final Constructors INSTANCE = new HiddenConstructors();

  @Override
  public Span span(String text, int start, int end, int otherMatches) {
    return new Span(text, start, end, otherMatches);
  }

  @Override
  public Issue issue(FieldPath path, String code, String detail) {
    return new Issue(path.toString(), path.declared(), code, detail);
  }

  @Override
  public Attempt attempt(
      String model,
      Mode mode,
      Purpose purpose,
      Reply reply,
      Origin origin,
      Optional<BigDecimal> cost,
      Notes notes,
      Duration duration,
      int retries) {
    return new Attempt(model, mode, purpose, reply, origin, cost, notes, duration, retries);
  }

  @Override
  public StepDown stepDown(String model, Mode from, Mode to, String reason) {
    return new StepDown(model, from, to, reason);
  }

  @Override
  public PartResult part(
      Span span, @Nullable String json, ExtractionError.@Nullable Kind errorKind) {
    return new PartResult(span.start(), span.end(), json, errorKind);
  }

  @Override
  public RejectedAnswer rejected(Answer answer, List<Issue> issues, Input input) {
    return new RejectedAnswer(
        () -> Flaw.asNulls(answer.json()).toString(),
        issues,
        () -> answer.evidenceIn(new Source(input, Span::new)));
  }

  @Override
  public RejectedAnswer rejectedPart(RejectedAnswer answer, int offset, String whole) {
    return new RejectedAnswer(
        answer::json,
        answer.issues(),
        () -> {
          Map<String, Span> places = new LinkedHashMap<>(answer.evidence());
          places.replaceAll(
              (path, span) ->
                  new Span(whole, offset + span.start(), offset + span.end(), span.otherMatches()));
          return places;
        });
  }

  @Override
  public Trace trace(TraceBuilder builder, Duration duration) {
    return new Trace(builder, duration);
  }

  @Override
  public ExtractionError error(Ending ending, Rejection rejection, List<Attempt> attempts) {
    return new ExtractionError(ending, rejection, attempts, ending.retryAfter());
  }

  @Override
  public Ending endingOf(ExtractionError error) {
    return error.ending();
  }

  @Override
  public Reporter reporter(Session<?> session) {
    return new EventReporter(session);
  }

  @Override
  public StreamEvent element(ListElement element, Object value) {
    return new StreamEvent.Element(element, value);
  }

  @Override
  public StreamEvent snapshot(JsonNode json) {
    return new StreamEvent.Snapshot(json);
  }

  @Override
  public StreamEvent discard() {
    return new StreamEvent.Discard();
  }
}
