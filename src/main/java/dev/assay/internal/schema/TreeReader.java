package dev.assay.internal.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.assay.internal.schema.Content.Notation;
import dev.assay.internal.schema.Content.Property;
import dev.assay.internal.schema.SchemaTree.Branch;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a JSON Schema into a {@link SchemaTree}, each part of it once. */
final class TreeReader {
  private static final Set<String> NO_SCALARS = Set.of("object", "array", "null");

  final JsonNode root;
  final Traits traits;
  private final IdentityHashMap<JsonNode, List<Branch>> known = new IdentityHashMap<>();

  TreeReader(JsonNode root, Traits traits) {
    this.root = root;
    this.traits = traits;
  }

  SchemaTree treeOf(JsonNode schema) {
    return new SchemaTree(
        this,
        schema.equals(BooleanNode.FALSE),
        () ->
            Schemas.alternatives(schema, root).stream().flatMap(part -> branchesOf(part).stream()));
  }

  private synchronized List<Branch> branchesOf(JsonNode schema) {
    return known.computeIfAbsent(schema, this::read);
  }

  /** A schema that allows several kinds of content has a branch for each. */
  private List<Branch> read(JsonNode schema) {
    List<String> types = Schemas.types(schema);
    List<Content> contents = new ArrayList<>();
    if (schema.has("const")) {
      contents.add(new Content.Constant(schema.get("const")));
    }
    if (types.contains("object")
        || hasAny(schema, "properties", "required", "additionalProperties", "patternProperties")) {
      contents.add(fields(schema));
    }
    if (types.contains("array") || hasAny(schema, "items", "uniqueItems")) {
      contents.add(
          new Content.Items(treeOf(schema.path("items")), schema.path("uniqueItems").asBoolean()));
    }
    if (!schema.has("const") && (schema.has("enum") || !NO_SCALARS.containsAll(types))) {
      contents.add(
          new Content.Scalar(notation(schema), Json.elements(schema.path("enum")).toList()));
    }
    String description = schema.path("description").asText();
    return (contents.isEmpty() ? List.of(new Content.Any()) : contents)
        .stream()
            .map(content -> new Branch(types, description, traits.of(schema), content))
            .toList();
  }

  private static boolean hasAny(JsonNode schema, String... keywords) {
    return Stream.of(keywords).anyMatch(schema::has);
  }

  private Content fields(JsonNode schema) {
    Map<String, Property> properties = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : schema.path("properties").properties()) {
      properties.put(entry.getKey(), property(entry.getKey(), entry.getValue()));
    }
    JsonNode others = schema.path("additionalProperties");
    boolean isMap = others.isObject() || others.booleanValue() || schema.has("patternProperties");
    return new Content.Fields(
        properties,
        Schemas.required(schema),
        treeOf(schema.path("propertyNames")),
        treeOf(others),
        isMap,
        schema.has("properties"));
  }

  private Property property(String name, JsonNode schema) {
    JsonNode described =
        schema.has("description") ? schema : Schemas.resolve(schema.path("$ref").asText(), root);
    String tag = schema.has("const") ? schema.get("const").asText() : null;
    return new Property(name, treeOf(schema), described.path("description").asText(), tag);
  }

  private Notation notation(JsonNode schema) {
    return switch (schema.path("format").asText()) {
      case "date" -> Notation.DATE;
      case "duration", "time" -> Notation.REWORDED;
      default -> traits.of(schema).contains(Trait.REWORDED) ? Notation.REWORDED : Notation.PLAIN;
    };
  }
}
