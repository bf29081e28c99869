package dev.assay.internal.evidence;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Json;
import java.util.List;

/**
 * A text, a number or a date in an answer.
 *
 * @param choices the values that it is limited to; empty if it is not
 * @param whole whether, as a number, it must be whole
 * @param description what the field that holds it means
 * @param optional whether it can be left out
 * @param marked whether the type itself asks that it be grounded
 * @param classifies whether it is a choice that the text need not name in full
 */
public record Leaf(
    FieldPath path,
    JsonPointer pointer,
    JsonNode value,
    Kind kind,
    List<JsonNode> choices,
    boolean whole,
    String description,
    boolean optional,
    boolean marked,
    boolean classifies) {
  /** How a value is looked for. Of a date and time, the date alone is. */
  public enum Kind {
    TEXT,
    NUMBER,
    DATE,
    DATE_TIME
  }

  Leaf withValue(JsonNode other) {
    return new Leaf(
        path, pointer, other, kind, choices, whole, description, optional, marked, classifies);
  }

  /**
   * Whether a number is of the right type. Bounds are left to the validator: offering only numbers
   * within them would make the model choose a wrong one.
   */
  boolean couldBe(JsonNode number) {
    return Json.isWhole(number) || !whole;
  }
}
