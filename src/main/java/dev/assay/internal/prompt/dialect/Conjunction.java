package dev.assay.internal.prompt.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Schemas that all hold for one value, with their references and {@code allOf} followed. */
final class Conjunction {
  private static final List<String> STRUCTURE =
      List.of(
          "type",
          "enum",
          "const",
          "properties",
          "required",
          "additionalProperties",
          "patternProperties",
          "propertyNames",
          "unevaluatedProperties",
          "items",
          "prefixItems");
  private static final Pattern OLD_DRAFT = Pattern.compile("draft-0[467]/");

  private final JsonNode root;
  private final Set<JsonNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<JsonNode> parts = new ArrayList<>();
  private final List<JsonNode> unions = new ArrayList<>();
  private final Set<String> sentences = new LinkedHashSet<>();
  private String reference = "#";
  private boolean impossible;

  private Conjunction(JsonNode root) {
    this.root = root;
  }

  static Conjunction of(List<JsonNode> schemas, JsonNode root) {
    Conjunction all = new Conjunction(root);
    all.add(schemas);
    return all;
  }

  /** This conjunction with its first union settled on one branch. It has that one's description. */
  Conjunction choosing(JsonNode branch) {
    Conjunction chosen = new Conjunction(root);
    chosen.seen.addAll(seen);
    chosen.parts.addAll(parts);
    chosen.unions.addAll(unions.subList(1, unions.size()));
    chosen.add(List.of(branch));
    return chosen;
  }

  private void add(List<JsonNode> schemas) {
    boolean refHidesSiblings = OLD_DRAFT.matcher(root.path("$schema").asText()).find();
    Deque<JsonNode> pending = new ArrayDeque<>(schemas);
    while (!pending.isEmpty()) {
      JsonNode schema = pending.remove();
      impossible |= schema.equals(BooleanNode.FALSE);
      if (!schema.isObject() || !seen.add(schema)) {
        continue;
      }
      annotate(schema);
      if (schema.has("$ref")) {
        reference = schema.path("$ref").asText();
        pending.addFirst(Schemas.resolve(reference, root));
        if (refHidesSiblings) {
          continue;
        }
      }
      impossible |= schema.path("not").equals(Json.object()) || schema.path("not").booleanValue();
      if (STRUCTURE.stream().anyMatch(schema::has)
          || Rules.KEYWORDS.stream().anyMatch(schema::has)) {
        parts.add(schema);
      }
      schema.path("allOf").forEach(pending::add);
      Stream.of("anyOf", "oneOf").filter(schema::has).map(schema::path).forEach(unions::add);
    }
  }

  private void annotate(JsonNode schema) {
    sentences.add(schema.path(schema.has("description") ? "description" : "title").asText());
    Stream.of("default", "examples")
        .filter(schema::hasNonNull)
        .forEach(keyword -> sentences.add(new Rule(keyword, schema.path(keyword)).inWords()));
  }

  /** The schemas that say something of the value themselves. */
  List<JsonNode> parts() {
    return parts;
  }

  /** The lists of branches that are still to be chosen from. */
  List<JsonNode> unions() {
    return unions;
  }

  boolean isImpossible() {
    return impossible;
  }

  String description() {
    ObjectNode joined = Json.object();
    sentences.forEach(sentence -> Schemas.describe(joined, sentence));
    return joined.path("description").asText();
  }

  /** A name for what was referred to, in the letters that every server takes. */
  String name() {
    String name = reference.substring(reference.lastIndexOf('/') + 1).replaceAll("[^A-Za-z]", "");
    // Grammars name their own rules in lower case.
    return name.isEmpty() ? "Root" : Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }
}
