package dev.assay.internal.evidence;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.ChoiceQuestion;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a source does hold, offered in place of the values that it does not. A small model that is
 * asked again in words repeats itself.
 */
public final class Replacements {
  private static final int MOST_FIELDS = 15;

  private Replacements() {}

  /** The question, unless the source has nothing to offer for some value, or there are too many. */
  public static Optional<ChoiceQuestion> question(
      String name, JsonNode answer, List<Leaf> unfounded, Source source) {
    if (unfounded.isEmpty() || unfounded.size() > MOST_FIELDS) {
      return Optional.empty();
    }
    List<ChoiceQuestion.Item> items = new ArrayList<>();
    for (Leaf leaf : unfounded) {
      List<JsonNode> candidates =
          leaf.choices().isEmpty() ? source.candidatesFor(leaf) : choicesNamedIn(source, leaf);
      if (candidates.isEmpty()) {
        return Optional.empty();
      }
      String description = Schemas.join(leaf.description(), neighbours(leaf, answer));
      items.add(new ChoiceQuestion.Item(leaf.path(), description, candidates));
    }
    return Optional.of(new ChoiceQuestion(name, answer, items));
  }

  private static List<JsonNode> choicesNamedIn(Source source, Leaf leaf) {
    return leaf.choices().stream()
        .filter(choice -> !choice.isNull() && !source.placesOf(leaf.withValue(choice)).isEmpty())
        .toList();
  }

  /**
   * A position in a list means nothing in a new conversation, but the element's other values do.
   */
  private static String neighbours(Leaf leaf, JsonNode answer) {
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
}
