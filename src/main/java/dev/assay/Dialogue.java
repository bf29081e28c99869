package dev.assay;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.prompt.Delimited;
import dev.assay.internal.prompt.Repairs;
import dev.assay.internal.prompt.dialect.Dialects;
import dev.assay.internal.prompt.dialect.Fit;
import dev.assay.internal.prompt.dialect.WireSchema;
import dev.assay.internal.schema.ChoiceQuestion;
import dev.assay.internal.support.json.Differences;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.provider.Attachment;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Message;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The exchange with one model: the mode that it has come down to, and the messages so far. */
final class Dialogue<T> {
  /** Servers reject a cap below this, and no answer is shorter. */
  private static final int SMALLEST_CAP = 16;

  /**
   * A narrowed question, asked in a conversation of its own.
   *
   * @param about the reply that led to it, with its issues, in case they must be put in words after
   *     all
   */
  private record Aside(ChoiceQuestion narrowing, Plan plan, Reply about, List<Issue> issues) {}

  private final Settings<T> settings;
  private final Transcript transcript;
  private final Provider provider;
  private final Capabilities model;
  private final Deque<Mode> weakerModes;
  private final Map<Mode, String> rejections = new EnumMap<>(Mode.class);
  private final List<Message> messages = new ArrayList<>();
  private final List<JsonNode> rejectedAnswers = new ArrayList<>();
  private @Nullable Plan plan;
  private @Nullable Aside aside;
  private int outputCap;
  private int replies;

  Dialogue(Settings<T> settings, Transcript transcript, Provider provider, Capabilities model) {
    this.settings = settings;
    this.transcript = transcript;
    this.provider = provider;
    this.model = model;
    this.weakerModes =
        new ArrayDeque<>(settings.mode == null ? model.modes() : List.of(settings.mode));
    this.outputCap = requireNonNullElse(settings.maxOutputTokens, model.outputTokens());
  }

  /** Chooses the first mode, or says why this model cannot be asked at all. */
  Optional<Ending> open() {
    Input input = transcript.input;
    for (Attachment attachment : input.attachments()) {
      if (!model.mediaTypes().contains(attachment.mediaType())) {
        return Optional.of(
            new Ending(
                ExtractionError.Kind.REQUEST_REJECTED,
                model.model()
                    + " does not take "
                    + attachment.mediaType()
                    + " attachments; if it does, say so in the provider's capabilities"));
      }
    }
    if (settings.mode != null && !model.modes().contains(settings.mode)) {
      return Optional.of(
          new Ending(
              ExtractionError.Kind.MISCONFIGURED,
              model.model()
                  + " offers "
                  + model.modes()
                  + ", not "
                  + settings.mode
                  + "; remove withMode, or override the provider's capabilities"));
    }
    messages.add(
        Message.user(
            Delimited.input(input.text(), input.context().orElse("")), input.attachments()));
    return enterNextMode()
        .map(
            reason ->
                new Ending(
                    ExtractionError.Kind.MISCONFIGURED,
                    "No allowed mode of " + model.model() + " can carry the schema: " + reason));
  }

  /** Enters the strongest mode left that can carry the schema, or gives the last one's reason. */
  private Optional<String> enterNextMode() {
    Goal<T> goal = settings.task.goal();
    while (true) {
      Mode mode = weakerModes.remove();
      String obstacle =
          weakerModes.isEmpty() ? null : RejectedModes.recall(provider, goal.fingerprint(), mode);
      if (obstacle == null) {
        Fit fit = goal.fit(model.dialect(), mode);
        if (fit instanceof Fit.Fits fits) {
          plan = settings.task.plan(model, mode, fits.wire());
          return Optional.empty();
        }
        obstacle = ((Fit.Unfit) fit).reason();
      }
      if (weakerModes.isEmpty()) {
        return Optional.of(obstacle);
      }
      recordStep(mode, obstacle);
    }
  }

  private boolean stepDown(String reason) {
    if (weakerModes.isEmpty()) {
      return false;
    }
    recordStep(plan().mode(), reason);
    return enterNextMode().isEmpty();
  }

  private void recordStep(Mode from, String reason) {
    transcript.stepDowns.add(new StepDown(model.model(), from, weakerModes.element(), reason));
  }

