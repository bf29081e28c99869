package dev.assay.internal.support.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A property that a schema declares, at any depth.
 *
 * @param path such as {@code lines[].quantity}
 * @param depth how many objects enclose it
 * @param variant the tag of the object that has it, if that is one of several; otherwise empty
 */
public record SchemaField(
    String path, int depth, String variant, boolean required, JsonNode schema, String description) {
  /** Every property in the order of declaration. A schema that is used twice is listed once. */
  public static List<SchemaField> allOf(JsonNode root) {
    Walk walk =
        new Walk(root, new ArrayList<>(), Collections.newSetFromMap(new IdentityHashMap<>()));
    walk.visit(root, "", 0);
    return walk.fields;
  }

  private record Walk(JsonNode root, List<SchemaField> fields, Set<JsonNode> seen) {
    void visit(JsonNode schema, String path, int depth) {
      for (JsonNode part : Schemas.alternatives(schema, root)) {
        if (seen.add(part)) {
          String variant =
              Json.elements(part.path("properties"))
                  .map(property -> property.path("const").asText())
                  .findFirst()
                  .orElse("");
          List<String> required = Schemas.required(part);
          for (Map.Entry<String, JsonNode> property : part.path("properties").properties()) {
            String at = path.isEmpty() ? property.getKey() : path + "." + property.getKey();
            fields.add(
                new SchemaField(
                    at,
                    depth + 1,
                    variant,
                    required.contains(property.getKey()),
                    property.getValue(),
                    describe(property.getValue())));
            visit(property.getValue(), at, depth + 1);
          }
          visit(part.path("items"), path + "[]", depth);
          visit(part.path("additionalProperties"), path.isEmpty() ? "*" : path + ".*", depth);
        }
      }
    }

    private String describe(JsonNode schema) {
      JsonNode own = schema.path("description");
      return (own.isTextual()
              ? own
              : Schemas.resolve(schema.path("$ref").asText(), root).path("description"))
          .asText();
    }
  }
}
