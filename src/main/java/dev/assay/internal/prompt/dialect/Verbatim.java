package dev.assay.internal.prompt.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Mode;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Sends a schema as it was written, in a wrapper if the mode needs another kind of root. */
final class Verbatim {
  private static final List<String> NOT_AT_A_PLAIN_ROOT =
      List.of("anyOf", "oneOf", "allOf", "$ref", "enum", "not");

  private Verbatim() {}

  static WireSchema of(ObjectNode original, Mode mode) {
    ObjectNode schema = original.deepCopy();
    if (mode == Mode.STRICT_SCHEMA) {
      describeNotBlank(schema);
    }
    if (suitsAsRoot(schema, mode)) {
      return new Wire(schema, null, null);
    }
    String wrapper = Wire.wrapperName(schema);
    ObjectNode body = Schemas.embeddable(schema, "/properties/" + wrapper);
    ObjectNode root = schema.retain("$schema");
    return new Wire(root.setAll(Schemas.objectOf(Json.object().set(wrapper, body))), wrapper, null);
  }

  private static boolean suitsAsRoot(ObjectNode schema, Mode mode) {
    return switch (mode) {
      case STRICT_SCHEMA, TOOL_CALL ->
          Schemas.types(schema).equals(List.of("object"))
              && NOT_AT_A_PLAIN_ROOT.stream().noneMatch(schema::has);
      case JSON_MODE -> new Types(schema, Set.of("object")).cover(schema);
      case PROMPTED -> new Types(schema, Set.of("object", "array")).cover(schema);
    };
  }

  /** An engine that matches whole strings would read {@code \S} as one character. */
  private static void describeNotBlank(JsonNode schema) {
    if (schema instanceof ObjectNode object
        && Rule.NOT_BLANK.value().equals(schema.get("pattern"))) {
      Schemas.describe(object.without("pattern"), Rule.NOT_BLANK.inWords());
    }
    Stream.of("properties", "$defs", "anyOf", "allOf")
        .forEach(keyword -> schema.path(keyword).forEach(Verbatim::describeNotBlank));
    Stream.of("items", "additionalProperties", "propertyNames")
        .filter(schema::has)
        .forEach(keyword -> describeNotBlank(schema.path(keyword)));
  }

  /** Finds out whether every value of a schema is of one of some types. */
  private static final class Types {
    private static final int DEEPEST = 100;

    private final JsonNode root;
    private final Set<String> wanted;
    private final IdentityHashMap<JsonNode, Boolean> known = new IdentityHashMap<>();
    private int depth;

    Types(JsonNode root, Set<String> wanted) {
      this.root = root;
      this.wanted = wanted;
    }

    boolean cover(JsonNode schema) {
      if (!schema.isObject() || depth == DEEPEST) {
        return false;
      }
      Boolean earlier = known.putIfAbsent(schema, false);
      if (earlier != null) {
        return earlier;
      }
      depth++;
      boolean covered =
          schema.has("type") ? wanted.containsAll(Schemas.types(schema)) : implied(schema);
      depth--;
      known.put(schema, covered);
      return covered;
    }

    private boolean implied(JsonNode schema) {
      return schema.has("properties")
          || cover(Schemas.resolve(schema.path("$ref").asText(), root))
          || Json.elements(schema.path("allOf")).anyMatch(this::cover)
          || Stream.of("anyOf", "oneOf")
              .filter(schema::has)
              .anyMatch(union -> Json.elements(schema.path(union)).allMatch(this::cover));
    }
  }
}
