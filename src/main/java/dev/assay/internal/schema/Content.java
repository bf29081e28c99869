package dev.assay.internal.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a value holds, according to one branch of a {@link SchemaTree}. */
public sealed interface Content {
  /**
   * An object.
   *
   * @param keys what the keys of a map look like
   * @param others what any key that is no property holds
   * @param isMap whether such keys are meant to be there
   * @param listsProperties whether the schema has a list of properties, if only an empty one
   */
  record Fields(
      Map<String, Property> properties,
      List<String> required,
      SchemaTree keys,
      SchemaTree others,
      boolean isMap,
      boolean listsProperties)
      implements Content {
    boolean hasTagsOf(JsonNode json) {
      return properties.values().stream()
          .allMatch(
              property ->
                  property.tag() == null
                      || property.tag().equalsIgnoreCase(json.path(property.name()).asText()));
    }
  }

  /** A list, or a set. */
  record Items(SchemaTree element, boolean isSet) implements Content {}

  /**
   * A text, a number or a boolean.
   *
   * @param choices the values that it is limited to; empty if it is not
   */
  record Scalar(Notation notation, List<JsonNode> choices) implements Content {}

  /** One fixed value, such as the tag of a union's variant. */
  record Constant(JsonNode value) implements Content {}

  /** Whatever the other branches allow; this one only describes or constrains it. */
  record Any() implements Content {}

  /** How a scalar is written. */
  enum Notation {
    PLAIN,
    DATE,
    /** In a way that a text would not use, such as PT1H30M. */
    REWORDED
  }

  /**
   * A property of an object.
   *
   * @param description its own, or else that of the definition that it refers to
   * @param tag its value, if that is fixed
   */
  record Property(String name, SchemaTree value, String description, @Nullable String tag) {}
}
