package dev.assay.internal.prompt.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.assay.internal.schema.BoundedMatch;
import dev.assay.internal.schema.SchemaPattern;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Merges what several schemas say of one object's keys. */
final class ObjectReader {
  private static final JsonNode STRING = Schemas.ofType("string");

  private final Normaliser normaliser;
  private final List<JsonNode> parts;

  ObjectReader(Normaliser normaliser, List<JsonNode> parts) {
    this.normaliser = normaliser;
    this.parts = parts;
  }

  Form read(List<Rule> rules) {
    Set<String> names = new LinkedHashSet<>();
    Set<String> required = new LinkedHashSet<>();
    for (JsonNode part : parts) {
      part.path("properties").fieldNames().forEachRemaining(names::add);
      required.addAll(Schemas.required(part));
    }
    boolean declaresNothing = names.isEmpty();
    names.addAll(required);
    Map<String, Form> properties = new LinkedHashMap<>();
    for (String name : names) {
      Form form = normaliser.form(parts.stream().flatMap(part -> schemasOf(name, part)).toList());
      if (!form.isNever()) {
        properties.put(name, form);
      } else if (required.contains(name)) {
        return Form.never();
      }
    }
    Form key = extraKey();
    Form value = key.isNever() ? Form.never() : extraValue();
    boolean extrasMatter =
        !value.isNever()
            && (declaresNothing
                || !(value.bare() instanceof Form.Any)
                || parts.stream().anyMatch(part -> asksForOtherKeys(part, names)));
    return new Form.Fields(properties, required, key, value, extrasMatter, withKeyPatterns(rules));
  }

  private static Stream<JsonNode> schemasOf(String name, JsonNode part) {
    List<JsonNode> schemas = new ArrayList<>();
    if (part.path("properties").has(name)) {
      schemas.add(part.path("properties").path(name));
    }
    for (Map.Entry<String, JsonNode> entry : part.path("patternProperties").properties()) {
      if (matches(entry.getKey(), name)) {
        schemas.add(entry.getValue());
      }
    }
    return schemas.isEmpty() ? Stream.of(part.path("additionalProperties")) : schemas.stream();
  }

  private static boolean matches(String pattern, String name) {
    try {
      return SchemaPattern.of(pattern).isFoundIn(name);
    } catch (BoundedMatch.TooCostly e) {
      throw new DoesNotFit("a pattern in patternProperties is too costly to match");
    }
  }

  private Form extraKey() {
    return normaliser.form(
        Stream.concat(Stream.of(STRING), values("propertyNames").stream()).toList());
  }

  private Form extraValue() {
    List<JsonNode> forEveryKey = new ArrayList<>();
    List<JsonNode> byPattern = new ArrayList<>();
    for (JsonNode part : parts) {
      JsonNode additional = part.path("additionalProperties");
      if (part.path("patternProperties").isEmpty()) {
        forEveryKey.add(additional);
      } else {
        part.path("patternProperties").forEach(byPattern::add);
        if (!additional.isMissingNode()) {
          byPattern.add(additional);
        }
      }
    }
    if (byPattern.isEmpty()) {
      return normaliser.form(forEveryKey);
    }
    return Form.union(
        byPattern.stream()
            .distinct()
            .map(
                one ->
                    normaliser.form(Stream.concat(Stream.of(one), forEveryKey.stream()).toList()))
            .toList());
  }

  private List<Rule> withKeyPatterns(List<Rule> rules) {
    ArrayNode patterns = Json.array();
    values("patternProperties").forEach(map -> map.fieldNames().forEachRemaining(patterns::add));
    return patterns.isEmpty()
        ? rules
        : Normaliser.plus(rules, new Rule("patternProperties", patterns));
  }

  private List<JsonNode> values(String keyword) {
    return parts.stream()
        .filter(part -> part.has(keyword))
        .map(part -> part.path(keyword))
        .toList();
  }

  /** Whether closing the object would rule out keys that the schema speaks of. */
  private static boolean asksForOtherKeys(JsonNode part, Set<String> names) {
    List<JsonNode> conditional = new ArrayList<>(List.of(part.path("then"), part.path("else")));
    for (String keyword : List.of("dependencies", "dependentRequired", "dependentSchemas")) {
      part.path(keyword).properties().stream()
          .filter(entry -> names.contains(entry.getKey()))
          .forEach(entry -> conditional.add(entry.getValue()));
    }
    return !part.path("patternProperties").isEmpty()
        || part.path("unevaluatedProperties").isObject()
        || part.path("minProperties").asInt() > names.size()
        || conditional.stream().anyMatch(schema -> namesOthers(schema, names));
  }

  private static boolean namesOthers(JsonNode condition, Set<String> names) {
    if (condition.isArray()) {
      return Json.elements(condition).anyMatch(name -> !names.contains(name.asText()));
    }
    return Schemas.alternatives(condition, MissingNode.getInstance()).stream()
        .anyMatch(
            schema ->
                schema.has("$ref")
                    || !names.containsAll(Schemas.required(schema))
                    || schema.path("properties").properties().stream()
                        .anyMatch(property -> !names.contains(property.getKey())));
  }
}
