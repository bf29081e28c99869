package dev.assay.internal.parts;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.json.Json;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells which elements of a part's list could have been read in the text that it shares. */
final class Overlap {
  /** Stands for an element of which the text spells out nothing. Each takes up a line, at least. */
  private static final JsonNode A_LINE = MissingNode.getInstance();

  /** A model gives these where a text says nothing, so a mention of them proves nothing. */
  private static final Set<JsonNode> IMPLIED = Set.of(IntNode.valueOf(0), IntNode.valueOf(1));

  private final List<Map<JsonNode, Long>> valuesOfElements;
  private final Map<JsonNode, Long> mentionsLeft = new HashMap<>();

  Overlap(Source shared, Source part, List<JsonNode> elements) {
    this.valuesOfElements = elements.stream().map(element -> count(valuesIn(element))).toList();
    // A value that the part has less often than its elements do, such as the currency in a
    // heading, does not say where an element stands.
    count(elements.stream().flatMap(Overlap::valuesIn))
        .forEach(
            (value, uses) -> {
              if (!IMPLIED.contains(value) && part.placesOf(value).size() >= uses) {
                mentionsLeft.put(value, (long) shared.placesOf(value).size());
              }
            });
    mentionsLeft.put(A_LINE, shared.text().lines().filter(line -> !line.isBlank()).count());
  }

  BitSet heldAtStart() {
    return held(IntStream.range(0, valuesOfElements.size()));
  }

  BitSet heldAtEnd() {
    return held(IntStream.iterate(valuesOfElements.size() - 1, i -> i >= 0, i -> i - 1));
  }

  /** The elements nearest to the edge have the first claim on each mention. */
  private BitSet held(IntStream fromEdge) {
    BitSet held = new BitSet();
    fromEdge.forEachOrdered(index -> held.set(index, claim(valuesOfElements.get(index))));
    return held;
  }

  private boolean claim(Map<JsonNode, Long> values) {
    Map<JsonNode, Long> needed = new HashMap<>(values);
    needed.keySet().retainAll(mentionsLeft.keySet());
    if (needed.isEmpty()) {
      needed.put(A_LINE, 1L);
    }
    if (needed.entrySet().stream()
        .anyMatch(need -> mentionsLeft.getOrDefault(need.getKey(), 0L) < need.getValue())) {
      return false;
    }
    needed.forEach((value, count) -> mentionsLeft.merge(value, -count, Long::sum));
    return true;
  }

  private static Map<JsonNode, Long> count(Stream<JsonNode> values) {
    return values.collect(groupingBy(value -> value, counting()));
  }

  private static Stream<JsonNode> valuesIn(JsonNode json) {
    if (json.isNumber()) {
      return Stream.of(Json.number(json.decimalValue()));
    }
    return json.isTextual() ? Stream.of(json) : Json.elements(json).flatMap(Overlap::valuesIn);
  }
}
