package dev.assay.internal.engine;

import static dev.assay.ExtractionError.Kind.INVALID_OUTPUT;
import static dev.assay.ExtractionError.Kind.MISCONFIGURED;
import static dev.assay.ExtractionError.Kind.REQUEST_REJECTED;
import static dev.assay.ExtractionError.Kind.TRUNCATED;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Input;
import dev.assay.internal.engine.settings.Settings;
import dev.assay.internal.prompt.Delimited;
import dev.assay.internal.prompt.Repairs;
import dev.assay.internal.prompt.RequestTemplate;
import dev.assay.internal.prompt.dialect.WireSchema;
import dev.assay.internal.schema.ChoiceQuestion;
import dev.assay.provider.Attachment;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Message;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The exchange with one model: the messages so far, and the attempts that they have cost. */
public final class Conversation<T> {
  /** Enough to halve a first cap until no answer would fit. */
  private static final int MOST_LOWERINGS = 8;

  private final Session<T> session;
  private final Settings<T> settings;
  private final TraceBuilder trace;
  private final Provider provider;
  private final Capabilities model;
  private final ModeSelector modes;
  private final List<Message> messages = new ArrayList<>();
  private final List<JsonNode> rejectedAnswers = new ArrayList<>();
  private @Nullable Reply toRepair;
  private @Nullable ChoiceQuestion unasked;
  private int outputCap;
  private int outputCeiling;
  private int lowerings;
  private int replies;
  private long attemptStart;
  private int retriesBeforeAttempt;

  Conversation(Session<T> session, Provider provider, Capabilities model) {
    this.session = session;
    this.settings = session.settings();
    this.trace = session.trace();
    this.provider = provider;
    this.model = model;
    this.modes = new ModeSelector(session, provider, model, this::firstRequest);
    this.outputCap = requireNonNullElse(settings.sizes().outputTokens(), model.outputTokens());
    this.outputCeiling = model.outputCeiling();
  }

  Capabilities model() {
    return model;
  }

  Mode mode() {
    return modes.template().mode();
  }

  /** A question to follow the last answer, if the server can enforce its schema. */
  Optional<FollowUp> followUp(
      Function<JsonNode, String> wording, ObjectNode schema, UnaryOperator<JsonNode> toAnswer) {
    boolean continues = model.promptVersion() > 1;
    String question = continues ? wording.apply(schema) : null;
    return settings
        .prompt()
        .narrowed(model, schema)
        .map(template -> continues ? template.withSystem(modes.template().system()) : template)
        .map(template -> new FollowUp(template, question, toAnswer));
  }

  /**
   * Lets the reply to a repair give only these values, as a script may that expects the question.
   */
  void alsoTake(ChoiceQuestion question) {
    unasked = question;
  }

  /** The whole answer that a reply to the template stands for. */
  JsonNode completed(JsonNode reply) {
    return unasked != null && unasked.isAnsweredBy(reply) ? unasked.apply(reply) : reply;
  }

  boolean isHeldUnawares() {
    return modes.isHeldUnawares(mode());
  }

  /** Whether the request has a rejected reply after the input. */
  boolean isRepairing(@Nullable FollowUp followUp) {
    return followUp == null ? messages.size() > 1 : followUp.question() != null;
  }

  boolean hasAttemptsLeft() {
    return replies < settings.limits().attempts();
  }

  /** Asks for the first time, unless this model cannot be asked at all. */
  Outcome<T> open() {
    trace.model = model.model();
    trace.vendor = model.vendor();
    beginAttempt();
    Input input = session.shown();
    for (Attachment attachment : input.attachments()) {
      if (!model.mediaTypes().contains(attachment.mediaType())) {
        return new Outcome.Stopped<>(
            new Ending(
                REQUEST_REJECTED,
                model.model()
                    + " does not take "
                    + attachment.mediaType()
                    + " attachments; if it does, say so in the provider's capabilities"));
      }
    }
    messages.add(
        Message.user(
            Delimited.input(input.text(), input.context().orElse("")), input.attachments()));
    Optional<String> noMode = modes.start();
    return noMode.isPresent()
        ? new Outcome.Stopped<>(new Ending(MISCONFIGURED, noMode.get()))
        : ask();
  }

  /** Sends the messages so far. If the server rejects the mode, it starts afresh in the next. */
  Outcome<T> ask() {
    Outcome<T> outcome = ask(null);
    if (!(outcome instanceof Outcome.Stopped<T> stopped) || !stopped.ending().rejectsMode()) {
      return outcome;
    }
    forgetRepairs();
    return modes.stepDownAfter(stopped.ending())
        ? ask()
        : new Outcome.Stopped<>(stopped.ending().because("no other mode is allowed"));
  }

  /** Asks until a reply is worth reading. Each reply costs an attempt. */
  Outcome<T> ask(@Nullable FollowUp followUp) {
    while (true) {
      Caller.Result result = call(followUp);
      if (!(result instanceof Caller.Replied replied)) {
        Ending ending = ((Caller.GaveUp) result).ending();
        if (ending.outputRoom().orElse(outputCap) >= outputCap) {
          return new Outcome.Stopped<>(ending);
        }
        if (!lowerCapTo(ending.outputRoom().getAsInt())) {
          return new Outcome.Stopped<>(
              ending.because(
                  "the output cap of " + outputCap + " is too large (withMaxOutputTokens)"));
        }
        continue;
      }
      Outcome<T> outcome = read(replied, followUp);
      if (!(outcome instanceof Outcome.Unusable<T> unusable)) {
        return outcome;
      }
      Ending ending = unusable.ifLast();
      if (ending.kind() == TRUNCATED && replied.request().maxOutputTokens() < outputCap) {
        ending = ending.because("the budget allowed no more");
      }
      if (!hasAttemptsLeft()) {
        return new Outcome.Stopped<>(outOfAttempts(ending));
      }
      if (ending.kind() != TRUNCATED) {
        if (followUp == null && modes.stepDownIfRepeated(ending)) {
          forgetRepairs();
        }
      } else if (!raiseOutputCap() && model.isDeterministic()) {
        return new Outcome.Stopped<>(ending);
      }
    }
  }

