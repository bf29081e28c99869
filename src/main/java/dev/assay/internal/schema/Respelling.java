package dev.assay.internal.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.internal.support.json.Json;
import java.util.Map;
import java.util.stream.Stream;

/** Writes each choice in an answer as the schema does, so that "red" and "RED" compare as equal. */
public final class Respelling {
  private Respelling() {}

  /** A copy of an answer whose letter case has been forgiven. */
  public static JsonNode of(JsonNode json, SchemaTree tree) {
    SchemaTree taken = tree.takenBy(json);
    if (json.isArray()) {
      return Json.array()
          .addAll(Json.elements(json).map(element -> of(element, taken.element())).toList());
    }
    if (json.isObject()) {
      ObjectNode copy = Json.object();
      for (Map.Entry<String, JsonNode> entry : json.properties()) {
        String key = of(TextNode.valueOf(entry.getKey()), taken.keys()).asText();
        copy.set(key, of(entry.getValue(), taken.member(key)));
      }
      return copy;
    }
    if (taken.all(Content.Scalar.class).anyMatch(scalar -> scalar.choices().isEmpty())) {
      return json;
    }
    Choices choices =
        new Choices(
            Stream.concat(
                    taken.all(Content.Scalar.class).flatMap(scalar -> scalar.choices().stream()),
                    taken.all(Content.Constant.class).map(Content.Constant::value))
                .distinct()
                .toList());
    int index = choices.indexIgnoringCase(json);
    return index < 0 ? json : choices.values().get(index);
  }
}
