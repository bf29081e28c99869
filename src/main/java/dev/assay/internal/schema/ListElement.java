package dev.assay.internal.schema;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * An element of a list that lies in no other list.
 *
 * @param keys the properties that lead from the root to the list
 */
public record ListElement(List<String> keys, int index, JsonNode json) {
  /** All such elements of a value, in its order. */
  public static List<ListElement> allOf(JsonNode value) {
    List<ListElement> found = new ArrayList<>();
    collect(value, List.of(), found);
    return found;
  }

  private static void collect(JsonNode value, List<String> keys, List<ListElement> found) {
    for (int i = 0; value.isArray() && i < value.size(); i++) {
      found.add(new ListElement(keys, i, value.get(i)));
    }
    value
        .properties()
        .forEach(
            property ->
                collect(
                    property.getValue(),
                    Stream.concat(keys.stream(), Stream.of(property.getKey())).toList(),
                    found));
  }

  /** A root value that holds this element and nothing else, for rules that start at the root. */
  public JsonNode alone() {
    JsonNode value = Json.array().add(json);
    for (int i = keys.size() - 1; i >= 0; i--) {
      value = Json.object().set(keys.get(i), value);
    }
    return value;
  }

  /** Where the element is in {@link #alone()}. */
  public JsonPointer pointerWhenAlone() {
    JsonPointer pointer = JsonPointer.empty();
    for (String key : keys) {
      pointer = pointer.appendProperty(key);
    }
    return pointer.appendIndex(0);
  }

  /** This element as it stands in a changed copy of {@link #alone()}. */
  public ListElement takenFrom(JsonNode changed) {
    return new ListElement(keys, index, changed.at(pointerWhenAlone()));
  }

  public FieldPath listPath() {
    FieldPath path = FieldPath.ROOT;
    for (String key : keys) {
      path = path.property(key);
    }
    return path;
  }
}
