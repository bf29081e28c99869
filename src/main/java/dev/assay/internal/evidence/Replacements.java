package dev.assay.internal.evidence;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.evidence.texts.Letters;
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

  /** Whether none of the values may be right, in a spelling that could not be read. */
  public static boolean areSlips(
      JsonNode answer, List<Leaf> unfounded, Source source, boolean isHeldUnawares) {
    try {
      return unfounded.stream()
          .allMatch(
              leaf ->
                  Slips.isSlip(
                      leaf,
                      Json.elements(othersOf(leaf, answer)).toList(),
                      source,
                      isHeldUnawares));
    } catch (Letters.Interrupted e) {
      return false;
    }
  }

  /** The question, unless some value has nothing to replace it, or there are too many. */
  public static Optional<ChoiceQuestion> question(
      String name, JsonNode answer, List<Leaf> unfounded, Source source) {
    if (unfounded.isEmpty() || unfounded.size() > MOST_FIELDS) {
      return Optional.empty();
    }
    try {
      return ask(name, answer, unfounded, source);
    } catch (Letters.Interrupted e) {
      // The thread is still interrupted, or its time is up, so the next call is not made.
      return Optional.empty();
    }
  }

  private static Optional<ChoiceQuestion> ask(
      String name, JsonNode answer, List<Leaf> unfounded, Source source) {
    List<ChoiceQuestion.Item> items = new ArrayList<>();
    for (Leaf leaf : unfounded) {
      ObjectNode others = othersOf(leaf, answer);
      List<JsonNode> candidates = Candidates.of(leaf, source);
      if (candidates.isEmpty()) {
        return Optional.empty();
      }
      String description =
          Schemas.join(
              leaf.description(),
              isNested(leaf) && !others.isEmpty() ? "It belongs with " + others : "");
      items.add(new ChoiceQuestion.Item(leaf.path(), description, candidates));
    }
    return Optional.of(new ChoiceQuestion(name, answer, items));
  }

  /**
   * A position in a list means nothing in a new conversation, but the element's other values do.
   */
  private static boolean isNested(Leaf leaf) {
    return !leaf.pointer().matches() && !leaf.pointer().head().matches();
  }

  /** The other scalars of the object that has the leaf. */
  private static ObjectNode othersOf(Leaf leaf, JsonNode answer) {
    ObjectNode others = Json.object();
    JsonPointer owner = leaf.pointer().head();
    if (owner != null) {
      answer.at(owner).properties().stream()
          .filter(
              other ->
                  other.getValue().isValueNode()
                      && !other.getKey().equals(leaf.pointer().last().getMatchingProperty()))
          .forEach(other -> others.set(other.getKey(), other.getValue()));
    }
    return others;
  }
}
