package dev.assay.internal.evidence.confidence;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.assay.internal.evidence.Spellings;
import dev.assay.internal.schema.Content;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.schema.TypedValue;
import dev.assay.internal.support.json.FieldPath;
import java.util.ArrayList;
import java.util.List;

/**
 * What gets a confidence: a single value, or a field, a list or a map that was left empty.
 *
 * @param name its key, or that of the list that it is in, or of the value that it is a copy of
 */
public record Slot(
    FieldPath path, JsonPointer pointer, String name, JsonNode value, SchemaTree tree) {

  public static List<Slot> allIn(JsonNode answer, SchemaTree tree) {
    List<Slot> slots = new ArrayList<>();
    for (TypedValue value : TypedValue.allIn(answer, tree)) {
      JsonNode json = value.json();
      boolean hasFields = json.isObject() && !value.taken().propertyNames().isEmpty();
      if (json.size() == 0 && !hasFields) {
        slots.add(
            new Slot(value.path(), value.pointer(), nameAt(value.pointer()), json, value.tree()));
      }
      for (String name : hasFields ? value.taken().propertyNames() : List.<String>of()) {
        if (!json.has(name)) {
          slots.add(
              new Slot(
                  value.path().property(name),
                  value.pointer().appendProperty(name),
                  name,
                  MissingNode.getInstance(),
                  value.taken().member(name)));
        }
      }
    }
    return slots;
  }

  private static String nameAt(JsonPointer pointer) {
    for (JsonPointer at = pointer; !at.matches(); at = at.head()) {
      if (!at.last().mayMatchElement() && !at.last().matchesProperty(Spellings.KEY)) {
        return at.last().getMatchingProperty();
      }
    }
    return "";
  }

  Slot named(String other) {
    return new Slot(path, pointer, other, value, tree);
  }

  /** Empty if the model chose the words for that. */
  Slot asMeant() {
    return value.asText().equals(Spellings.NOT_STATED) && !choices().isEmpty()
        ? new Slot(path, pointer, name, MissingNode.getInstance(), tree)
        : this;
  }

  /** Equal for equal values, however a number is written or nothing is said. */
  Object content() {
    return isEmpty()
        ? List.of()
        : value.isNumber() ? value.decimalValue().stripTrailingZeros() : value;
  }

  public boolean isEmpty() {
    return value.isNull() || !value.isValueNode();
  }

  /** The values that it is limited to; none if it is not. */
  public List<JsonNode> choices() {
    return tree.all(Content.Scalar.class).flatMap(scalar -> scalar.choices().stream()).toList();
  }
}
