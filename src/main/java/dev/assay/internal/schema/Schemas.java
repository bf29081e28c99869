package dev.assay.internal.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Writing JSON Schemas, and reading them as JSON. {@link SchemaTree} reads what they mean. */
public final class Schemas {
  private static final List<String> COMBINATORS = List.of("anyOf", "oneOf", "allOf");

  private Schemas() {}

  public static ObjectNode ofType(String type) {
    return Json.object().put("type", type);
  }

  /** A closed object that requires all of the given properties. */
  public static ObjectNode objectOf(ObjectNode properties) {
    ObjectNode schema = ofType("object").set("properties", properties);
    properties.fieldNames().forEachRemaining(schema.putArray("required")::add);
    return schema.put("additionalProperties", false);
  }

  public static ObjectNode unionOf(List<? extends JsonNode> branches) {
    return Json.object().set("anyOf", Json.array().addAll(branches));
  }

  /** What {@link #unionOf} was given; nothing for any other schema. */
  public static List<JsonNode> branchesOf(JsonNode union) {
    return Json.elements(union.path("anyOf")).toList();
  }

  /** Lets the action change each part of a schema as a dialect writes it, the inner ones first. */
  public static void rewrite(JsonNode schema, Consumer<ObjectNode> action) {
    if (schema instanceof ObjectNode part) {
      Stream.of("properties", "$defs", "anyOf")
          .forEach(keyword -> part.path(keyword).forEach(inner -> rewrite(inner, action)));
      Stream.of("items", "additionalProperties")
          .forEach(keyword -> rewrite(part.path(keyword), action));
      action.accept(part);
    }
  }

  /** The schema with null allowed too. It is changed in place where that can be done. */
  public static ObjectNode orNull(ObjectNode schema) {
    List<String> types = types(schema);
    if (types.contains("null")) {
      return schema;
    }
    if (!types.isEmpty()) {
      if (schema.get("enum") instanceof ArrayNode values) {
        values.addNull();
      }
      ArrayNode wider = schema.putArray("type");
      types.forEach(wider::add);
      wider.add("null");
      return schema;
    }
    if (schema.get("anyOf") instanceof ArrayNode branches) {
      branches.add(ofType("null"));
      return schema;
    }
    String description = schema.path("description").asText();
    return describe(unionOf(List.of(schema.without("description"), ofType("null"))), description);
  }

  /** The schema's {@code type}, whether that is one name, a list or absent. */
  public static List<String> types(JsonNode schema) {
    JsonNode type = schema.path("type");
    return type.isTextual() ? List.of(type.textValue()) : strings(type);
  }

  public static List<String> required(JsonNode schema) {
    return strings(schema.path("required"));
  }

  private static List<String> strings(JsonNode array) {
    return Json.elements(array).map(JsonNode::asText).toList();
  }

  /** The JSON Schema name for the type of a value. */
  public static String typeOf(JsonNode value) {
    return switch (value.getNodeType()) {
      case STRING -> "string";
      case NUMBER -> Json.isWhole(value) ? "integer" : "number";
      default -> value.getNodeType().name().toLowerCase(Locale.ROOT);
    };
  }

  /** Whether a value is of the type of that name. */
  public static boolean isOfType(JsonNode value, String type) {
    return type.equals("number") ? value.isNumber() : type.equals(typeOf(value));
  }

  /** What a {@code format} asks for, for a model that is not held to it. */
  public static String formatInWords(String format) {
    return switch (format) {
      case "date" -> "a date as YYYY-MM-DD";
      case "time" -> "a time as hh:mm:ss with Z or an offset";
      case "date-time" -> "a date and time as YYYY-MM-DDThh:mm:ss with Z or an offset";
      case "duration" -> "an ISO 8601 duration, such as PT1H30M";
      case "email" -> "an email address";
      case "uri" -> "an absolute URI";
      case "uuid" -> "a UUID";
      default -> "a valid " + format;
    };
  }

