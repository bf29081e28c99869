package dev.assay;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.assay.internal.document.StoredLayout;
import dev.assay.internal.engine.Ending;
import dev.assay.internal.engine.Labels;
import dev.assay.internal.engine.Notes;
import dev.assay.internal.engine.Origin;
import dev.assay.internal.engine.Purpose;
import dev.assay.internal.engine.Rejection;
import dev.assay.internal.engine.TraceBuilder;
import dev.assay.internal.storage.Stored;
import dev.assay.internal.storage.StoredUsage;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Attachment;
import dev.assay.provider.Mode;
import dev.assay.provider.Reply;
import dev.assay.provider.StopReason;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Reads a dead letter from its stored form. */
final class LetterReader {
  /** An input or an attachment can be longer than Jackson's default limit on a string. */
  private static final JsonMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                  .build())
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private LetterReader() {}

  static DeadLetter read(String json) {
    try {
      Stored letter = new Stored(MAPPER.readTree(json), "dead letter");
      return letter(letter.requireFormat(LetterWriter.FORMAT, LetterWriter.VERSION));
    } catch (JsonProcessingException e) {
      // Jackson's message quotes the text, which may be personal data.
      JsonLocation place = requireNonNullElse(e.getLocation(), JsonLocation.NA);
      throw new IllegalArgumentException(
          "dead letter: expected one JSON object with no repeated key, but it breaks near column "
              + place.getColumnNr());
    } catch (IOException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  private static DeadLetter letter(Stored letter) throws IOException {
    Stored json = letter.object("trace");
    TraceBuilder builder = builder(json, input(letter.object("input")), letter.object("schema"));
    Rejection rejection = Rejection.lastOf(builder.attempts);
    if (letter.has("split")) {
      Stored split = letter.object("split");
      for (Stored part : split.objects("parts")) {
        builder.parts.add(part(part));
      }
      builder.conflicts.addAll(split.texts("conflicts"));
      rejection = new Rejection(split.optionalText("rawOutput"), issues(split));
    }
    if (letter.has("rejectedAnswer")) {
      builder.rejectedAnswer = rejected(letter.object("rejectedAnswer"), builder.input.text());
    }
    Trace trace = new Trace(builder, duration(json, "duration"));
    return new DeadLetter(
        instant(letter, "failedAt"),
        error(letter.object("error"), rejection, trace),
        trace,
        letter.flag("redacted"));
  }

  private static Input input(Stored json) throws IOException {
    String text = json.text("text");
    Input input =
        json.has("document")
            ? StoredLayout.read(json.object("document"), text).toInput()
            : Input.of(text);
    input = json.optionalText("id").map(input::withId).orElse(input);
    input = json.optionalText("context").map(input::withContext).orElse(input);
    for (Stored attachment : json.objects("attachments")) {
      byte[] bytes = attachment.bytes("base64");
      input = input.withAttachment(Attachment.of(attachment.text("mediaType"), bytes));
    }
    return json.has("deadline") ? input.withDeadline(instant(json, "deadline")) : input;
  }

  private static ExtractionError error(Stored json, Rejection rejection, Trace trace)
      throws IOException {
    return new ExtractionError(
        new Ending(
            json.constant("kind", ExtractionError.Kind.class),
            json.text("summary"),
            json.text("detail")),
        rejection,
        trace.attempts(),
        json.has("retryAfter") ? Optional.of(duration(json, "retryAfter")) : Optional.empty());
  }

  private static TraceBuilder builder(Stored json, Input input, Stored schema) throws IOException {
    TraceBuilder builder =
        new TraceBuilder(
            input,
            new Labels(
                schema.text("name"),
                schema.optionalText("version").orElse(null),
                schema.text("fingerprint"),
                json.text("promptFingerprint")));
    builder.model = json.text("model");
    builder.transportRetries = retries(json);
    for (Stored attempt : json.objects("attempts")) {
      builder.attempts.add(attempt(attempt));
    }
    for (Stored step : json.objects("stepDowns")) {
      builder.stepDowns.add(
          new StepDown(
              step.text("model"),
              step.constant("from", Mode.class),
              step.constant("to", Mode.class),
              step.text("reason")));
    }
    builder.fallbacks.addAll(json.texts("fallbacks"));
    builder.examples.addAll(json.has("examples") ? json.texts("examples") : List.of());
    return builder;
  }

  private static RejectedAnswer rejected(Stored json, String text) throws IOException {
    Map<String, Span> evidence = new LinkedHashMap<>();
    for (Stored place : json.objects("evidence")) {
      int start = place.smallCount("start");
      int end = place.smallCount("end");
      // The text may have been corrected by hand before a replay, which must still be possible.
      if (start < end && end <= text.length()) {
        int others = place.has("otherMatches") ? place.smallCount("otherMatches") : 0;
        evidence.put(place.text("path"), new Span(text, start, end, others));
      }
    }
    String answer = json.text("json");
    return new RejectedAnswer(() -> answer, issues(json), () -> evidence);
  }

  private static PartResult part(Stored json) throws IOException {
    return new PartResult(
        json.smallCount("start"),
        json.smallCount("end"),
        json.optionalText("json").orElse(null),
        json.has("kind") ? json.constant("kind", ExtractionError.Kind.class) : null);
  }

  private static Attempt attempt(Stored json) throws IOException {
    Reply reply =
        Reply.of(json.text("rawOutput"))
            .withStopReason(json.constant("stopReason", StopReason.class))
            .withUsage(StoredUsage.read(json.object("usage")));
    Set<Forgiveness> forgiven = EnumSet.noneOf(Forgiveness.class);
    for (String name : json.texts("forgiven")) {
      forgiven.add(json.constantNamed(name, Forgiveness.class));
    }
    return new Attempt(
        json.text("model"),
        json.constant("mode", Mode.class),
        json.has("purpose") ? json.constant("purpose", Purpose.class) : Purpose.ANSWER,
        reply,
        new Origin(
            json.has("origin") ? json.constant("origin", Origin.Kind.class) : Origin.Kind.CALL,
            json.optionalText("replyKey").orElse(null)),
        json.optionalAmount("cost"),
        new Notes(forgiven, issues(json)),
        duration(json, "duration"),
        retries(json));
  }

  private static List<Issue> issues(Stored json) throws IOException {
    List<Issue> issues = new ArrayList<>();
    for (Stored issue : json.objects("issues")) {
      issues.add(
          new Issue(
              issue.text("path"),
              issue.text("declaredPath"),
              issue.text("code"),
              issue.text("detail")));
    }
    return issues;
  }

  private static int retries(Stored json) throws IOException {
    return json.get("transportRetries", n -> n.isInt() && n.intValue() >= 0, "a count").intValue();
  }

  private static Instant instant(Stored json, String key) throws IOException {
    return parsed(json, key, Instant::parse, "a moment such as 2026-03-01T09:30:00Z");
  }

  private static Duration duration(Stored json, String key) throws IOException {
    return parsed(json, key, Duration::parse, "a duration such as PT1.5S");
  }

  private static <V> V parsed(Stored json, String key, Function<String, V> parser, String wanted)
      throws IOException {
    try {
      return parser.apply(json.text(key));
    } catch (DateTimeException | IllegalArgumentException e) {
      throw json.error(Json.quote(key) + " must be " + wanted);
    }
  }
}
