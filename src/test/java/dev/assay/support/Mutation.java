package dev.assay.support;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.FieldPath;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A document that differs from another in one place, and may or may not still be valid.
 *
 * @param path the place, as an issue would name it
 */
public record Mutation(String path, String what, JsonNode document) {
  private static final JsonNode STRANGERS =
      Results.tree(
          Results.json(
              "[null, true, false, 0, -1, 1, 6, 2.0, 2.5, 0.5, 21, 100, 300, 40000, '', ' ', '5',"
                  + " 'x', 'true', 'abcdefghi', '2026-02-30', '04/03/2026', [], [1], ['x'], {},"
                  + " {'x': 1}]"));

  /**
   * Every replacement of a value, every removal or addition of a key, and every repeated element.
   */
  public static List<Mutation> allOf(JsonNode document) {
    List<Mutation> mutations = new ArrayList<>();
    collect(document, JsonPointer.empty(), FieldPath.ROOT, mutations);
    return mutations;
  }

  private static void collect(JsonNode root, JsonPointer at, FieldPath path, List<Mutation> out) {
    JsonNode node = root.at(at);
    if (node.isObject()) {
      out.add(
          edit(
              root,
              at,
              path.key("stray"),
              "added",
              object -> ((ObjectNode) object).put("stray", 1)));
      for (var property : node.properties()) {
        String key = property.getKey();
        out.add(
            edit(root, at, path.key(key), "removed", object -> ((ObjectNode) object).remove(key)));
        STRANGERS.forEach(
            value ->
                out.add(
                    edit(
                        root,
                        at,
                        path.key(key),
                        "set to " + value,
                        object -> ((ObjectNode) object).set(key, value))));
        collect(root, at.appendProperty(key), path.key(key), out);
      }
    } else if (node.isArray() && !node.isEmpty()) {
      out.add(edit(root, at, path, "repeated", array -> ((ArrayNode) array).add(array.get(0))));
      STRANGERS.forEach(
          value ->
              out.add(
                  edit(
                      root,
                      at,
                      path.index(0),
                      "set to " + value,
                      array -> ((ArrayNode) array).set(0, value))));
      collect(root, at.appendIndex(0), path.index(0), out);
    }
  }

  private static Mutation edit(
      JsonNode root, JsonPointer at, FieldPath path, String what, Consumer<JsonNode> change) {
    JsonNode copy = root.deepCopy();
    change.accept(copy.at(at));
    return new Mutation(path.toString(), what, copy);
  }

  @Override
  public String toString() {
    return path + " " + what + " in " + document;
  }
}
