package dev.assay.internal.engine.parts;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.assay.Span;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.support.json.Json;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells which elements of a part's list could have been read in the text that it shares. */
final class Overlap {
  /**
   * Stands for an element of which the text spells out nothing. Each takes a sentence, at least.
   */
  private static final JsonNode A_SENTENCE = MissingNode.getInstance();

  private static final Pattern LINE_END = Pattern.compile("\\R");
  private static final Pattern SENTENCE_END = Pattern.compile("\\R|[.!?]\\h|[。！？]");

  /** A model gives these where a text says nothing, so a mention of them proves nothing. */
  private static final Set<JsonNode> IMPLIED = Set.of(IntNode.valueOf(0), IntNode.valueOf(1));

  private final List<Map<JsonNode, Long>> valuesOfElements;
  private final Map<JsonNode, Long> mentionsLeft = new HashMap<>();
  private final Set<JsonNode> nowhereElse = new HashSet<>();

  Overlap(Source shared, Source part, List<JsonNode> elements) {
    this.valuesOfElements = elements.stream().map(element -> count(valuesIn(element))).toList();
    Map<JsonNode, Long> holders =
        count(valuesOfElements.stream().flatMap(values -> values.keySet().stream()));
    count(elements.stream().flatMap(Overlap::valuesIn))
        .forEach(
            (value, uses) -> {
              int mentions = part.placesOf(value).size();
              // A value that the part has less often than its elements do, such as the currency in
              // a heading, does not say where an element stands.
              if (IMPLIED.contains(value) || mentions < uses) {
                return;
              }
              List<Span> inShared = shared.placesOf(value);
              // As when a line has its amount both as the price and as the total.
              boolean linesRepeatIt =
                  mentions >= 2 * uses
                      && uses.equals(holders.get(value))
                      && linesWith(value, part) == uses;
              mentionsLeft.put(value, linesRepeatIt ? linesWith(value, shared) : inShared.size());
              if (inShared.size() == mentions) {
                nowhereElse.add(value);
              }
            });
    boolean oneToALine = stretches(part, LINE_END) == elements.size();
    mentionsLeft.put(A_SENTENCE, stretches(shared, oneToALine ? LINE_END : SENTENCE_END));
  }

  private static long linesWith(JsonNode value, Source source) {
    return source.placesOf(value).stream().map(source::lineAround).distinct().count();
  }

  private static long stretches(Source source, Pattern end) {
    return end.splitAsStream(source.text()).filter(stretch -> !stretch.isBlank()).count();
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
      needed.put(A_SENTENCE, 1L);
    }
    int wanted = needed.size();
    needed
        .entrySet()
        .removeIf(need -> mentionsLeft.getOrDefault(need.getKey(), 0L) < need.getValue());
    // A label that the model worked out may be a word of some other line by chance. It does not
    // outweigh a value that the overlap alone has.
    boolean isPinned =
        2 * needed.size() >= wanted && needed.keySet().stream().anyMatch(nowhereElse::contains);
    if (needed.size() < wanted && !isPinned) {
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
