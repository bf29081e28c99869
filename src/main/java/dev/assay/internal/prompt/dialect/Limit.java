package dev.assay.internal.prompt.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A size that a server limits, measured on the schema as it is sent. */
enum Limit {
  PROPERTIES("properties"),
  OPTIONAL_PROPERTIES("optional properties"),
  UNIONS("nullable or union-typed values"),
  DEPTH("levels of nesting"),
  ENUM_VALUES("enum values"),
  CHARACTERS("characters in names and enum values"),
  LONG_ENUM_CHARACTERS("characters in one enum of over 250 values");

  private static final int LONG_ENUM = 250;

  private final String unit;

  Limit(String unit) {
    this.unit = unit;
  }

  void check(JsonNode schema, int most) {
    long size = measure(schema);
    if (size > most) {
      throw new DoesNotFit("the schema has " + size + " " + unit + ", and the limit is " + most);
    }
  }

  private long measure(JsonNode schema) {
    JsonNode choices = schema.path("enum");
    LongStream nested = children(schema).mapToLong(this::measure);
    return switch (this) {
      case PROPERTIES -> schema.path("properties").size() + nested.sum();
      case OPTIONAL_PROPERTIES ->
          nested.sum() + schema.path("properties").size() - schema.path("required").size();
      case UNIONS -> (schema.has("anyOf") ? 1 : 0) + nested.sum();
      case DEPTH -> (isContainer(schema) ? 1 : 0) + nested.max().orElse(0);
      case ENUM_VALUES -> choices.size() + nested.sum();
      case CHARACTERS ->
          nameLength(schema.path("properties"))
              + nameLength(schema.path("$defs"))
              + textLength(choices)
              + nested.sum();
      case LONG_ENUM_CHARACTERS ->
          Math.max(choices.size() > LONG_ENUM ? textLength(choices) : 0, nested.max().orElse(0));
    };
  }

  private static Stream<JsonNode> children(JsonNode schema) {
    return Stream.concat(
            Stream.of("properties", "anyOf", "$defs").map(schema::path).flatMap(Json::elements),
            Stream.of("items", "additionalProperties").map(schema::path))
        .filter(JsonNode::isObject);
  }

  private static boolean isContainer(JsonNode schema) {
    return Stream.of("object", "array").anyMatch(Schemas.types(schema)::contains);
  }

  private static long nameLength(JsonNode object) {
    return object.properties().stream().mapToLong(entry -> entry.getKey().length()).sum();
  }

  private static long textLength(JsonNode values) {
    return Json.elements(values).mapToLong(value -> value.asText().length()).sum();
  }
}
