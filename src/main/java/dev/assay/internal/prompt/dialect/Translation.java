package dev.assay.internal.prompt.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Flaw;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** Carries one value between the original schema's form and a reshaped schema's. */
final class Translation {
  private static final Flaw NOT_PAIRS =
      new Flaw(
          IssueFactory.WRONG_TYPE,
          "expected each item to have a string \"key\", a \"value\" and no more");

  /** A wrong tag outweighs any number of wrong keys. */
  private static final int WRONG_TAG = 1 << 16;

  private final JsonNode root;
  private final Changes changes;
  private final Admission admission;
  private final boolean unfinished;

  Translation(JsonNode root, Changes changes) {
    this(root, changes, false);
  }

  /** For a reply that is still being written, so that what it lacks says nothing. */
  static Translation unfinished(JsonNode root, Changes changes) {
    return new Translation(root, changes, true);
  }

  private Translation(JsonNode root, Changes changes, boolean unfinished) {
    this.unfinished = unfinished;
    this.root = root;
    this.changes = changes;
    this.admission = new Admission(root);
  }

  JsonNode decode(JsonNode reply, JsonNode schema) {
    List<JsonNode> candidates = changes.affect(schema) ? closest(reply, schema) : List.of();
    if (candidates.isEmpty()) {
      return reply;
    }
    JsonNode branch =
        candidates.stream()
            .filter(candidate -> candidates.size() == 1 || admission.admits(reply, candidate))
            .findFirst()
            .orElse(candidates.get(0));
    if (reply.isArray()) {
      return changes.isMap(branch) ? fromPairs(reply, branch) : items(reply, branch, this::decode);
    }
    ObjectNode value = Json.object();
    for (Map.Entry<String, JsonNode> entry : reply.properties()) {
      JsonNode property = schemaOf(entry.getKey(), branch);
      if (!changes.isAbsent(entry.getValue(), property)) {
        value.set(entry.getKey(), decode(entry.getValue(), property));
      }
    }
    return value;
  }

  private JsonNode fromPairs(JsonNode pairs, JsonNode schema) {
    ObjectNode map = Json.object();
    for (JsonNode pair : pairs) {
      if (unfinished && pair.size() < 2) {
        continue;
      }
      if (pair.size() != 2 || !pair.path(Changes.KEY).isTextual() || !pair.has(Changes.VALUE)) {
        return NOT_PAIRS.node();
      }
      String key = pair.path(Changes.KEY).asText();
      Flaw.putOnce(map, key, decode(pair.path(Changes.VALUE), schemaOf(key, schema)));
    }
    return map;
  }

  JsonNode encode(JsonNode value, JsonNode schema) {
    JsonNode reply = value;
    List<JsonNode> candidates = closest(value, schema);
    for (JsonNode branch : candidates) {
      reply = value.isArray() ? items(value, branch, this::encode) : encodeObject(value, branch);
      if (candidates.size() == 1 || admission.admits(reply, branch)) {
        break;
      }
    }
    return reply;
  }

  private JsonNode encodeObject(JsonNode value, JsonNode schema) {
    ObjectNode reply = Json.object();
    List<String> required = Schemas.required(schema);
    for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
      if (value.has(property.getKey()) || required.contains(property.getKey())) {
        reply.putNull(property.getKey());
      }
    }
    for (Map.Entry<String, JsonNode> entry : value.properties()) {
      reply.set(entry.getKey(), encode(entry.getValue(), schemaOf(entry.getKey(), schema)));
    }
    if (!changes.isMap(schema)) {
      return reply;
    }
    ArrayNode pairs = Json.array();
    for (Map.Entry<String, JsonNode> entry : reply.properties()) {
      pairs.addObject().put(Changes.KEY, entry.getKey()).set(Changes.VALUE, entry.getValue());
    }
    return pairs;
  }

  private static JsonNode items(JsonNode array, JsonNode schema, BinaryOperator<JsonNode> step) {
    ArrayNode result = Json.array();
    for (JsonNode item : array) {
      result.add(step.apply(item, schema.path("items")));
    }
    return result;
  }

  private JsonNode schemaOf(String key, JsonNode schema) {
    if (changes.isMap(schema)) {
      return schema.path("items").path("properties").path(Changes.VALUE);
    }
    JsonNode property = schema.path("properties").path(key);
    return property.isMissingNode() ? schema.path("additionalProperties") : property;
  }

  /** The branches that a container looks most like. Nothing else is ever changed. */
  private List<JsonNode> closest(JsonNode value, JsonNode schema) {
    if (!value.isContainerNode()) {
      return List.of();
    }
    List<JsonNode> branches =
        Schemas.alternatives(schema, root).stream()
            .filter(
                branch ->
                    changes.isMap(branch) || Schemas.types(branch).contains(Schemas.typeOf(value)))
            .toList();
    if (branches.size() < 2) {
      return branches;
    }
    TreeMap<Long, List<JsonNode>> byDistance = new TreeMap<>();
    for (JsonNode branch : branches) {
      byDistance.computeIfAbsent(distance(value, branch), unused -> new ArrayList<>()).add(branch);
    }
    return byDistance.firstEntry().getValue();
  }

  private long distance(JsonNode value, JsonNode branch) {
    long distance = 0;
    for (Map.Entry<String, JsonNode> entry : value.properties()) {
      JsonNode property = schemaOf(entry.getKey(), branch);
      JsonNode choices = property.path("enum");
      if (property.equals(BooleanNode.FALSE)) {
        distance++;
      } else if (choices.size() == 1 && !isTag(entry.getValue(), choices.path(0))) {
        distance += WRONG_TAG;
      }
    }
    for (String name : Schemas.required(branch)) {
      if (!unfinished
          && !value.has(name)
          && !admission.admits(NullNode.instance, schemaOf(name, branch))) {
        distance++;
      }
    }
    return distance;
  }

  /** Letter case may yet be forgiven, so it must not lead to the wrong branch. */
  private static boolean isTag(JsonNode value, JsonNode tag) {
    return Json.same(value, tag) || value.asText().equalsIgnoreCase(tag.asText());
  }
}
