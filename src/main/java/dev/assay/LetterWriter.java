package dev.assay;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.document.Layout;
import dev.assay.internal.document.StoredLayout;
import dev.assay.internal.engine.Origin;
import dev.assay.internal.engine.Purpose;
import dev.assay.internal.storage.Stored;
import dev.assay.internal.storage.StoredUsage;
import dev.assay.provider.Attachment;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** Writes a dead letter in its stored form, with all content passed through a redactor. */
final class LetterWriter {
  static final String FORMAT = "assay-dead-letter";
  static final int VERSION = 1;

  private static final Redactor KEEP_ALL =
      new Redactor() {
        @Override
        public String redact(String text) {
          return text;
        }

        @Override
        public Optional<Attachment> redactAttachment(Attachment attachment) {
          return Optional.of(attachment);
        }
      };

  private final Redactor redactor;

  private LetterWriter(Redactor redactor) {
    this.redactor = redactor;
  }

  static String verbatim(DeadLetter letter) {
    return new LetterWriter(KEEP_ALL).write(letter, letter.isRedacted());
  }

  static String redacted(DeadLetter letter, Redactor redactor) {
    return new LetterWriter(redactor).write(letter, true);
  }

  private String write(DeadLetter letter, boolean redacted) {
    ObjectNode json =
        Stored.header(FORMAT, VERSION)
            .put("failedAt", letter.failedAt().toString())
            .put("redacted", redacted);
    input(json.putObject("input"), letter.trace().input());
    schema(json.putObject("schema"), letter.trace());
    error(json.putObject("error"), letter.error());
    trace(json.putObject("trace"), letter.trace());
    if (!letter.trace().parts().isEmpty()) {
      split(json.putObject("split"), letter);
    }
    // A redactor knows values as the text spells them, and an answer may spell them otherwise.
    if (!redacted) {
      letter
          .trace()
          .rejectedAnswer()
          .ifPresent(answer -> rejected(json.putObject("rejectedAnswer"), answer));
    }
    return escapeFragile(json.toString());
  }

  private void rejected(ObjectNode json, RejectedAnswer answer) {
    issues(json.put("json", answer.json()), answer.issues());
    ArrayNode evidence = json.putArray("evidence");
    answer
        .evidence()
        .forEach(
            (path, span) ->
                evidence
                    .addObject()
                    .put("path", path)
                    .put("start", span.start())
                    .put("end", span.end())
                    .put("otherMatches", span.otherMatches()));
  }

  private void input(ObjectNode json, Input input) {
    input.id().ifPresent(id -> json.put("id", content(id)));
    String text = content(input.text());
    json.put("text", text);
    Layout layout = Layout.of(input);
    if (layout.file().isPresent() || layout.failure().isPresent()) {
      json.set(
          "document",
          new StoredLayout(this::content, redactor::redactAttachment).write(layout, text));
    }
    input.context().ifPresent(context -> json.put("context", content(context)));
    input.deadline().ifPresent(deadline -> json.put("deadline", deadline.toString()));
    ArrayNode attachments = json.putArray("attachments");
    for (Attachment attachment : input.attachments()) {
      redactor
          .redactAttachment(attachment)
          .ifPresent(
              kept ->
                  attachments
                      .addObject()
                      .put("mediaType", kept.mediaType())
                      .put("base64", Base64.getEncoder().encodeToString(kept.bytes())));
    }
  }

  private static void schema(ObjectNode json, Trace trace) {
    json.put("name", trace.schemaName());
    trace.schemaVersion().ifPresent(version -> json.put("version", version));
    json.put("fingerprint", trace.schemaFingerprint());
  }

  private void error(ObjectNode json, ExtractionError error) {
    json.put("kind", error.kind().name())
        .put("summary", content(error.ending().summary()))
        .put("detail", content(error.ending().detail()));
    error.retryAfter().ifPresent(wait -> json.put("retryAfter", wait.toString()));
  }

