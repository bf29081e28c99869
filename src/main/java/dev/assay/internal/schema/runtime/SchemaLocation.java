package dev.assay.internal.schema.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Json;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A place in a value, with the schemas that may speak of it. */
record SchemaLocation(String pointer, FieldPath path, List<JsonNode> schemas, JsonNode root) {
  static SchemaLocation rootOf(JsonNode schema) {
    return new SchemaLocation("", FieldPath.ROOT, Schemas.alternatives(schema, schema), schema);
  }

  SchemaLocation key(String key) {
    List<JsonNode> declared = below(schema -> schema.path("properties").path(key));
    boolean isDeclared = schemas.stream().anyMatch(schema -> schema.path("properties").has(key));
    return new SchemaLocation(
        Pointers.append(pointer, key),
        isDeclared ? path.property(key) : path.key(key),
        isDeclared ? declared : undeclared(),
        root);
  }

  private List<JsonNode> undeclared() {
    return expand(
        schemas.stream()
            .flatMap(
                schema ->
                    Stream.concat(
                        Json.elements(schema.path("patternProperties")),
                        Stream.of(schema.path("additionalProperties")))));
  }

  SchemaLocation index(int index) {
    return new SchemaLocation(
        pointer + "/" + index, path.index(index), below(schema -> item(schema, index)), root);
  }

  private static JsonNode item(JsonNode schema, int index) {
    JsonNode items = schema.path("items");
    JsonNode positions = items.isArray() ? items : schema.path("prefixItems");
    return positions.has(index)
        ? positions.path(index)
        : items.isArray() ? schema.path("additionalItems") : items;
  }

  /** Whether a number here can only be an integer. */
  boolean isInteger() {
    List<String> types =
        schemas.stream().flatMap(schema -> Schemas.types(schema).stream()).toList();
    return types.contains("integer") && !types.contains("number");
  }

  private List<JsonNode> below(UnaryOperator<JsonNode> step) {
    return expand(schemas.stream().map(step));
  }

  private List<JsonNode> expand(Stream<JsonNode> found) {
    // As one union, so that a definition that several of them share is listed once.
    return Schemas.alternatives(Schemas.unionOf(found.filter(JsonNode::isObject).toList()), root);
  }
}
