package dev.assay.internal.schema.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rewrites references by id or anchor as pointers, and refuses those that cannot be followed. */
final class References {
  private static final Set<String> MAPS_OF_SCHEMAS =
      Set.of(
          "properties",
          "patternProperties",
          "$defs",
          "definitions",
          "dependencies",
          "dependentSchemas");

  /** Keywords whose schemas judge the very value that their parent does. */
  private static final Set<String> IN_PLACE =
      Set.of(
          "allOf",
          "anyOf",
          "oneOf",
          "not",
          "if",
          "then",
          "else",
          "dependencies",
          "dependentSchemas");

  private static final Set<String> BELOW =
      Set.of(
          "items",
          "prefixItems",
          "additionalItems",
          "unevaluatedItems",
          "contains",
          "additionalProperties",
          "unevaluatedProperties",
          "propertyNames");

  /** What relative ids are resolved against. It names nothing, and is never opened. */
  private static final String NO_ADDRESS = "schema:/";

  private record Use(String pointer, ObjectNode schema, String base) {}

  private final ObjectNode root;
  private final String idKeyword;
  private final Map<String, ObjectNode> schemas = new LinkedHashMap<>();
  private final Map<String, String> pointersByAddress = new HashMap<>(Map.of(NO_ADDRESS, ""));
  private final Deque<Use> unresolved = new ArrayDeque<>();
  private final Map<String, List<String>> sameValue = new HashMap<>();

  References(ObjectNode root, Draft draft) {
    this.root = root;
    this.idKeyword = draft == Draft.DRAFT_4 ? "id" : "$id";
  }

  /** Changes the root in place, and gives every schema in it by pointer. */
  Map<String, ObjectNode> localise() {
    visit(root, "", NO_ADDRESS);
    while (!unresolved.isEmpty()) {
      resolve(unresolved.remove());
    }
    Set<String> cleared = new HashSet<>();
    schemas.keySet().forEach(pointer -> refuseLoops(pointer, new HashSet<>(), cleared));
    return schemas;
  }

  /**
   * The references that an {@code unevaluated…} keyword looks through, and whose outcome is thus
   * more than their errors.
   */
  Set<JsonNode> watched() {
    Deque<String> pending = new ArrayDeque<>();
    schemas.forEach(
        (pointer, schema) -> {
          if (schema.has("unevaluatedProperties") || schema.has("unevaluatedItems")) {
            pending.add(pointer);
          }
        });
    Set<String> reached = new HashSet<>(pending);
    while (!pending.isEmpty()) {
      sameValue.getOrDefault(pending.remove(), List.of()).stream()
          .filter(reached::add)
          .forEach(pending::add);
    }
    return reached.stream()
        .map(pointer -> root.at(pointer).path("$ref"))
        .collect(Collectors.toUnmodifiableSet());
  }

  private void visit(JsonNode node, String pointer, String outerBase) {
    if (!(node instanceof ObjectNode schema) || schemas.putIfAbsent(pointer, schema) != null) {
      return;
    }
    String base = register(schema, pointer, outerBase);
    if (schema.has("$ref")) {
      unresolved.add(new Use(pointer, schema, base));
    }
    for (Map.Entry<String, JsonNode> entry : schema.properties()) {
      String keyword = entry.getKey();
      subschemas(keyword, entry.getValue(), Pointers.append(pointer, keyword))
          .forEach(
              (below, child) -> {
                visit(child, below, base);
                if (IN_PLACE.contains(keyword)) {
                  link(pointer, below);
                }
              });
    }
  }

  private static Map<String, JsonNode> subschemas(String keyword, JsonNode value, String pointer) {
    Map<String, JsonNode> found = new LinkedHashMap<>();
    if (MAPS_OF_SCHEMAS.contains(keyword)) {
      value
          .properties()
          .forEach(entry -> found.put(Pointers.append(pointer, entry.getKey()), entry.getValue()));
    } else if (IN_PLACE.contains(keyword) || BELOW.contains(keyword)) {
      if (value.isArray()) {
        value.forEach(item -> found.put(pointer + "/" + found.size(), item));
      } else {
        found.put(pointer, value);
      }
    }
    return found;
  }

  /** Notes the names by which a schema can be referred to, and gives its base address. */
  private String register(ObjectNode schema, String pointer, String outerBase) {
    String id = schema.path(idKeyword).asText();
    String base = address(id, outerBase);
    pointersByAddress.putIfAbsent(base, pointer);
    Stream.of(fragment(id), schema.path("$anchor").asText(), schema.path("$dynamicAnchor").asText())
        .filter(anchor -> !anchor.isEmpty())
        .forEach(anchor -> pointersByAddress.putIfAbsent(base + "#" + anchor, pointer));
    if (!pointer.isEmpty()) {
      // An inner id would change what the pointers beneath it mean.
      schema.remove(List.of("$id", "id"));
    }
    return base;
  }

  private void resolve(Use use) {
    JsonNode written = use.schema().path("$ref");
    String address = address(written.asText(), use.base());
    String document = pointersByAddress.get(address);
    if (document == null) {
      throw SchemaDocument.refusal(
          "$ref",
          use.pointer(),
          "points to "
              + written
              + ", outside the schema. Nothing is fetched; copy it into \"$defs\"");
    }
    String fragment = fragment(written.asText());
    String target =
        fragment.isEmpty() || fragment.startsWith("/")
            ? document + decode(fragment)
            : pointersByAddress.get(address + "#" + fragment);
    if (!written.isTextual()
        || target == null
        || !(root.at(target).isObject() || root.at(target).isBoolean())) {
      throw SchemaDocument.refusal(
          "$ref", use.pointer(), "points to " + written + ", where there is no schema");
    }
    use.schema().put("$ref", "#" + target.replace("%", "%25").replace("+", "%2B"));
    link(use.pointer(), target);
    visit(root.at(target), target, address);
  }

  private static String address(String reference, String base) {
    String address = reference.split("#", 2)[0];
    try {
      return address.isEmpty() ? base : new URI(base).resolve(new URI(address)).toString();
    } catch (URISyntaxException e) {
      // Ids are often plain labels, which still serve as names.
      return address;
    }
  }

  private static String fragment(String reference) {
    return reference.contains("#") ? reference.substring(reference.indexOf('#') + 1) : "";
  }

  private static String decode(String fragment) {
    return URLDecoder.decode(
        fragment.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }

  private void link(String from, String to) {
    sameValue.computeIfAbsent(from, unused -> new ArrayList<>()).add(to);
  }

  private void refuseLoops(String pointer, Set<String> path, Set<String> cleared) {
    if (cleared.contains(pointer)) {
      return;
    }
    path.add(pointer);
    for (String next : sameValue.getOrDefault(pointer, List.of())) {
      if (path.contains(next)) {
        throw SchemaDocument.refusal(
            "$ref", pointer, "is part of a loop that passes through no property or item");
      }
      refuseLoops(next, path, cleared);
    }
    path.remove(pointer);
    cleared.add(pointer);
  }
}
