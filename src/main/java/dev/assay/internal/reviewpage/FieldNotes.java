package dev.assay.internal.reviewpage;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Issue;
import dev.assay.Span;
import dev.assay.internal.evidence.confidence.Slot;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.schema.TypedValue;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What is known of each field of a value: its place, its confidence, and reasons to doubt it. */
final class FieldNotes {
  private final Map<String, Span> evidence;
  private final Map<String, Double> confidence;

  /** The JSON pointer of each path, by which the script finds a field. */
  private final Map<String, String> pointers = new LinkedHashMap<>();

  private final Map<String, List<String>> reasons = new LinkedHashMap<>();
  private final Map<String, String> hints = new LinkedHashMap<>();
  private final List<String> ofDocument = new ArrayList<>();

  FieldNotes(
      JsonNode value, SchemaTree tree, Map<String, Span> evidence, Map<String, Double> confidence) {
    this.evidence = evidence;
    this.confidence = confidence;
    TypedValue.allIn(value, tree)
        .forEach(each -> pointers.put(each.path().toString(), each.pointer().toString()));
    Slot.allIn(value, tree)
        .forEach(each -> pointers.put(each.path().toString(), each.pointer().toString()));
  }

  void addReason(String reason) {
    ofDocument.add(reason);
  }

  void addReason(Issue issue) {
    addReason(issue, "");
  }

  /** One that no field answers to is said of the whole document. */
  void addReason(Issue issue, String lead) {
    String path = issue.path();
    if (path.isEmpty() || !pointers.containsKey(path)) {
      addReason(lead + issue.message());
    } else {
      String detail = issue.message().substring(path.length() + ": ".length());
      reasons.computeIfAbsent(path, unused -> new ArrayList<>()).add(lead + detail);
    }
  }

  void addHint(String path, String hint) {
    hints.merge(path, hint, (first, second) -> first + " " + second);
  }

  List<String> ofDocument() {
    return ofDocument;
  }

  /** The places of the values, those with a reason first. */
  List<Span> spans() {
    return evidence.entrySet().stream()
        .sorted(Map.Entry.comparingByKey(comparing(path -> !reasons.containsKey(path))))
        .map(Map.Entry::getValue)
        .toList();
  }

  ObjectNode toJson(ShownPages pages) {
    ObjectNode all = Json.object();
    pointers.forEach(
        (path, pointer) -> {
          ObjectNode note = all.putObject(pointer);
          Span span = evidence.get(path);
          if (span != null) {
            note.put("start", span.start()).put("end", span.end()).set("boxes", pages.boxes(span));
          }
          note.put("confidence", confidence.get(path)).put("hint", hints.get(path));
          note.set("reasons", Json.tree(reasons.get(path)));
          note.properties().removeIf(entry -> entry.getValue().isNull());
        });
    return all;
  }
}