  /** Adds a sentence to the end of the schema's description. */
  public static ObjectNode describe(ObjectNode schema, String sentence) {
    String joined = join(schema.path("description").asText(), sentence);
    return joined.isEmpty() ? schema : schema.put("description", joined);
  }

  /** Puts a sentence before the rest of the schema's description. */
  public static ObjectNode introduce(ObjectNode schema, String sentence) {
    return sentence.isEmpty()
        ? schema
        : schema.put("description", join(sentence, schema.path("description").asText()));
  }

  /** Two parts of a description as one, with a full stop between them. */
  public static String join(String first, String second) {
    if (first.isEmpty() || second.isEmpty()) {
      return first + second;
    }
    return first + (".!?".indexOf(first.charAt(first.length() - 1)) < 0 ? ". " : " ") + second;
  }

  /** What a reference within {@code root} points to; a missing node for any other reference. */
  public static JsonNode resolve(String reference, JsonNode root) {
    if (!isPointer(reference)) {
      return MissingNode.getInstance();
    }
    return root.at(URLDecoder.decode(reference.substring(1).replace("+", "%2B"), UTF_8));
  }

  private static boolean isPointer(String reference) {
    return reference.equals("#") || reference.startsWith("#/");
  }

  /** The schema and every schema that speaks of the same value, through references and branches. */
  public static List<JsonNode> alternatives(JsonNode schema, JsonNode root) {
    List<JsonNode> found = new ArrayList<>();
    Set<JsonNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<JsonNode> pending = new ArrayDeque<>(List.of(schema));
    while (!pending.isEmpty()) {
      JsonNode next = pending.remove();
      if (next.isObject() && seen.add(next)) {
        found.add(next);
        pending.add(resolve(next.path("$ref").asText(), root));
        COMBINATORS.forEach(keyword -> next.path(keyword).forEach(pending::add));
      }
    }
    return found;
  }

  /**
   * The schema of the list that these properties lead to, or a missing node if there is none, or if
   * a union on the way has more than one.
   */
  public static JsonNode listAt(List<String> keys, JsonNode schema, JsonNode root) {
    JsonNode place = schema;
    for (String key : keys) {
      place = only(place, root, part -> part.path("properties").has(key));
      place = place.path("properties").path(key);
    }
    JsonNode list = only(place, root, part -> part.has("items") || types(part).contains("array"));
    boolean isTuple = list.has("prefixItems") || list.path("items").isArray();
    return isTuple ? MissingNode.getInstance() : list;
  }

  private static JsonNode only(JsonNode schema, JsonNode root, Predicate<JsonNode> test) {
    List<JsonNode> found = alternatives(schema, root).stream().filter(test).toList();
    return found.size() == 1 ? found.get(0) : MissingNode.getInstance();
  }

  /** The preferred name, lengthened until the root of the schema has no such property. */
  public static String unusedName(String preferred, JsonNode root) {
    Set<String> taken = SchemaTree.of(root).propertyNames();
    String name = preferred;
    while (taken.contains(name)) {
      name += "_";
    }
    return name;
  }

  /** A root schema that allows the other as well. */
  public static ObjectNode either(ObjectNode root, ObjectNode other) {
    ObjectNode either = Json.object();
    if (root.has("$schema")) {
      either.set("$schema", root.get("$schema"));
    }
    return either.setAll(unionOf(List.of(embeddable(root, "/anyOf/0"), other)));
  }

  /** A copy of a root schema whose references still hold once it is placed at {@code pointer}. */
  public static ObjectNode embeddable(ObjectNode root, String pointer) {
    ObjectNode copy = root.deepCopy().remove(List.of("$schema", "$id", "id"));
    repoint(copy, pointer);
    return copy;
  }

  private static void repoint(JsonNode node, String pointer) {
    if (node instanceof ObjectNode object && isPointer(node.path("$ref").asText())) {
      object.put("$ref", "#" + pointer + node.path("$ref").asText().substring(1));
    }
    node.forEach(child -> repoint(child, pointer));
  }

  /** Whether any part of the schema stands for another. */
  public static boolean hasReferences(JsonNode schema) {
    return schema.findValue("$ref") != null;
  }
}
