package dev.assay;

import static dev.assay.ExtractionError.Kind.INPUT_TOO_LARGE;
import static dev.assay.ExtractionError.Kind.INVALID_OUTPUT;
import static dev.assay.ExtractionError.Kind.NOT_FOUND;
import static dev.assay.ExtractionError.Kind.PROVIDER_FAILED;
import static dev.assay.ExtractionError.Kind.REFUSED;
import static dev.assay.ExtractionError.Kind.TRUNCATED;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.reply.Finding;
import dev.assay.internal.reply.JsonFinder;
import dev.assay.internal.reply.Wrapping;
import dev.assay.internal.schema.ChoiceQuestion;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.support.json.Problem;
import dev.assay.provider.Mode;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.ToolCall;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Takes one reply through the stop reason and the search for JSON, and has that judged. */
final class ReplyReader<T> {
  /** Below this, a count may be a placeholder, or what was left to read after a cached prefix. */
  private static final int SMALLEST_CONTEXT = 1_000;

  private final Settings<T> settings;
  private final Input input;
  private final Plan plan;
  private final @Nullable ChoiceQuestion asked;
  private final Set<Forgiveness> forgiven = EnumSet.noneOf(Forgiveness.class);
  private final List<Issue> issues = new ArrayList<>();
  private @Nullable JsonNode answer;

  /** A reader for one reply to the plan, which asked the narrowed question if there is one. */
  ReplyReader(Settings<T> settings, Input input, Plan plan, @Nullable ChoiceQuestion asked) {
    this.settings = settings;
    this.input = input;
    this.plan = plan;
    this.asked = asked;
  }

  Reading<T> read(Request request, Reply reply) {
    Reading.Outcome<T> outcome = byStopReason(request, reply);
    return new Reading<>(outcome, forgiven, issues, answer);
  }

  private Reading.Outcome<T> byStopReason(Request request, Reply reply) {
    String note = reply.note().orElse("");
    return switch (reply.stopReason()) {
      case REFUSED ->
          new Reading.Stop<>(
              new Ending(REFUSED, "The model or a content filter declined")
                  .withDetail(Schemas.join(note, reply.text())));
      case UNKNOWN ->
          new Reading.Stop<>(
              new Ending(PROVIDER_FAILED, "The model stopped for an unknown reason")
                  .withDetail(note));
      case TRUNCATED ->
          new Reading.Resend<>(
              new Ending(
                      TRUNCATED,
                      "The reply was cut off under a cap of "
                          + request.maxOutputTokens()
                          + " output tokens (withMaxOutputTokens)")
                  .withDetail(note));
      case MALFORMED ->
          new Reading.Resend<>(
              new Ending(INVALID_OUTPUT, "The server discarded the model's output as malformed")
                  .withDetail(note));
      case COMPLETE -> complete(request, reply);
    };
  }

  private Reading.Outcome<T> complete(Request request, Reply reply) {
    long tokensRead = reply.usage().inputTokens();
    if (request.messages().size() == 1 && droppedInput(tokensRead)) {
      return new Reading.Stop<>(
          new Ending(
              INPUT_TOO_LARGE,
              "The server read only "
                  + tokensRead
                  + " tokens of an input of "
                  + input.text().length()
                  + " characters, so it dropped the rest; give it a larger context, or split the"
                  + " input"));
    }
    String output = Attempt.outputOf(reply);
    if (output.isBlank()) {
      issues.add(Issue.of(Problem.ofReply(Problem.NO_JSON, "the reply is empty")));
      return new Reading.Resend<>(
          new Ending(INVALID_OUTPUT, "The reply was empty").withDetail(reply.note().orElse("")));
    }
    // Several calls that agree are one answer; the finder calls any others ambiguous.
    return find(
        reply.toolCalls().isEmpty()
            ? output
            : reply.toolCalls().stream()
                .map(ToolCall::arguments)
                .distinct()
                .collect(joining("\n")));
  }

  /** Some servers cut an input to fit without a word. No tokenizer gets two words into a token. */
  private boolean droppedInput(long tokensRead) {
    return tokensRead >= SMALLEST_CONTEXT
        && tokensRead < input.text().length() / 4
        && tokensRead < new StringTokenizer(input.text()).countTokens() / 2;
  }

  private Reading.Outcome<T> find(String output) {
    JsonFinder finder =
        new JsonFinder(settings.parser, settings.forgiveness.contains(Forgiveness.LOOSE_SYNTAX));
    Finding finding = finder.find(output, plan.look());
    if (!(finding instanceof Finding.Found found)) {
      issues.add(Issue.of(((Finding.NotFound) finding).problem()));
      // With no choice made, the earlier answer stands, and so do its issues.
      return asked == null
          ? new Reading.Repair<>(true)
          : judge(asked.apply(Json.object()), () -> true);
    }
    found.wrappings().forEach(this::forgiveOrReport);
    JsonNode json = plan.wire().decode(found.json());
    if (asked != null) {
      return judge(asked.apply(json), () -> true);
    }
    Optional<String> absence = settings.task.goal().abstentionIn(json);
    if (absence.isPresent() && issues.isEmpty()) {
      return new Reading.Stop<>(
          new Ending(
                  NOT_FOUND,
                  "The model found no " + settings.task.goal().target().name() + " in the input")
              .withDetail(absence.get()));
    }
    return absence.isPresent()
        ? new Reading.Repair<>(true)
        : judge(json, () -> plan.wire().admits(found.json()));
  }

  private Reading.Outcome<T> judge(JsonNode json, BooleanSupplier metSchemaSent) {
    boolean mayNarrow = asked == null && plan.mode() == Mode.STRICT_SCHEMA && issues.isEmpty();
    Reading<T> reading = new Judge<>(settings, input).judge(json, mayNarrow, metSchemaSent);
    answer = reading.json();
    forgiven.addAll(reading.forgiven());
    issues.addAll(reading.issues());
    return reading.outcome() instanceof Reading.Accept && !issues.isEmpty()
        ? new Reading.Repair<>(false)
        : reading.outcome();
  }

  private void forgiveOrReport(Wrapping wrapping) {
    Forgiveness forgiveness = Forgiveness.valueOf(wrapping.name());
    if (settings.forgiveness.contains(forgiveness)) {
      forgiven.add(forgiveness);
    } else {
      issues.add(Issue.of(wrapping.problem()));
    }
  }
}
