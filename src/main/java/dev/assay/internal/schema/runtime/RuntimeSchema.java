package dev.assay.internal.schema.runtime;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.internal.schema.Bound;
import dev.assay.internal.schema.ListElement;
import dev.assay.internal.schema.OutputSchema;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.OptionalLibrary;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Flaw;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Extracts plain maps, lists and scalars that are valid against a JSON Schema. */
public final class RuntimeSchema implements OutputSchema<Object> {
  private static final int LONGEST_NAME = 64;

  /** These are reported further up, though an element may be the cause. */
  private static final Set<String> OF_ANY_ELEMENT = Set.of("items", IssueFactory.TOO_LARGE);

  private final ObjectNode schema;
  private final SchemaTree tree;
  private final Validation validation;

  private RuntimeSchema(SchemaDocument document) {
    this.schema = document.root();
    this.tree = SchemaTree.of(schema);
    this.validation = new Validation(document);
  }

  /**
   * Reads a schema of draft 4 or later. Nothing is ever fetched.
   *
   * @throws IllegalArgumentException if the schema cannot work, naming the keyword and its place
   * @throws IllegalStateException if the validator is not on the class path
   */
  public static OutputSchema<Object> of(String jsonSchema) {
    requireNonNull(jsonSchema, "jsonSchema");
    new OptionalLibrary(
            "com.networknt:json-schema-validator, version 2.0.8 or a later 2.x",
            "requires com.networknt.schema; requires com.ethlo.time;")
        .require("com.networknt.schema.SchemaRegistry", "A JSON Schema as the target needs");
    try {
      return new RuntimeSchema(SchemaDocument.read(jsonSchema));
    } catch (StackOverflowError e) {
      throw SchemaDocument.refusal("$ref", "", "leads through too long a chain of references");
    }
  }

  @Override
  public String name() {
    String title = schema.path("title").asText().replaceAll("[\\p{Cc}\\s]+", " ").strip();
    return title.isEmpty() ? "Schema" : Json.shorten(title, LONGEST_NAME);
  }

  @Override
  public SchemaTree tree() {
    return tree;
  }

  @Override
  public List<String> warnings() {
    return validation.warnings();
  }

  @Override
  public JsonNode write(Object value) {
    return Json.tree(value);
  }

  @Override
  public Bound<Object> bind(JsonNode json, boolean forgiveEnumCase, IssueFactory issues) {
    if (json.isNull()) {
      return new Bound.Invalid<>(
          List.of(issues.expected(FieldPath.ROOT, IssueFactory.WRONG_TYPE, "a value", json)));
    }
    Map<String, String> respelled = new HashMap<>();
    ValueReader reader =
        new ValueReader(schema, check(json, forgiveEnumCase, respelled), respelled, issues);
    Object value = reader.read(json);
    return value != null && reader.issues().isEmpty()
        ? new Bound.Valid<>(value, List.of(), !respelled.isEmpty())
        : new Bound.Invalid<>(reader.issues());
  }

  @Override
  public Optional<Object> bindElement(
      ListElement element, boolean forgiveEnumCase, IssueFactory issues) {
    if (Schemas.listAt(element.keys(), schema, schema).isMissingNode() || isInUnion(element)) {
      return Optional.empty();
    }
    JsonNode alone = element.alone();
    String below = element.pointerWhenAlone() + "/";
    Map<String, String> respelled = new HashMap<>();
    List<Violation> own =
        check(alone, forgiveEnumCase, respelled).stream()
            .filter(
                violation ->
                    (violation.pointer() + "/").startsWith(below)
                        || OF_ANY_ELEMENT.contains(violation.keyword()))
            .toList();
    ValueReader reader = new ValueReader(schema, own, respelled, issues);
    Optional<Object> value =
        Optional.ofNullable(reader.read(alone)).filter(unused -> reader.issues().isEmpty());
    for (String key : element.keys()) {
      value = value.map(object -> ((Map<?, ?>) object).get(key));
    }
    return value.map(list -> ((List<?>) list).get(0));
  }

  /** Which branch applies may depend on what is yet to come. Null is no such branch. */
  private boolean isInUnion(ListElement element) {
    List<JsonNode> way = new ArrayList<>(Schemas.alternatives(schema, schema));
    List<JsonNode> place = List.copyOf(way);
    for (String key : element.keys()) {
      place =
          place.stream()
              .flatMap(
                  part -> Schemas.alternatives(part.path("properties").path(key), schema).stream())
              .toList();
      way.addAll(place);
    }
    return way.stream()
        .flatMap(part -> Stream.of(part.path("anyOf"), part.path("oneOf")))
        .anyMatch(
            union ->
                Json.elements(union)
                        .filter(branch -> !Schemas.types(branch).equals(List.of("null")))
                        .count()
                    > 1);
  }

  private List<Violation> check(
      JsonNode json, boolean forgiveEnumCase, Map<String, String> respelled) {
    List<Violation> violations;
    do {
      // A forgiven tag selects another branch, which may have more to forgive.
      violations = validation.check(comparable(json, "", respelled));
    } while (forgiveEnumCase && respell(violations, respelled));
    return violations;
  }

  private static boolean respell(List<Violation> violations, Map<String, String> respelled) {
    int before = respelled.size();
    for (Violation violation : violations) {
      violation
          .intendedChoice()
          .ifPresent(choice -> respelled.putIfAbsent(violation.pointer(), choice));
    }
    return respelled.size() > before;
  }

  /** A copy for the validator, which knows no flaws, and to which {@code 2} is not {@code 2.0}. */
  static JsonNode comparable(JsonNode json, String pointer, Map<String, String> respelled) {
    if (json.isObject()) {
      ObjectNode copy = Json.object();
      for (Map.Entry<String, JsonNode> entry : json.properties()) {
        String below = Pointers.append(pointer, entry.getKey());
        copy.set(entry.getKey(), comparable(entry.getValue(), below, respelled));
      }
      return copy;
    }
    if (json.isArray()) {
      ArrayNode copy = Json.array();
      json.forEach(item -> copy.add(comparable(item, pointer + "/" + copy.size(), respelled)));
      return copy;
    }
    if (json.isNumber()) {
      return Json.number(json.decimalValue());
    }
    String choice = respelled.get(pointer);
    return choice != null
        ? TextNode.valueOf(choice)
        : Flaw.in(json) != null ? NullNode.instance : json;
  }
}
