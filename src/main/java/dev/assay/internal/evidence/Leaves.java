package dev.assay.internal.evidence;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.support.json.Marks;
import dev.assay.internal.support.json.Schemas;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Walks an answer beside its annotated schema, to find the values that a text could hold. */
public final class Leaves {
  private static final Pattern DATE_AND_TIME = Pattern.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}T.*");

  /** What a value inherits from the field that holds it. */
  private record Field(
      FieldPath path,
      JsonPointer pointer,
      String description,
      boolean optional,
      boolean marked,
      boolean named) {}

  private final JsonNode root;
  private final List<Leaf> leaves = new ArrayList<>();

  private Leaves(JsonNode root) {
    this.root = root;
  }

  /** The leaves in the answer's order. One of the wrong type is left for the binder to report. */
  public static List<Leaf> of(JsonNode answer, JsonNode annotatedSchema) {
    Leaves walk = new Leaves(annotatedSchema);
    walk.visit(
        answer,
        List.of(annotatedSchema),
        new Field(FieldPath.ROOT, JsonPointer.empty(), "", false, false, false));
    return walk.leaves;
  }

  private void visit(JsonNode json, List<JsonNode> schemas, Field field) {
    List<JsonNode> all =
        schemas.stream().flatMap(schema -> Schemas.alternatives(schema, root).stream()).toList();
    List<JsonNode> fitting = all.stream().filter(schema -> fits(json, schema)).toList();
    boolean marked =
        field.marked() || fitting.stream().anyMatch(schema -> schema.has(Marks.GROUNDED));
    boolean named = field.named() || fitting.stream().anyMatch(schema -> schema.has(Marks.NAMED));
    String description =
        fitting.stream()
            .map(schema -> schema.path("description").asText())
            .filter(text -> !text.isEmpty())
            .findFirst()
            .orElse(json.isObject() ? "" : field.description());
    if (json.isObject()) {
      for (Map.Entry<String, JsonNode> property : json.properties()) {
        visitProperty(property.getKey(), property.getValue(), fitting, field, marked);
      }
    } else if (json.isArray()) {
      List<JsonNode> items = present(fitting, schema -> schema.path("items"));
      for (int i = 0; i < json.size(); i++) {
        visit(
            json.get(i),
            items,
            new Field(
                field.path().index(i),
                field.pointer().appendIndex(i),
                description,
                false,
                marked,
                named));
      }
    } else if (json.isNumber() || json.isTextual()) {
      List<JsonNode> typed =
          fitting.stream()
              .filter(schema -> schema.has("type") || schema.has("enum") || schema.has("const"))
              .toList();
      if (!typed.isEmpty() || all.stream().noneMatch(schema -> schema.has("type"))) {
        JsonNode schema = typed.isEmpty() ? Json.object() : typed.get(0);
        boolean classifies = schema.has("enum") && !named;
        kindOf(json, schema)
            .filter(kind -> !classifies || (field.optional() && json.isTextual()))
            .ifPresent(
                kind ->
                    leaves.add(
                        new Leaf(
                            field.path(),
                            field.pointer(),
                            json,
                            kind,
                            schema,
                            description,
                            field.optional(),
                            marked,
                            classifies)));
      }
    }
  }

  private void visitProperty(
      String key, JsonNode value, List<JsonNode> owners, Field owner, boolean marked) {
    List<JsonNode> declared = present(owners, schema -> schema.path("properties").path(key));
    List<JsonNode> schemas =
        declared.isEmpty()
            ? present(owners, schema -> schema.path("additionalProperties"))
            : declared;
    if (schemas.stream().noneMatch(schema -> schema.equals(BooleanNode.FALSE))) {
      boolean optional =
          !declared.isEmpty()
              && owners.stream().noneMatch(schema -> Schemas.required(schema).contains(key));
      FieldPath path = declared.isEmpty() ? owner.path().key(key) : owner.path().property(key);
      visit(
          value,
          schemas,
          new Field(path, owner.pointer().appendProperty(key), "", optional, marked, false));
    }
  }

  private static List<JsonNode> present(List<JsonNode> schemas, UnaryOperator<JsonNode> step) {
    return schemas.stream().map(step).filter(schema -> !schema.isMissingNode()).toList();
  }

  /** By its type and its tag, which is how the branches of a union differ. */
  private static boolean fits(JsonNode json, JsonNode schema) {
    List<String> types = Schemas.types(schema);
    return (types.isEmpty() || types.stream().anyMatch(type -> Schemas.isOfType(json, type)))
        && schema.path("properties").properties().stream()
            .allMatch(
                property ->
                    !property.getValue().has("const")
                        || property
                            .getValue()
                            .get("const")
                            .asText()
                            .equalsIgnoreCase(json.path(property.getKey()).asText()));
  }

  private static Optional<Leaf.Kind> kindOf(JsonNode json, JsonNode schema) {
    String format = schema.path("format").asText();
    if (schema.has("const")
        || schema.has(Marks.REWORDED)
        || format.equals("duration")
        || format.equals("time")) {
      return Optional.empty();
    }
    if (json.isNumber()) {
      return Optional.of(Leaf.Kind.NUMBER);
    }
    if (format.equals("date")) {
      return Optional.of(Leaf.Kind.DATE);
    }
    return Optional.of(
        DATE_AND_TIME.matcher(json.textValue()).matches() ? Leaf.Kind.DATE_TIME : Leaf.Kind.TEXT);
  }
}
