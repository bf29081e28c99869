package dev.assay.internal.evidence;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Choices;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.support.json.Schemas;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A second question about an answer: for each value that the source does not hold, which of those
 * that it does hold is right. A small model that is asked again in words repeats itself.
 */
public final class Narrowing {
  private static final int MOST_FIELDS = 15;

  private final JsonNode answer;
  private final Map<String, Leaf> leaves = new LinkedHashMap<>();
  private final ObjectNode properties = Json.object();

  private Narrowing(JsonNode answer) {
    this.answer = answer;
  }

  /** The question, unless the source has nothing to offer for some value, or there are too many. */
  public static Optional<Narrowing> of(JsonNode answer, List<Leaf> unfounded, Source source) {
    Narrowing narrowing = new Narrowing(answer);
    boolean possible =
        !unfounded.isEmpty()
            && unfounded.size() <= MOST_FIELDS
            && unfounded.stream().allMatch(leaf -> narrowing.ask(leaf, source));
    return possible ? Optional.of(narrowing) : Optional.empty();
  }

  private boolean ask(Leaf leaf, Source source) {
    List<JsonNode> candidates =
        leaf.schema().has("enum") ? choicesNamedIn(source, leaf) : source.candidatesFor(leaf);
    String key = leaf.pointer().matches() ? "value" : leaf.path().toString();
    ObjectNode field = new Choices(candidates).orNull().schema();
    properties.set(
        key, Schemas.describe(field, Schemas.join(leaf.description(), neighbours(leaf))));
    leaves.put(key, leaf);
    return !candidates.isEmpty();
  }

  private static List<JsonNode> choicesNamedIn(Source source, Leaf leaf) {
    return Json.elements(leaf.schema().get("enum"))
        .filter(choice -> !choice.isNull() && !source.placesOf(leaf.withValue(choice)).isEmpty())
        .toList();
  }

  /**
   * A position in a list means nothing in a new conversation, but the element's other values do.
   */
  private String neighbours(Leaf leaf) {
    JsonPointer owner = leaf.pointer().head();
    if (owner == null || owner.matches() || !(answer.at(owner) instanceof ObjectNode object)) {
      return "";
    }
    ObjectNode others = Json.object();
    object.properties().stream()
        .filter(
            other ->
                other.getValue().isValueNode()
                    && !other.getKey().equals(leaf.pointer().last().getMatchingProperty()))
        .forEach(other -> others.set(other.getKey(), other.getValue()));
    return others.isEmpty() ? "" : "It belongs with " + others;
  }

  /** The schema of the question. Each field may be null, which says that no candidate fits. */
  public ObjectNode schema() {
    return Schemas.objectOf(properties);
  }

  /**
   * The earlier answer, with each value for which the reply chose one of the candidates replaced.
   */
  public JsonNode apply(JsonNode reply) {
    ArrayNode holder = Json.array().add(answer.<JsonNode>deepCopy());
    leaves.forEach(
        (key, leaf) -> {
          Choices candidates =
              new Choices(Json.elements(properties.path(key).path("enum")).toList());
          int chosen = candidates.indexOf(reply.path(key));
          if (reply.hasNonNull(key) && chosen >= 0) {
            set(
                holder,
                JsonPointer.compile("/0").append(leaf.pointer()),
                candidates.values().get(chosen));
          }
        });
    return holder.get(0);
  }

  private static void set(JsonNode root, JsonPointer pointer, JsonNode value) {
    JsonNode owner = root.at(pointer.head());
    if (owner instanceof ArrayNode array) {
      array.set(pointer.last().getMatchingIndex(), value);
    } else {
      ((ObjectNode) owner).set(pointer.last().getMatchingProperty(), value);
    }
  }
}
