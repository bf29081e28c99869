package dev.assay.evaluation;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.ExtractionError;
import dev.assay.internal.review.ScoredValue;
import dev.assay.internal.storage.DocumentFile;
import dev.assay.internal.storage.Stored;
import dev.assay.internal.storage.StoredUsage;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The stored form of a result. */
final class ResultFile {
  private static final String FORMAT = "assay-evaluation";
  private static final int VERSION = 1;

  private ResultFile() {}

  static void write(EvaluationResult result, Path file) throws IOException {
    Subject subject = result.subject();
    ObjectNode document =
        Stored.header(FORMAT, VERSION)
            .put("schemaName", subject.schemaName())
            .put("schemaVersion", subject.schemaVersion().orElse(null))
            .put("schemaFingerprint", subject.schemaFingerprint())
            .put("promptFingerprint", subject.promptFingerprint());
    if (!subject.settings().isEmpty()) {
      subject.settings().forEach(document.putObject("settings")::put);
    }
    // An iterator, so that only one row's tree is held at a time.
    document.putPOJO("rows", result.rows().stream().map(ResultFile::toJson).iterator());
    DocumentFile.write(file, document);
  }

  private static ObjectNode toJson(RowResult row) {
    ObjectNode json =
        Json.object().put("id", row.id()).put("text", row.text()).set("answer", row.answerTree());
    row.failure()
        .ifPresent(
            failure ->
                json.putObject("error")
                    .put("kind", failure.kind().name())
                    .put("message", failure.message()));
    RowResult.Cost cost = row.cost();
    json.put("model", cost.model())
        .put("calls", cost.calls())
        .put("millis", cost.duration().toMillis());
    json.set("usage", StoredUsage.write(cost.usage()));
    if (cost.storedReplies() > 0) {
      json.put("storedReplies", cost.storedReplies());
    }
    cost.money().ifPresent(amount -> json.put("cost", amount.toPlainString()));
    ArrayNode values = json.putArray("values");
    for (Mark mark : row.marks()) {
      ObjectNode value = values.addObject().put("path", mark.path()).put("field", mark.field());
      value.set("expected", mark.label());
      value.set("actual", mark.answer());
      value.put("correct", mark.correct());
    }
    ArrayNode evidence = json.putArray("evidence");
    row.evidence()
        .forEach(
            (path, place) ->
                evidence
                    .addObject()
                    .put("path", path)
                    .put("start", place.start())
                    .put("end", place.end()));
    row.rated().forEach(rated -> write(rated, json.withArrayProperty("confidence").addObject()));
    return json;
  }

  private static void write(RatedValue rated, ObjectNode json) {
    json.put("path", rated.value().path())
        .put("score", rated.value().confidence())
        .put("empty", rated.value().empty())
        .put("correct", rated.correct().orElse(null))
        .put("flagged", rated.flagged());
  }

  static EvaluationResult read(Path file) throws IOException {
    Map<String, RowResult> rows = new LinkedHashMap<>();
    Stored document = DocumentFile.read(file, FORMAT, VERSION, "rows", row -> add(row, rows));
    return new EvaluationResult(
        new Subject(
            document.text("schemaName"),
            document.optionalText("schemaVersion"),
            document.text("schemaFingerprint"),
            document.text("promptFingerprint"),
            document.has("settings") ? document.textsByKey("settings") : Map.of()),
        List.copyOf(rows.values()));
  }

  private static void add(Stored row, Map<String, RowResult> rows) throws IOException {
    if (rows.put(row.text("id"), readRow(row)) != null) {
      throw row.error("the id " + Json.quote(row.text("id")) + " is already used");
    }
  }

  private static RowResult readRow(Stored row) throws IOException {
    List<Mark> marks = new ArrayList<>();
    for (Stored value : row.objects("values")) {
      marks.add(
          new Mark(
              value.text("path"),
              value.text("field"),
              value.value("expected"),
              value.value("actual"),
              value.flag("correct")));
    }
    return new RowResult(
        row.text("id"),
        row.text("text"),
        row.value("answer"),
        row.has("error") ? readFailure(row.object("error")) : null,
        marks,
        readEvidence(row),
        readConfidence(row),
        new RowResult.Cost(
            row.text("model"),
            row.smallCount("calls"),
            row.has("storedReplies") ? row.smallCount("storedReplies") : 0,
            StoredUsage.read(row.object("usage")),
            row.optionalAmount("cost"),
            Duration.ofMillis(row.count("millis"))));
  }

  private static List<RatedValue> readConfidence(Stored row) throws IOException {
    List<RatedValue> values = new ArrayList<>();
    for (Stored each : row.has("confidence") ? row.objects("confidence") : List.<Stored>of()) {
      values.add(
          new RatedValue(
              ScoredValue.at(each.text("path"), each.flag("empty"), each.share("score")),
              each.has("correct") ? Optional.of(each.flag("correct")) : Optional.empty(),
              each.flag("flagged")));
    }
    return values;
  }

  private static Map<String, Highlight> readEvidence(Stored row) throws IOException {
    Map<String, Highlight> evidence = new LinkedHashMap<>();
    for (Stored span : row.has("evidence") ? row.objects("evidence") : List.<Stored>of()) {
      Highlight place = new Highlight(span.smallCount("start"), span.smallCount("end"));
      if (place.start() >= place.end() || place.end() > row.text("text").length()) {
        throw span.error(
            place.start()
                + " to "
                + place.end()
                + " is no stretch of the row's text; if that was edited, remove the row's"
                + " \"evidence\"");
      }
      evidence.put(span.text("path"), place);
    }
    return evidence;
  }

  private static RowResult.Failure readFailure(Stored error) throws IOException {
    return new RowResult.Failure(
        error.constant("kind", ExtractionError.Kind.class), error.text("message"));
  }
}