  /** A cap that the user set stays as it is. */
  private boolean lowerCapTo(int room) {
    if (settings.sizes().outputTokens() != null || lowerings == MOST_LOWERINGS) {
      return false;
    }
    lowerings++;
    outputCap = room;
    outputCeiling = room;
    return true;
  }

  /** Appends the last answer and what was wrong with it, or says why there is no repair. */
  Optional<Ending> askForRepair(Outcome.Invalid<T> invalid) {
    if (!hasAttemptsLeft()) {
      return Optional.of(outOfAttempts(new Ending(INVALID_OUTPUT, "The reply broke the rules")));
    }
    Reply reply = requireNonNull(toRepair);
    boolean showSchema = invalid.brokeSchemaSent() && mode() == Mode.STRICT_SCHEMA;
    boolean toolIgnored = mode() == Mode.TOOL_CALL && reply.toolCalls().isEmpty();
    if (toolIgnored
        && model.forcesTool()
        && modes.stepDown("the model answered in text though the tool was forced")) {
      // Signed state is tied to the prompt and the tools before it, and both have just changed.
      forgetRepairs();
      reply = Reply.of(reply.text());
    }
    RequestTemplate template = modes.template();
    String issues = Repairs.list(invalid.issues(), settings.sizes().issuesFedBack());
    messages.add(Message.assistant(reply));
    messages.add(
        Message.user(
            Repairs.request(
                issues, mode(), template.schemaName(), showSchema ? template.schema() : null)));
    return Optional.empty();
  }

  private Caller.Result call(@Nullable FollowUp followUp) {
    WireSchema wire = modes.template().wire();
    Request request =
        followUp == null
            ? request(modes.template(), wire, messages)
            : request(followUp.template(), wire, messagesFor(followUp));
    Caller.Order order =
        new Caller.Order(provider, request, Duration.ZERO, followUp == null ? wire : null);
    return session
        .caller()
        .recallOr(() -> Retries.call(session, model, order), model, order, session);
  }

  private List<Message> messagesFor(FollowUp followUp) {
    if (followUp.question() == null) {
      return messages.subList(0, 1);
    }
    List<Message> all = new ArrayList<>(messages);
    all.add(Message.assistant(requireNonNull(toRepair)));
    all.add(Message.user(followUp.question()));
    return all;
  }

  private Request firstRequest(RequestTemplate template) {
    return request(template, template.wire(), messages.subList(0, 1));
  }

  /** The examples go first, with their answers in this wire form. */
  private Request request(RequestTemplate template, WireSchema wire, List<Message> own) {
    return template
        .request(Stream.concat(session.examples().turns(wire).stream(), own.stream()).toList())
        .withMaxOutputTokens(outputCap)
        .withWantsTokenProbabilities(trace.scoresConfidence);
  }

  private Outcome<T> read(Caller.Replied replied, @Nullable FollowUp followUp) {
    Request request = replied.request();
    Reply reply = replied.reply();
    Duration took = Duration.ofNanos(session.environment().nanoTime() - attemptStart);
    Notes notes = new Notes();
    Outcome<T> outcome =
        session.inTime(
            () ->
                new ReplyReader<>(session, modes.template(), followUp, notes).read(request, reply));
    Purpose purpose = followUp == null ? session.purpose() : Purpose.NARROWED_QUESTION;
    int retries = trace.transportRetries - retriesBeforeAttempt;
    Optional<BigDecimal> cost = Quote.costOf(replied, model);
    trace.attempts.add(
        session
            .constructors()
            .attempt(
                model.model(),
                request.mode(),
                purpose,
                reply,
                replied.origin(),
                cost,
                notes,
                took,
                retries));
    beginAttempt();
    replies++;
    if (!(outcome instanceof Outcome.Unusable)) {
      modes.confirm();
    }
    if (followUp == null) {
      toRepair = reply;
      unasked = null;
    }
    if (outcome instanceof Outcome.Accepted<T> accepted) {
      trace.accept(accepted, rejectedAnswers);
    } else if (outcome instanceof Outcome.Invalid<T> invalid && invalid.answer() != null) {
      rejectedAnswers.add(invalid.answer().grounding().answer());
    }
    session.reporter().newAttempts();
    return outcome;
  }

  /** Says whether the cap is now higher. The user's own is never raised. */
  private boolean raiseOutputCap() {
    int before = outputCap;
    if (settings.sizes().outputTokens() == null) {
      outputCap = (int) Math.min(2L * outputCap, outputCeiling);
    }
    return outputCap > before;
  }

  private void beginAttempt() {
    attemptStart = session.environment().nanoTime();
    retriesBeforeAttempt = trace.transportRetries;
  }

  private void forgetRepairs() {
    messages.subList(1, messages.size()).clear();
  }

  private Ending outOfAttempts(Ending last) {
    return last.because(
        "the limit on attempts is " + settings.limits().attempts() + " (withMaxAttempts)");
  }
}
