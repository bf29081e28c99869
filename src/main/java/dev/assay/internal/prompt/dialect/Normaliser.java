package dev.assay.internal.prompt.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a schema of any draft as a {@link Form}. */
final class Normaliser {
  private static final List<String> TYPES =
      List.of("object", "array", "string", "integer", "number", "boolean", "null");

  private final JsonNode root;
  private final WalkLimit walkLimit = new WalkLimit();
  private final IdentityHashMap<JsonNode, Integer> ids = new IdentityHashMap<>();
  private final Map<Set<Integer>, Form> finished = new HashMap<>();
  private final Set<Set<Integer>> underWay = new HashSet<>();
  private final Map<Set<Integer>, String> recursive = new HashMap<>();
  private final Map<String, Form> definitions = new LinkedHashMap<>();

  Normaliser(JsonNode root) {
    this.root = root;
  }

  /** The recursive forms met so far, by name. */
  Map<String, Form> definitions() {
    return definitions;
  }

  /** The form of a value that matches all of these parts of the root schema. */
  Form form(List<JsonNode> schemas) {
    return described(Conjunction.of(schemas, root));
  }

  private Form described(Conjunction all) {
    Form form = all.isImpossible() ? Form.never() : walkLimit.descend(() -> shared(all));
    String description = all.description();
    return form.isNever() || description.isEmpty() ? form : new Form.Described(description, form);
  }

  /** Reads each conjunction once. One that is met again inside itself becomes a definition. */
  private Form shared(Conjunction all) {
    Set<Integer> key = new HashSet<>();
    Stream.concat(all.parts().stream(), all.unions().stream())
        .forEach(node -> key.add(ids.computeIfAbsent(node, unused -> ids.size())));
    Form known = finished.get(key);
    if (known != null) {
      return known;
    }
    if (!underWay.add(key)) {
      return new Form.Ref(recursive.computeIfAbsent(key, unused -> unusedName(all.name())));
    }
    Form form = all.unions().isEmpty() ? byType(all.parts()) : byBranch(all);
    underWay.remove(key);
    String name = recursive.get(key);
    if (name != null) {
      definitions.put(name, form);
      form = new Form.Ref(name);
    }
    finished.put(key, form);
    return form;
  }

  private String unusedName(String preferred) {
    return recursive.containsValue(preferred) ? preferred + recursive.size() : preferred;
  }

  private Form byBranch(Conjunction all) {
    return Form.union(
        Json.elements(all.unions().get(0)).map(branch -> described(all.choosing(branch))).toList());
  }

  private Form byType(List<JsonNode> parts) {
    Optional<List<JsonNode>> choices = choices(parts);
    List<String> types = types(parts, choices.isPresent());
    if (choices.isEmpty() && types.contains("integer") && types.contains("number")) {
      if (types.size() == TYPES.size()) {
        return new Form.Any(Rules.ofAnyType(parts));
      }
      types.remove("integer");
    }
    List<Form> forms = new ArrayList<>();
    for (String type : types) {
      Rules.of(type, parts)
          .flatMap(
              rules -> choices.isEmpty() ? Optional.of(rules) : among(choices.get(), type, rules))
          .ifPresent(rules -> forms.add(ofType(type, parts, rules)));
    }
    return Form.union(forms);
  }

  private Form ofType(String type, List<JsonNode> parts, List<Rule> rules) {
    return switch (type) {
      case "object" -> new ObjectReader(this, parts).read(rules);
      case "array" -> array(parts, rules);
      default -> new Form.Scalar(type, rules);
    };
  }

  /** The types that every part allows. Without any, properties or items show what is meant. */
  private static List<String> types(List<JsonNode> parts, boolean hasChoices) {
    List<String> types = new ArrayList<>(TYPES);
    for (JsonNode part : parts) {
      List<String> own = Schemas.types(part);
      if (!own.isEmpty()) {
        types.removeIf(
            type -> !own.contains(type) && !(type.equals("integer") && own.contains("number")));
      }
    }
    List<String> implied = parts.stream().flatMap(Normaliser::impliedTypes).toList();
    if (!hasChoices && !implied.isEmpty() && parts.stream().noneMatch(part -> part.has("type"))) {
      types.retainAll(implied);
    }
    return types;
  }

  private static Stream<String> impliedTypes(JsonNode schema) {
    return Stream.concat(
        Stream.of("properties", "patternProperties", "additionalProperties", "required")
            .filter(schema::has)
            .map(keyword -> "object"),
        Stream.of("items", "prefixItems").filter(schema::has).map(keyword -> "array"));
  }

  /** The values that every {@code enum} and {@code const} allows, if there is any such keyword. */
  private static Optional<List<JsonNode>> choices(List<JsonNode> parts) {
    List<List<JsonNode>> lists = new ArrayList<>();
    for (JsonNode part : parts) {
      if (part.has("enum")) {
        lists.add(Json.elements(part.path("enum")).toList());
      }
      if (part.has("const")) {
        lists.add(List.of(part.path("const")));
      }
    }
    return lists.stream()
        .reduce(
            (a, b) -> a.stream().filter(x -> b.stream().anyMatch(y -> Json.same(x, y))).toList());
  }

  private static Optional<List<Rule>> among(List<JsonNode> choices, String type, List<Rule> rules) {
    List<JsonNode> own =
        choices.stream().filter(value -> Schemas.typeOf(value).equals(type)).distinct().toList();
    if (own.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        type.equals("null") ? rules : plus(rules, new Rule("enum", Json.array().addAll(own))));
  }

  private Form array(List<JsonNode> parts, List<Rule> rules) {
    for (JsonNode part : parts) {
      if (part.has("prefixItems")) {
        return tuple(part.path("prefixItems"), part.path("items"), rules);
      }
      if (part.path("items").isArray()) {
        return tuple(part.path("items"), part.path("additionalItems"), rules);
      }
    }
    return new Form.Items(form(parts.stream().map(part -> part.path("items")).toList()), rules);
  }

  /** No server holds positions reliably, so any of the tuple's items may come anywhere. */
  private Form tuple(JsonNode positions, JsonNode rest, List<Rule> rules) {
    List<Form> items =
        Stream.concat(Json.elements(positions), Stream.of(rest))
            .filter(schema -> !schema.isMissingNode())
            .distinct()
            .map(schema -> form(List.of(schema)))
            .toList();
    return new Form.Items(Form.union(items), plus(rules, new Rule("prefixItems", positions)));
  }

  static List<Rule> plus(List<Rule> rules, Rule rule) {
    return Stream.concat(rules.stream(), Stream.of(rule)).toList();
  }
}
