package dev.assay.internal.prompt;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.schema.SchemaField;
import dev.assay.internal.schema.SchemaTree;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/**
 * The fields and descriptions of a schema, for a model that is held to it but never sees it. A
 * description stands in brackets: after a colon, a small model takes it for the value. Nothing here
 * tells it to leave fields empty, since every such wording also lost right values.
 */
final class Outline {
  private Outline() {}

  static String of(JsonNode schema) {
    SchemaTree tree = SchemaTree.of(schema);
    Map<String, String> fieldsByVariant =
        SchemaField.allOf(tree).stream()
            .collect(
                groupingBy(
                    SchemaField::variant,
                    LinkedHashMap::new,
                    mapping(Outline::entry, joining(", "))));
    String common = fieldsByVariant.remove("");
    StringJoiner lines = new StringJoiner("\n");
    lines.add(
        common == null ? "Answer in JSON." : "Answer in JSON with these fields: " + common + ".");
    fieldsByVariant.forEach((variant, fields) -> lines.add(variant + " has: " + fields + "."));
    tree.descriptions().forEach(lines::add);
    return lines.toString();
  }

  static String fieldsOf(JsonNode schema) {
    return SchemaField.allOf(SchemaTree.of(schema)).stream()
        .map(Outline::entry)
        .collect(joining(", "));
  }

  private static String entry(SchemaField field) {
    return field.description().isEmpty()
        ? field.path()
        : field.path() + " (" + field.description() + ")";
  }
}
