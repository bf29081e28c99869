package dev.assay.internal.prompt;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.json.SchemaField;
import dev.assay.internal.json.Schemas;
import java.util.stream.Stream;

/** The descriptions in a schema, for a model that is held to the schema but never sees it. */
final class Outline {
  private Outline() {}

  static String of(JsonNode schema) {
    Stream<String> fields =
        SchemaField.allOf(schema).stream()
            .filter(field -> !field.description().isEmpty())
            .map(field -> field.path() + ": " + field.description());
    Stream<String> whole =
        Schemas.alternatives(schema, schema).stream()
            .map(part -> part.path("description").asText());
    return Stream.concat(whole, fields)
        .filter(line -> !line.isEmpty())
        .distinct()
        .collect(joining("\n"));
  }
}
