package dev.assay.internal.evidence.confidence;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.assay.internal.schema.Content;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.schema.TypedValue;
import dev.assay.internal.support.json.FieldPath;
import java.util.ArrayList;
import java.util.List;

/** What gets a confidence: a single value, or a field, a list or a map that was left empty. */
record Slot(FieldPath path, JsonNode value, SchemaTree tree) {

  static List<Slot> allIn(JsonNode answer, SchemaTree tree) {
    List<Slot> slots = new ArrayList<>();
    for (TypedValue value : TypedValue.allIn(answer, tree)) {
      JsonNode json = value.json();
      boolean hasFields = json.isObject() && !value.taken().propertyNames().isEmpty();
      if (json.size() == 0 && !hasFields) {
        slots.add(new Slot(value.path(), json, value.tree()));
      }
      for (String name : hasFields ? value.taken().propertyNames() : List.<String>of()) {
        if (!json.has(name)) {
          slots.add(
              new Slot(
                  value.path().property(name),
                  MissingNode.getInstance(),
                  value.taken().member(name)));
        }
      }
    }
    return slots;
  }

  boolean isEmpty() {
    return value.isNull() || !value.isValueNode();
  }

  /** The values that it is limited to; none if it is not. */
  List<JsonNode> choices() {
    return tree.all(Content.Scalar.class).flatMap(scalar -> scalar.choices().stream()).toList();
  }
}
