package dev.assay.evaluation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.ToLongBiFunction;
import java.util.stream.IntStream;

/** Pairs the elements of two lists whose order means nothing. */
final class Pairing {
  private record Pair(int label, int answer, long likeness) {}

  private Pairing() {}

  /**
   * The answers, each at the position of the label that it is most like, and any others after them.
   * The most alike are paired first.
   */
  static JsonNode closest(
      JsonNode labels, JsonNode answers, ToLongBiFunction<JsonNode, JsonNode> likeness) {
    List<Pair> pairs = new ArrayList<>();
    for (int i = 0; i < labels.size(); i++) {
      for (int j = 0; j < answers.size(); j++) {
        pairs.add(new Pair(i, j, likeness.applyAsLong(labels.get(i), answers.get(j))));
      }
    }
    pairs.sort(Comparator.comparingLong(Pair::likeness).reversed());

    ArrayNode arranged = Json.array();
    labels.forEach(label -> arranged.addNull());
    BitSet filled = new BitSet();
    BitSet placed = new BitSet();
    for (Pair pair : pairs) {
      if (!filled.get(pair.label()) && !placed.get(pair.answer())) {
        arranged.set(pair.label(), answers.get(pair.answer()));
        filled.set(pair.label());
        placed.set(pair.answer());
      }
    }
    IntStream.range(0, answers.size())
        .filter(j -> !placed.get(j))
        .forEach(j -> arranged.add(answers.get(j)));
    return arranged;
  }

  /**
   * Whether each label can have an answer of its own. Taking the first that agrees is not enough,
   * since under a tolerance another label may need it, so this follows augmenting paths.
   */
  static boolean exists(JsonNode labels, JsonNode answers, BiPredicate<JsonNode, JsonNode> agree) {
    Map<Integer, JsonNode> holders = new HashMap<>();
    return Json.elements(labels)
        .allMatch(label -> seat(label, answers, agree, holders, new BitSet()));
  }

  private static boolean seat(
      JsonNode label,
      JsonNode answers,
      BiPredicate<JsonNode, JsonNode> agree,
      Map<Integer, JsonNode> holders,
      BitSet tried) {
    for (int j = 0; j < answers.size(); j++) {
      if (!holders.containsKey(j) && agree.test(label, answers.get(j))) {
        holders.put(j, label);
        return true;
      }
    }
    for (Map.Entry<Integer, JsonNode> held : List.copyOf(holders.entrySet())) {
      int j = held.getKey();
      if (!tried.get(j) && agree.test(label, answers.get(j))) {
        tried.set(j);
        if (seat(held.getValue(), answers, agree, holders, tried)) {
          holders.put(j, label);
          return true;
        }
      }
    }
    return false;
  }
}
