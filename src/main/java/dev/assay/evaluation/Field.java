package dev.assay.evaluation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.Schemas;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A field of a schema, with everything that the schema says of it.
 *
 * @param name such as {@code lines[].price} or {@code stock.*}; empty for the whole value
 */
record Field(String name, List<JsonNode> schemas, JsonNode root) {
  static Field rootOf(JsonNode schema) {
    return new Field("", Schemas.alternatives(schema, schema), schema);
  }

  Field element() {
    return child(name + "[]", schema -> schema.path("items"));
  }

  /** The property of that name if one is declared, and otherwise the values of a map. */
  Field member(String key) {
    return declares(key)
        ? child(dotted(key), schema -> schema.path("properties").path(key))
        : child(dotted("*"), schema -> schema.path("additionalProperties"));
  }

  private String dotted(String key) {
    return name.isEmpty() ? key : name + "." + key;
  }

  private Field child(String childName, UnaryOperator<JsonNode> step) {
    return new Field(
        childName,
        schemas.stream().flatMap(s -> Schemas.alternatives(step.apply(s), root).stream()).toList(),
        root);
  }

  Set<String> properties() {
    Set<String> names = new LinkedHashSet<>();
    schemas.forEach(schema -> schema.path("properties").fieldNames().forEachRemaining(names::add));
    return names;
  }

  boolean declares(String key) {
    return schemas.stream().anyMatch(schema -> schema.path("properties").has(key));
  }

  /** Whether keys beyond the declared ones are meant to be there. */
  boolean isMap() {
    return schemas.stream().noneMatch(schema -> schema.has("properties"))
        || schemas.stream()
            .anyMatch(
                schema ->
                    schema.has("patternProperties")
                        || schema.path("additionalProperties").isObject()
                        || schema.path("additionalProperties").booleanValue());
  }

  boolean isSet() {
    return schemas.stream().anyMatch(schema -> schema.path("uniqueItems").booleanValue());
  }

  boolean isDate() {
    List<JsonNode> texts =
        schemas.stream().filter(schema -> Schemas.types(schema).contains("string")).toList();
    return !texts.isEmpty()
        && texts.stream().allMatch(schema -> schema.path("format").asText().equals("date"));
  }

  /** The JSON types that the schema names here; none if it allows any. */
  List<String> types() {
    return schemas.stream().flatMap(schema -> Schemas.types(schema).stream()).distinct().toList();
  }

  /** Whether this is the field at that path, or lies inside it. */
  boolean isWithin(String path) {
    return isWithin(name, path);
  }

  private static boolean isWithin(String inner, String outer) {
    return outer.isEmpty()
        || inner.equals(outer)
        || inner.startsWith(outer + ".")
        || inner.startsWith(outer + "[]");
  }

  /** Whether the path names this field or one inside it. */
  boolean contains(String path) {
    return name.equals(path)
        || (isWithin(path, name) && children().anyMatch(child -> child.contains(path)));
  }

  private Stream<Field> children() {
    return Stream.concat(
            properties().stream().filter(key -> !key.isEmpty()).map(this::member),
            Stream.of(element(), member("*")))
        .filter(child -> !child.schemas.isEmpty());
  }
}
