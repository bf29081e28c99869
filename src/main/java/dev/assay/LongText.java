package dev.assay;

import static dev.assay.ExtractionError.Kind.INVALID_OUTPUT;
import static dev.assay.ExtractionError.Kind.NOT_FOUND;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.engine.parts.Conflict;
import dev.assay.internal.engine.parts.Merge;
import dev.assay.internal.engine.parts.Piece;
import dev.assay.internal.engine.parts.Splitter;
import dev.assay.internal.evidence.Answer;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.schema.OutputSchema;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.support.json.Problem;
import dev.assay.provider.Attachment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One extraction from a text in parts: read each, settle where they differ, and judge the whole.
 */
final class LongText<T> {
  private final Settings<T> settings;
  private final Input input;
  private final Allowance allowance;
  private final Transcript transcript;
  private final Reporter reporter;
  private final List<Piece> pieces = new ArrayList<>();

  /** Each part that failed, by its name. */
  private final Map<String, ExtractionError> failures = new LinkedHashMap<>();

  private LongText(Settings<T> settings, Input input) {
    this.settings = settings;
    this.input = input;
    this.allowance = new Allowance(settings, input);
    this.transcript = new Transcript(input, settings.labels());
    this.reporter = Reporter.start(settings, transcript);
  }

  /** An input that is blank or over the limit goes the ordinary way, to get the ordinary error. */
  static boolean isNeeded(Settings<?> settings, Input input) {
    return input.text().length() > settings.partLength
        && input.length() <= settings.maxInputLength
        && !input.isEmpty();
  }

  static <T> Extraction<T> extract(Settings<T> settings, Input input, Cancellation cancellation) {
    LongText<T> text = new LongText<>(settings, input);
    return text.reporter.around(() -> cancellation.covering(text::extract, text.transcript));
  }

  private Extraction<T> extract() {
    readParts(Splitter.split(new Source(input.text(), Span::new), settings.partLength));
    if (Thread.currentThread().isInterrupted()) {
      return transcript.failure(Ending.CANCELLED, Rejection.NONE);
    }
    return failures.entrySet().stream()
        .min(Comparator.comparing(failure -> !PartRunner.halts(failure.getValue())))
        .map(failure -> failIn(failure.getKey(), failure.getValue()))
        .orElseGet(this::merge);
  }

  private void readParts(List<Span> places) {
    try (PartRunner runner = new PartRunner(settings, allowance)) {
      var parts = places.stream().map(place -> runner.submit(inputOf(place))).toList();
      for (int i = 0; i < places.size(); i++) {
        Span place = places.get(i);
        String name =
            String.format(
                Locale.ROOT,
                "Part %d of %d (characters %d to %d)",
                i + 1,
                places.size(),
                place.start(),
                place.end());
        transcript.parts.add(
            runner
                .await(parts.get(i))
                .map(result -> note(name, place, result))
                .orElseGet(() -> new PartResult(place.start(), place.end(), null, null)));
      }
    }
  }

  /** The first part alone gets the attachments, as each part would list what they hold. */
  private Input inputOf(Span place) {
    Input part = input.about(input.text().substring(place.start(), place.end()));
    for (Attachment attachment : place.start() == 0 ? input.attachments() : List.<Attachment>of()) {
      part = part.withAttachment(attachment);
    }
    return part;
  }

  private PartResult note(String name, Span place, Extraction<JsonNode> result) {
    include(result.trace());
    if (result instanceof Extraction.Failure<JsonNode> failure) {
      boolean holdsNothing = failure.error().kind() == NOT_FOUND;
      if (!holdsNothing) {
        failures.put(name, failure.error());
      }
      return new PartResult(
          place.start(), place.end(), null, holdsNothing ? null : failure.error().kind());
    }
    JsonNode json = result.orElseThrow();
    pieces.add(new Piece(place, new Source(result.trace().input().text(), Span::new), json));
    return new PartResult(place.start(), place.end(), json.toString(), null);
  }

  /** It takes a second round if the first settles a union's variant, whose fields then differ. */
  private Extraction<T> merge() {
    ObjectNode settled = Json.object();
    while (true) {
      Merge merge = new Merge(pieces, target().tree(), settled);
      if (merge.conflicts().isEmpty()) {
        return judge(merge.json());
      }
      merge.conflicts().forEach(conflict -> transcript.conflicts.add(conflict.path().toString()));
      Extraction<JsonNode> choice = ask(merge);
      if (choice instanceof Extraction.Failure<JsonNode> failure) {
        return failIn("The choice among the parts' values", failure.error());
      }
      settled.setAll((ObjectNode) choice.orElseThrow());
    }
  }

  private Extraction<JsonNode> ask(Merge merge) {
    Settings<JsonNode> asking =
        settings.forTask(settings.task.forBallot(merge.question(target().name())));
    asking.groundsEverything = false;
    Extraction<JsonNode> choice =
        BlockingDriver.runUnreported(
            asking,
            input.about(Conflict.passages(merge.conflicts(), settings.partLength)),
            allowance);
    include(choice.trace());
    return choice;
  }

  private Extraction<T> judge(JsonNode merged) {
    Reading<T> reading =
        merged.isMissingNode()
            ? new Reading<>(
                new Reading.Repair<>(false),
                Set.of(),
                List.of(Issue.of(Problem.missing(FieldPath.ROOT))),
                null)
            : new Judge<>(settings, input).judge(merged, false, () -> true);
    if (reading.outcome() instanceof Reading.Accept<T> accept) {
      return transcript.success(
          accept, new Answer(requireNonNull(reading.json()), target().tree()), List.of());
    }
    Rejection rejection =
        new Rejection(
            Optional.ofNullable(reading.json()).map(JsonNode::toString), reading.issues());
    if (reading.outcome() instanceof Reading.Stop<T> stop) {
      return transcript.failure(stop.ending(), rejection);
    }
    boolean lacksValue =
        reading.issues().stream().anyMatch(issue -> issue.code().equals(Problem.MISSING));
    return transcript.failure(
        lacksValue && settings.task.goal().mayAbstain()
            ? new Ending(NOT_FOUND, "No part of the input holds a required value")
            : new Ending(INVALID_OUTPUT, "What the parts gave broke the rules once it was merged"),
        rejection);
  }

  private Extraction<T> failIn(String step, ExtractionError error) {
    return transcript.failure(
        error.ending().in(step), new Rejection(error.lastRawOutput(), error.issues()));
  }

  private void include(Trace trace) {
    transcript.include(trace);
    reporter.newAttempts();
  }

  private OutputSchema<T> target() {
    return settings.task.goal().target();
  }
}