  private void trace(ObjectNode json, Trace trace) {
    json.put("model", trace.model())
        .put("promptFingerprint", trace.promptFingerprint())
        .put("duration", trace.duration().toString())
        .put("transportRetries", trace.transportRetries());
    ArrayNode attempts = json.putArray("attempts");
    trace.attempts().forEach(attempt -> attempt(attempts.addObject(), attempt));
    ArrayNode stepDowns = json.putArray("stepDowns");
    for (StepDown step : trace.stepDowns()) {
      stepDowns
          .addObject()
          .put("model", step.model())
          .put("from", step.from().name())
          .put("to", step.to().name())
          .put("reason", content(step.reason()));
    }
    ArrayNode fallbacks = json.putArray("fallbacks");
    trace.fallbacks().forEach(fallback -> fallbacks.add(content(fallback)));
    trace.exampleIds().forEach(id -> json.withArrayProperty("examples").add(content(id)));
  }

  /** What only a text in parts has. Its error need not be about the last attempt. */
  private void split(ObjectNode json, DeadLetter letter) {
    ArrayNode parts = json.putArray("parts");
    for (PartResult part : letter.trace().parts()) {
      ObjectNode entry = parts.addObject().put("start", part.start()).put("end", part.end());
      part.json().ifPresent(found -> entry.put("json", content(found)));
      part.errorKind().ifPresent(kind -> entry.put("kind", kind.name()));
    }
    ArrayNode conflicts = json.putArray("conflicts");
    letter.trace().conflicts().forEach(path -> conflicts.add(content(path)));
    letter.error().lastRawOutput().ifPresent(output -> json.put("rawOutput", content(output)));
    issues(json, letter.error().issues());
  }

  private void attempt(ObjectNode json, Attempt attempt) {
    json.put("model", attempt.model())
        .put("mode", attempt.mode().name())
        .put("stopReason", attempt.stopReason().name())
        .put("rawOutput", content(attempt.rawOutput()))
        .put("duration", attempt.duration().toString())
        .put("transportRetries", attempt.transportRetries());
    if (attempt.purpose() != Purpose.ANSWER) {
      json.put("purpose", attempt.purpose().name());
    }
    if (attempt.origin().kind() != Origin.Kind.CALL) {
      json.put("origin", attempt.origin().kind().name());
    }
    // A key is a hash of the input, against which a guess at what was redacted could be tried.
    if (attempt.origin().key() != null && redactor.equals(KEEP_ALL)) {
      json.put("replyKey", attempt.origin().key());
    }
    json.set("usage", StoredUsage.write(attempt.usage()));
    attempt.cost().ifPresent(cost -> json.put("cost", cost.toPlainString()));
    ArrayNode forgiven = json.putArray("forgiven");
    attempt.forgiven().forEach(liberty -> forgiven.add(liberty.name()));
    issues(json, attempt.issues());
  }

  private void issues(ObjectNode owner, List<Issue> issues) {
    ArrayNode list = owner.putArray("issues");
    issues.forEach(issue -> issue(list.addObject(), issue));
  }

  private void issue(ObjectNode json, Issue issue) {
    // A check spells its own path, and may have put a value in it. Any other is the schema's.
    boolean fromCheck = issue.code().equals("check");
    json.put("code", issue.code())
        .put("path", content(issue.path()))
        .put("declaredPath", fromCheck ? content(issue.declaredPath()) : issue.declaredPath())
        .put("detail", content(issue.detail()));
  }

  private String content(String text) {
    return text.isEmpty() ? text : requireNonNull(redactor.redact(text), "redact returned null");
  }

  /**
   * Escapes lone surrogates, which UTF-8 cannot carry, and what some tools take for a line's end.
   */
  private static String escapeFragile(String json) {
    StringBuilder escaped = new StringBuilder(json.length());
    json.codePoints()
        .forEach(
            c -> {
              switch (Character.getType(c)) {
                case Character.SURROGATE,
                    Character.CONTROL,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR ->
                    escaped.append("\\u").append(HexFormat.of().toHexDigits((char) c));
                default -> escaped.appendCodePoint(c);
              }
            });
    return escaped.toString();
  }
}
