package dev.assay.internal.examples;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.schema.TypedValue;
import dev.assay.internal.storage.LabelledRow;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A row near an input, read for comparing: its words, and its values by field. */
final class Precedent {
  private static final Pattern INDEX = Pattern.compile("\\[[0-9]+]");

  private final LabelledRow row;
  private final Words words;
  private final Map<String, List<JsonNode>> values = new HashMap<>();

  Precedent(LabelledRow row, SchemaTree tree) {
    this.row = row;
    this.words = new Words(row.input().text());
    for (TypedValue value : TypedValue.allIn(row.expected(), tree)) {
      if (value.json().isValueNode()) {
        values
            .computeIfAbsent(fieldOf(value.path()), unused -> new ArrayList<>())
            .add(value.json());
      }
    }
  }

  /** The field that a path is in, such as {@code lines[].item}. */
  static String fieldOf(FieldPath path) {
    return INDEX.matcher(path.toString()).replaceAll("[]");
  }

  /** Texts are alike if their words are. */
  static boolean alike(JsonNode one, JsonNode other) {
    return Json.same(one, other)
        || (one.isTextual()
            && other.isTextual()
            && new Words(one.asText()).isSameAs(new Words(other.asText())));
  }

  String id() {
    return row.id();
  }

  Words words() {
    return words;
  }

  /** A field that is labelled as empty has a null; one that was left out has nothing. */
  List<JsonNode> valuesOf(String field) {
    return values.getOrDefault(field, List.of());
  }

  boolean labels(String field, JsonNode value) {
    return valuesOf(field).stream().anyMatch(own -> alike(own, value));
  }
}
