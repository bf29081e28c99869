package dev.assay.internal.schema.compat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The values of one JSON type that a schema allows.
 *
 * @param schema the very node of the document, so that its identity can end a recursion
 * @param description its own, after those of the references and unions that led to it
 */
record Branch(String type, JsonNode schema, String description) {
  /** Keywords that demand nothing where they stand. */
  static final Set<String> ANNOTATIONS =
      Set.of(
          "$schema",
          "$id",
          "$defs",
          "definitions",
          "$comment",
          "title",
          "description",
          "default",
          "examples",
          "deprecated",
          "readOnly",
          "writeOnly");

  private static final List<String> ALL_TYPES =
      List.of("object", "array", "string", "number", "boolean", "null");

  /** Follows references and unions. One that has demands beside it is left as a keyword. */
  static List<Branch> allOf(JsonNode schema, JsonNode root) {
    return expand(schema, root, "", Collections.newSetFromMap(new IdentityHashMap<>()));
  }

  private static List<Branch> expand(
      JsonNode schema, JsonNode root, String outer, Set<JsonNode> seen) {
    if (schema.equals(BooleanNode.FALSE) || !seen.add(schema)) {
      return List.of();
    }
    String description = Schemas.join(outer, schema.path("description").asText());
    Optional<JsonNode> target = targetOf(schema, root);
    if (target.isPresent()) {
      return expand(target.get(), root, description, seen);
    }
    List<Branch> branches = new ArrayList<>();
    if (demands(schema).equals(List.of("anyOf"))) {
      schema.get("anyOf").forEach(part -> branches.addAll(expand(part, root, description, seen)));
    } else {
      (schema.has("type") ? Schemas.types(schema) : ALL_TYPES)
          .forEach(type -> branches.add(new Branch(type, schema, description)));
      branches.removeIf(branch -> branch.values().filter(List::isEmpty).isPresent());
    }
    return branches;
  }

  /** What a plain reference leads to, or else the schema itself. */
  static JsonNode definitionOf(JsonNode schema, JsonNode root) {
    return targetOf(schema, root).orElse(schema);
  }

  private static Optional<JsonNode> targetOf(JsonNode schema, JsonNode root) {
    return Optional.of(Schemas.resolve(schema.path("$ref").asText(), root))
        .filter(target -> demands(schema).equals(List.of("$ref")) && !target.isMissingNode());
  }

  static List<String> demands(JsonNode schema) {
    return schema.properties().stream()
        .map(Map.Entry::getKey)
        .filter(keyword -> !ANNOTATIONS.contains(keyword))
        .toList();
  }

  static boolean allowsAnything(JsonNode schema) {
    return !schema.equals(BooleanNode.FALSE) && demands(schema).isEmpty();
  }

  /** The type, with integers among the numbers. */
  String family() {
    return type.equals("integer") ? "number" : type;
  }

  /** The values that it lists, if it allows no others. */
  Optional<List<JsonNode>> values() {
    JsonNode only = schema.get("const");
    if (only == null && !schema.has("enum")) {
      return Optional.empty();
    }
    Stream<JsonNode> listed =
        schema.has("enum") ? Json.elements(schema.get("enum")) : Stream.of(only);
    return Optional.of(
        listed
            .filter(
                value -> Schemas.isOfType(value, type) && (only == null || Json.same(only, value)))
            .toList());
  }

  /** The property and the value by which a union tells this object from its others. */
  Optional<Map.Entry<String, JsonNode>> tag() {
    return schema.path("properties").properties().stream()
        .filter(property -> type.equals("object") && property.getValue().has("const"))
        .map(property -> Map.entry(property.getKey(), property.getValue().get("const")))
        .findFirst();
  }

  /** Whether a value of this branch could be meant for the other. */
  boolean resembles(Branch other) {
    return family().equals(other.family())
        && tag()
            .map(
                tag -> {
                  JsonNode theirs = other.schema.path("properties").path(tag.getKey()).get("const");
                  return theirs == null || Json.same(theirs, tag.getValue());
                })
            .orElse(true);
  }

  /** Such as {@code string} or {@code the variant "Air"}. */
  String name() {
    return tag().map(tag -> "the variant " + tag.getValue()).orElse(type);
  }
}