  /** Starts a new conversation in the next mode, if there is one. */
  boolean stepDownAfter(ProviderException rejection) {
    if (aside != null) {
      // The server objects to the candidates, and not to the mode.
      leaveAside(aside);
      return true;
    }
    // The server's words may quote this input, so later extractions recall the safe part alone.
    rejections.put(
        plan().mode(), "the server rejected it earlier (" + rejection.getMessage() + ")");
    messages.subList(1, messages.size()).clear();
    return stepDown(
        "the server rejected it ("
            + rejection.getMessage()
            + ")"
            + (rejection.detail().isEmpty() ? "" : ": " + rejection.detail()));
  }

  /** Counts a reply. The server took this mode, so it was the stronger ones that it objected to. */
  void replied() {
    replies++;
    rejections.forEach(
        (mode, reason) ->
            RejectedModes.remember(provider, settings.task.goal().fingerprint(), mode, reason));
    rejections.clear();
  }

  boolean hasAttemptsLeft() {
    return replies < settings.maxAttempts;
  }

  void raiseOutputCap() {
    if (settings.maxOutputTokens == null) {
      outputCap = (int) Math.min(2L * outputCap, model.outputCeiling());
    }
  }

  Reading<T> read(Request request, Reply reply) {
    ReplyReader<T> reader =
        aside == null
            ? new ReplyReader<>(settings, transcript.input, plan(), null)
            : new ReplyReader<>(settings, transcript.input, aside.plan(), aside.narrowing());
    return reader.read(request, reply);
  }

  /** Asks the narrowed question if the server can enforce it, and otherwise asks in words. */
  void askForRepair(Reply reply, Reading<T> reading, Reading.Repair<T> repair) {
    if (reading.json() != null) {
      rejectedAnswers.add(reading.json());
    }
    ChoiceQuestion narrowing = repair.narrowing();
    if (aside != null) {
      leaveAside(aside);
    } else if (narrowing != null
        && Dialects.fit(narrowing.schema(), model.dialect(), Mode.STRICT_SCHEMA, false)
            instanceof Fit.Fits fits) {
      aside =
          new Aside(
              narrowing,
              settings.task.narrowedPlan(model, narrowing.schema(), fits.wire()),
              reply,
              reading.issues());
    } else {
      askInWords(reply, reading.issues(), repair.brokeSchemaSent());
    }
  }

  private void leaveAside(Aside fruitless) {
    aside = null;
    askInWords(fruitless.about(), fruitless.issues(), false);
  }

  /** Appends the reply and what was wrong with it. */
  private void askInWords(Reply reply, List<Issue> issues, boolean brokeSchemaSent) {
    boolean showSchema = brokeSchemaSent && plan().mode() == Mode.STRICT_SCHEMA;
    boolean toolIgnored = plan().mode() == Mode.TOOL_CALL && reply.toolCalls().isEmpty();
    Reply replayed = reply;
    if (toolIgnored
        && model.forcesTool()
        && stepDown("the model answered in text though the tool was forced")) {
      // Signed state is tied to the prompt and the tools before it, and both have just changed.
      messages.subList(1, messages.size()).clear();
      replayed = Reply.of(reply.text());
    }
    messages.add(Message.assistant(replayed));
    messages.add(
        Message.user(
            Repairs.request(
                Issue.list(issues, settings.maxIssuesFedBack),
                plan().mode(),
                plan().schemaName(),
                showSchema ? plan().schema() : null)));
  }

  /** The paths at which the accepted answer differs from those rejected before it. */
  List<String> changesTo(JsonNode accepted) {
    return rejectedAnswers.stream()
        .flatMap(rejected -> Differences.between(rejected, accepted).stream())
        .map(FieldPath::toString)
        .distinct()
        .toList();
  }

  Request request(long tokensLeft) {
    Request request =
        aside == null ? plan().request(messages) : aside.plan().request(messages.subList(0, 1));
    return request.withMaxOutputTokens(
        (int) Math.min(outputCap, Math.max(tokensLeft, SMALLEST_CAP)));
  }

  /** The form in which the next reply gives the whole answer; none for a narrowed question. */
  Optional<WireSchema> wire() {
    return aside == null ? Optional.of(plan().wire()) : Optional.empty();
  }

  Provider provider() {
    return provider;
  }

  private Plan plan() {
    return requireNonNull(plan);
  }
}
