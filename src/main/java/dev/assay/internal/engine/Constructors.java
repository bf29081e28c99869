package dev.assay.internal.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Attempt;
import dev.assay.ExtractionError;
import dev.assay.Input;
import dev.assay.Issue;
import dev.assay.PartResult;
import dev.assay.RejectedAnswer;
import dev.assay.Span;
import dev.assay.StepDown;
import dev.assay.StreamEvent;
import dev.assay.Trace;
import dev.assay.internal.evidence.Answer;
import dev.assay.internal.evidence.SpanFactory;
import dev.assay.internal.schema.ListElement;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.provider.Mode;
import dev.assay.provider.Reply;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes the public types whose constructors are hidden in the root package. */
public interface Constructors extends IssueFactory, SpanFactory {
  Attempt attempt(
      String model,
      Mode mode,
      Purpose purpose,
      Reply reply,
      Origin origin,
      Optional<BigDecimal> cost,
      Notes notes,
      Duration duration,
      int retries);

  StepDown stepDown(String model, Mode from, Mode to, String reason);

  PartResult part(Span span, @Nullable String json, ExtractionError.@Nullable Kind errorKind);

  RejectedAnswer rejected(Answer answer, List<Issue> issues, Input input);

  /** The same answer, with its evidence counted from the start of the whole text. */
  RejectedAnswer rejectedPart(RejectedAnswer answer, int offset, String whole);

  Trace trace(TraceBuilder builder, Duration duration);

  ExtractionError error(Ending ending, Rejection rejection, List<Attempt> attempts);

  Ending endingOf(ExtractionError error);

  Reporter reporter(Session<?> session);

  StreamEvent element(ListElement element, Object value);

  StreamEvent snapshot(JsonNode json);

  StreamEvent discard();
}
