package dev.assay;

import static java.util.stream.Collectors.joining;

import dev.assay.internal.engine.Purpose;
import dev.assay.internal.prompt.Repairs;
import dev.assay.internal.support.Money;
import dev.assay.internal.support.json.Json;
import java.time.Duration;
import java.util.Collection;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Lays a trace out for a terminal. */
final class TraceText {
  /** Characters by which a reply could move the cursor, recolour the screen or reorder a line. */
  private static final Pattern CONTROLS =
      Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069&&[^\\t]]");

  private static final int LONGEST_INPUT = 200;
  private static final int LONGEST_REPLY = 4_000;
  private static final int MOST_ISSUES = 20;

  private final StringJoiner lines = new StringJoiner("\n");

  private TraceText() {}

  static String of(Trace trace) {
    TraceText text = new TraceText();
    text.line(
        trace.labels().schema()
            + " from "
            + trace.model()
            + ": "
            + count(trace.attempts().size(), "attempt")
            + ", "
            + trace.usage()
            + Money.suffix(trace.cost())
            + ", "
            + seconds(trace.duration()));
    text.line("  schema " + trace.schemaFingerprint() + ", prompt " + trace.promptFingerprint());
    text.line(
        "  input"
            + trace.input().id().map(id -> " " + id).orElse("")
            + ": "
            + Json.quote(Json.shorten(trace.input().text(), LONGEST_INPUT)));
    text.list("  examples: ", trace.exampleIds());
    trace
        .stepDowns()
        .forEach(
            step ->
                text.line(
                    "  stepped down from "
                        + step.from()
                        + " to "
                        + step.to()
                        + ": "
                        + step.reason()));
    trace.fallbacks().forEach(fallback -> text.line("  " + fallback));
    for (int i = 0; i < trace.attempts().size(); i++) {
      text.attempt(i + 1, trace.attempts().get(i));
    }
    boolean askedAtOnce =
        trace.attempts().stream().anyMatch(attempt -> attempt.purpose() == Purpose.ANSWER);
    for (PartResult part : trace.parts()) {
      String outcome =
          part.errorKind().map(Enum::name).or(part::json).orElse(askedAtOnce ? "shown" : "nothing");
      text.line(
          "  part "
              + part.start()
              + " to "
              + part.end()
              + ": "
              + Json.shorten(outcome, LONGEST_REPLY));
    }
    text.list("  the parts disagreed on: ", trace.conflicts());
    text.list("  defaults applied: ", trace.defaultsApplied());
    trace.dropped().forEach(issue -> text.line("  dropped " + issue.message()));
    text.list("  changed by examples: ", trace.changedByExamples().keySet());
    text.list("  changed by repair: ", trace.changedByRepair());
    trace.needsReview().forEach(issue -> text.line("  needs review: " + issue.message()));
    trace.replyStoreFailure().ifPresent(e -> text.line("  " + e.getMessage()));
    trace.deadLetterFailure().ifPresent(e -> text.line("  the dead letter was not kept: " + e));
    return text.lines.toString();
  }

  private void attempt(int number, Attempt attempt) {
    String retries =
        attempt.transportRetries() == 0
            ? ""
            : ", after " + count(attempt.transportRetries(), "failed call");
    line(
        "  attempt "
            + number
            + purposeOf(attempt)
            + ": "
            + attempt.model()
            + ", "
            + attempt.mode()
            + ", "
            + attempt.stopReason()
            + ", "
            + (attempt.fromStore()
                ? "from the store"
                : attempt.usage() + Money.suffix(attempt.cost()))
            + ", "
            + seconds(attempt.duration())
            + retries);
    Json.shorten(attempt.rawOutput().strip(), LONGEST_REPLY)
        .lines()
        .forEach(line -> line("    | " + line));
    list("    forgave: ", attempt.forgiven());
    Repairs.list(attempt.issues(), MOST_ISSUES).lines().forEach(line -> line("    " + line));
  }

  private static String purposeOf(Attempt attempt) {
    return switch (attempt.purpose()) {
      case ANSWER, PART -> "";
      case NARROWED_QUESTION -> " (a choice among the input's values)";
      case CONFLICT -> " (a choice among the parts' values)";
    };
  }

  private void list(String label, Collection<?> items) {
    if (!items.isEmpty()) {
      line(label + items.stream().map(Object::toString).collect(joining(", ")));
    }
  }

  private void line(String line) {
    lines.add(CONTROLS.matcher(line).replaceAll("\uFFFD"));
  }

  private static String count(int n, String noun) {
    return n + " " + noun + (n == 1 ? "" : "s");
  }

  private static String seconds(Duration duration) {
    return String.format(Locale.ROOT, "%.2f s", duration.toMillis() / 1000.0);
  }
}
