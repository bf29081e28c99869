package dev.assay.internal.reviewpage;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.ExtractionError;
import dev.assay.Input;
import dev.assay.RejectedAnswer;
import dev.assay.Trace;
import dev.assay.internal.document.Layout;
import dev.assay.internal.document.SourceFile;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.storage.LabelledRow;
import dev.assay.internal.support.json.Fingerprint;
import dev.assay.internal.support.json.Json;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One result, as a person is to see it.
 *
 * @param doubts how many reasons there are to review it
 * @param confidence that of its weakest value
 */
public record ReviewItem(
    Input input,
    JsonNode value,
    FieldNotes notes,
    boolean isFailure,
    int doubts,
    OptionalDouble confidence) {

  static final Comparator<ReviewItem> DOUBTFUL_FIRST =
      comparing((ReviewItem item) -> !item.isFailure)
          .thenComparing(item -> item.doubts == 0)
          .thenComparingDouble(item -> item.confidence.orElse(1));

  public static ReviewItem ofValue(JsonNode value, Trace trace, SchemaTree tree) {
    Map<String, Double> scores = trace.confidence();
    FieldNotes notes = new FieldNotes(value, tree, trace.evidence(), scores);
    trace.needsReview().forEach(notes::addReason);
    trace.dropped().forEach(issue -> notes.addReason(issue, "Left empty: "));
    trace.changedByRepair().forEach(path -> notes.addHint(path, "Changed to meet a rule."));
    trace.conflicts().forEach(path -> notes.addHint(path, "Parts of the document disagree."));
    trace.defaultsApplied().forEach(path -> notes.addHint(path, "This is the default."));
    trace.changedByExamples().forEach((path, rows) -> notes.addHint(path, "As in past reviews."));
    OptionalDouble weakest = scores.values().stream().mapToDouble(score -> score).min();
    return new ReviewItem(trace.input(), value, notes, false, trace.needsReview().size(), weakest);
  }

  public static ReviewItem ofFailure(ExtractionError error, Trace trace, SchemaTree tree) {
    RejectedAnswer rejected = trace.rejectedAnswer().orElse(null);
    JsonNode value = rejected == null ? NullNode.instance : parse(rejected.json());
    FieldNotes notes =
        new FieldNotes(value, tree, rejected == null ? Map.of() : rejected.evidence(), Map.of());
    if (rejected == null) {
      notes.addReason(error.message());
    } else {
      notes.addReason("These values were rejected. " + error.message().split("\n", 2)[0]);
      rejected.issues().forEach(notes::addReason);
    }
    return new ReviewItem(trace.input(), value, notes, true, 0, OptionalDouble.empty());
  }

  private static JsonNode parse(String json) {
    try {
      return Json.read(json);
    } catch (JsonProcessingException pastJacksonsLimits) {
      return NullNode.instance;
    }
  }

  /** The input's id, or else a hash of its text. */
  String name() {
    return input.id().orElseGet(this::hash);
  }

  /**
   * The id of its row. Many files are called "invoice.pdf", and a later row replaces an earlier one
   * with its id, so a file's name alone will not do.
   */
  String rowId() {
    return file().filter(path -> path.replace('\\', '/').endsWith("/" + name())).isPresent()
        ? name() + "#" + hash().substring(0, 8)
        : name();
  }

  /** Absolute, since the browser decides where the rows are saved. */
  Optional<String> file() {
    return Layout.of(input)
        .file()
        .flatMap(SourceFile::path)
        .map(path -> path.toAbsolutePath().normalize().toString());
  }

  private String hash() {
    return Fingerprint.of(Json.tree(LabelledRow.keyOf(input)).toString());
  }

  /**
   * What the page's script reads.
   *
   * @param row what is saved, but for the value
   * @param imageBytes how much the images of its pages should take
   */
  ObjectNode toJson(ObjectNode row, long imageBytes) {
    ShownPages pages = new ShownPages(input);
    ObjectNode json =
        Json.object().put("name", name()).put("isFailure", isFailure).put("doubts", doubts);
    confidence.ifPresent(score -> json.put("confidence", score));
    json.put("value", value.toString()); // As text, so that the script loses no digit.
    json.set("row", row);
    json.set("reasons", Json.tree(notes.ofDocument()));
    json.set("notes", notes.toJson(pages));
    return json.set("pages", pages.toJson(notes.spans(), imageBytes));
  }
}
