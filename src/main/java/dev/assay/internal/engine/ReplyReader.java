package dev.assay.internal.engine;

import static dev.assay.ExtractionError.Kind.INPUT_TOO_LARGE;
import static dev.assay.ExtractionError.Kind.INVALID_OUTPUT;
import static dev.assay.ExtractionError.Kind.NOT_FOUND;
import static dev.assay.ExtractionError.Kind.PROVIDER_FAILED;
import static dev.assay.ExtractionError.Kind.REFUSED;
import static dev.assay.ExtractionError.Kind.TRUNCATED;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Forgiveness;
import dev.assay.internal.engine.settings.Acceptance;
import dev.assay.internal.evidence.confidence.Likelihoods;
import dev.assay.internal.prompt.Repairs;
import dev.assay.internal.prompt.RequestTemplate;
import dev.assay.internal.prompt.RequestedSchema;
import dev.assay.internal.reply.Finding;
import dev.assay.internal.reply.JsonFinder;
import dev.assay.internal.schema.Bound;
import dev.assay.internal.schema.RuleFailure;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Flaw;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.ToolCall;
import org.jspecify.annotations.Nullable;

/** Reads one reply, to the template or else to a follow-up question. */
public final class ReplyReader<T> {

  private final Session<T> session;
  private final RequestTemplate template;
  private final @Nullable FollowUp followUp;
  private final Notes notes;

  ReplyReader(
      Session<T> session, RequestTemplate template, @Nullable FollowUp followUp, Notes notes) {
    this.session = session;
    this.template = followUp == null ? template : followUp.template();
    this.followUp = followUp;
    this.notes = notes;
  }

  /** The tool's arguments if it was called, and otherwise the text. */
  public static String outputOf(Reply reply) {
    return reply.toolCalls().isEmpty()
        ? reply.text()
        : reply.toolCalls().stream().map(ToolCall::arguments).collect(joining("\n"));
  }

  /** The five steps: stop reason, find, check, bind, validate. */
  Outcome<T> read(Request request, Reply reply) {
    Outcome<T> stopped = stopReason(request, reply);
    if (stopped != null) {
      return stopped;
    }
    JsonNode sent = find(reply);
    if (sent != null && request.wantsTokenProbabilities()) {
      session
          .trace()
          .noteLikelihoods(
              Likelihoods.in(reply.tokenProbabilities(), sent, template.wire().schema()),
              followUp != null);
    }
    JsonNode answer = answerIn(sent);
    if (answer == null) {
      return withoutAnswer(sent);
    }
    AnswerValidator<T> validator = new AnswerValidator<>(session, notes);
    try {
      AnswerValidator.Checked checked =
          validator.check(answer, session.conversation().isHeldUnawares());
      Outcome<T> amended = session.examples().amended(checked, notes);
      if (amended != null) {
        return amended;
      }
      Bound.Valid<T> bound = validator.bind(checked);
      return bound != null
          ? validator.validate(checked, bound)
          : new Outcome.Invalid<>(notes.issues(), brokeSchema(sent), checked);
    } catch (RuleFailure e) {
      return new Outcome.Stopped<>(Ending.of(e));
    }
  }

  /** Null if the model finished what it had to say about the whole input. */
  private @Nullable Outcome<T> stopReason(Request request, Reply reply) {
    String note = reply.note().orElse("");
    return switch (reply.stopReason()) {
      case REFUSED ->
          new Outcome.Stopped<>(
              new Ending(
                  REFUSED,
                  "The model or a content filter declined",
                  Schemas.join(note, reply.text())));
      case UNKNOWN ->
          new Outcome.Stopped<>(
              new Ending(PROVIDER_FAILED, "The model stopped for an unknown reason", note));
      case TRUNCATED ->
          reply.hitServerLimit()
              ? new Outcome.Stopped<>(
                  new Ending(
                      TRUNCATED,
                      "The reply was cut off by a limit of the server's, which no larger cap lifts;"
                          + " ask for less",
                      note))
              : new Outcome.Unusable<>(
                  new Ending(
                      TRUNCATED,
                      "The reply was cut off under a cap of "
                          + request.maxOutputTokens()
                          + " output tokens (withMaxOutputTokens)",
                      note));
      case MALFORMED ->
          new Outcome.Unusable<>(
              new Ending(
                  INVALID_OUTPUT, "The server discarded the model's output as malformed", note));
      case COMPLETE -> completeInNameOnly(reply);
    };
  }

  private @Nullable Outcome<T> completeInNameOnly(Reply reply) {
    long tokensRead = reply.usage().inputTokens();
    String text = session.shown().text();
    if (!session.conversation().isRepairing(followUp) && DroppedInput.isShownBy(tokensRead, text)) {
      return new Outcome.Stopped<>(
          new Ending(
              INPUT_TOO_LARGE,
              "The server read only "
                  + tokensRead
                  + " tokens of an input of "
                  + text.length()
                  + " characters, so it dropped the rest; give it a larger context, or split the"
                  + " input"));
    }
    if (outputOf(reply).isBlank()) {
      report(new Flaw(IssueFactory.NO_JSON, "the reply is empty"));
      return new Outcome.Unusable<>(
          new Ending(INVALID_OUTPUT, "The reply was empty", reply.note().orElse("")));
    }
    return null;
  }

  /** The JSON as the model sent it, in the dialect's form. */
  private @Nullable JsonNode find(Reply reply) {
    Acceptance<T> acceptance = session.settings().acceptance();
    // Several calls that agree are one answer; the finder calls any others ambiguous.
    String output =
        reply.toolCalls().isEmpty()
            ? reply.text()
            : reply.toolCalls().stream().map(ToolCall::arguments).distinct().collect(joining("\n"));
    Finding finding =
        new JsonFinder(acceptance.parser(), acceptance.forgives(Forgiveness.LOOSE_SYNTAX))
            .find(output, template.look());
    if (!(finding instanceof Finding.Found found)) {
      report(((Finding.NotFound) finding).flaw());
      return null;
    }
    for (Forgiveness wrapping : found.wrappings()) {
      if (acceptance.forgives(wrapping)) {
        notes.forgiven().add(wrapping);
      } else {
        report(Repairs.unforgiven(wrapping));
      }
    }
    return found.json();
  }

  /** The whole answer in the schema's own form. Without a choice, a follow-up changes nothing. */
  private @Nullable JsonNode answerIn(@Nullable JsonNode sent) {
    JsonNode json = sent == null ? null : template.wire().decode(sent);
    if (followUp != null) {
      return followUp.toAnswer().apply(requireNonNullElse(json, Json.object()));
    }
    return json == null || requested().abstentionIn(json).isPresent()
        ? null
        : session.conversation().completed(json);
  }

  /** The reply had no JSON, or JSON which says that there is nothing to extract. */
  private Outcome<T> withoutAnswer(@Nullable JsonNode sent) {
    if (sent == null || !notes.issues().isEmpty()) {
      return new Outcome.Invalid<>(notes.issues(), true, null);
    }
    String reason = requested().abstentionIn(template.wire().decode(sent)).orElseThrow();
    return new Outcome.Stopped<>(
        new Ending(
            NOT_FOUND,
            "The model found no " + requested().output().name() + " in the input",
            reason));
  }

  private boolean brokeSchema(@Nullable JsonNode sent) {
    return followUp == null && !template.wire().admits(requireNonNull(sent));
  }

  private RequestedSchema<T> requested() {
    return session.settings().prompt().schema();
  }

  private void report(Flaw flaw) {
    notes.issues().add(flaw.at(FieldPath.ROOT, session.constructors()));
  }
}
