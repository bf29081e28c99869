package dev.assay.internal.engine.parts;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import dev.assay.Span;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where in a part each element of its list could have been read. A text may mention an element's
 * values outside its entry too, as in "Rope takes 2 weeks" beside "2 x Rope". The entries are known
 * by their layout: it occurs as often as the list has each element.
 */
final class Sightings {
  /** A model gives these where a text says nothing, so a mention of them proves nothing. */
  private static final Set<JsonNode> IMPLIED = Set.of(IntNode.valueOf(0), IntNode.valueOf(1));

  private static final int WIDEST_MARGIN = 100;

  /** Each field's mark is a character of Unicode's private use area. */
  private static final int FIRST_MARK = 0xE000;

  private static final int MARKS = 6_400;
  private static final Pattern RUN_OF_MARKS = Pattern.compile("(\\p{Co})\\1++");
  private static final Pattern AROUND_MARKS =
      Pattern.compile("(?s)\\P{Co}{0,3}\\p{Co}(.*\\p{Co})?.{0,3}");
  private static final Pattern DIGITS = Pattern.compile("\\p{N}+");
  private static final Pattern LETTERS = Pattern.compile("[\\p{L}\\p{M}]+");

  /** A mention of one value of an element, and the layout of the text around it. */
  record Sighting(Span span, Layout layout) {}

  /**
   * A sentence or line with a mark in place of each of an element's values.
   *
   * @param rough the same with all words alike, and little of what comes before and after
   */
  record Layout(String exact, String rough) {}

  private record Value(String field, JsonNode json) {}

  private final Source part;
  private final NavigableSet<Integer> stretchEnds;
  private final Map<List<Value>, Map<Span, Sighting>> byValues = new HashMap<>();
  private final List<List<Sighting>> byElement = new ArrayList<>();
  private final Map<List<Value>, Long> uses;

  Sightings(Source part, NavigableSet<Integer> stretchEnds, List<JsonNode> elements) {
    this.part = part;
    this.stretchEnds = stretchEnds;
    List<List<Value>> all =
        elements.stream().map(element -> valuesIn(element, "").toList()).toList();
    Map<JsonNode, Long> holders = count(all.stream().flatMap(Sightings::distinctJson));
    // A value that the part has less often than its elements do, such as the currency in a heading,
    // does not say where an element stands.
    ToIntFunction<Value> surplus =
        value -> mentionsOf(value).size() - requireNonNull(holders.get(value.json())).intValue();
    Predicate<Value> telling =
        value -> !IMPLIED.contains(value.json()) && surplus.applyAsInt(value) >= 0;
    Map<String, Long> spelledOut =
        count(all.stream().flatMap(List::stream).filter(telling).map(Value::field));
    // A label that the model worked out may be a word of some other line by chance.
    Comparator<Value> mostTelling =
        Comparator.<Value>comparingInt(value -> mentionsOf(value).size())
            .thenComparingLong(value -> -spelledOut.getOrDefault(value.field(), 0L));
    Map<JsonNode, Integer> taken = new HashMap<>();
    for (List<Value> values : all) {
      byElement.add(
          values.stream()
              .filter(telling)
              .min(mostTelling)
              .map(
                  anchor ->
                      sight(
                          values,
                          anchor,
                          taken.getOrDefault(anchor.json(), 0),
                          surplus.applyAsInt(anchor)))
              .orElse(List.of()));
      distinctJson(values).forEach(json -> taken.merge(json, 1, Integer::sum));
    }
    this.uses = count(all.stream());
  }

  /** In the order of the text. None if the part spells out nothing of the element. */
  List<Sighting> of(int element) {
    return byElement.get(element);
  }

  /** The elements before and after this one need a mention each, which leaves it only these. */
  private List<Sighting> sight(List<Value> values, Value anchor, int taken, int surplus) {
    Map<Span, Sighting> known = byValues.computeIfAbsent(values, unused -> new HashMap<>());
    return mentionsOf(anchor).subList(taken, taken + surplus + 1).stream()
        .map(span -> known.computeIfAbsent(span, at -> new Sighting(at, layoutAround(at, values))))
        .toList();
  }

  private Layout layoutAround(Span anchor, List<Value> values) {
    int from =
        Math.max(requireNonNull(stretchEnds.floor(anchor.start())), anchor.start() - WIDEST_MARGIN);
    int to =
        Math.min(requireNonNull(stretchEnds.ceiling(anchor.end())), anchor.end() + WIDEST_MARGIN);
    char[] text = part.text().substring(from, to).toCharArray();
    for (Value value : values) {
      char mark = (char) (FIRST_MARK + Math.floorMod(value.field().hashCode(), MARKS));
      beside(anchor, mentionsOf(value))
          .filter(span -> span.start() >= from && span.end() <= to)
          .min(
              Comparator.comparingInt(
                  span -> Math.max(span.start() - anchor.end(), anchor.start() - span.end())))
          .ifPresent(span -> Arrays.fill(text, span.start() - from, span.end() - from, mark));
    }
    String exact =
        DIGITS
            .matcher(RUN_OF_MARKS.matcher(new String(text).strip()).replaceAll("$1"))
            .replaceAll("0");
    Matcher rough = AROUND_MARKS.matcher(LETTERS.matcher(exact).replaceAll("a"));
    return new Layout(exact, rough.find() ? rough.group() : "");
  }

  /** The nearest mention on each side. */
  private static Stream<Span> beside(Span anchor, List<Span> mentions) {
    int found = Collections.binarySearch(mentions, anchor, Comparator.comparingInt(Span::start));
    int next = found < 0 ? -found - 1 : found;
    return mentions.subList(Math.max(0, next - 1), Math.min(mentions.size(), next + 1)).stream();
  }

  /**
   * The higher its rank, the likelier it is that a text of a layout is an entry. Both parts count,
   * since the last may be too short to show anything.
   */
  static Map<Layout, Integer> ranks(Sightings one, Sightings other) {
    Map<String, Long> exact = new HashMap<>();
    Map<String, Long> rough = new HashMap<>();
    for (Sightings part : List.of(one, other)) {
      part.addAgreement(Layout::exact, exact);
      part.addAgreement(Layout::rough, rough);
    }
    Map<Layout, Integer> ranks = new HashMap<>();
    Stream.concat(one.byValues.values().stream(), other.byValues.values().stream())
        .flatMap(sightings -> sightings.values().stream().map(Sighting::layout))
        .distinct()
        .sorted(
            Comparator.<Layout>comparingLong(
                    layout ->
                        exact.getOrDefault(layout.exact(), 0L)
                            + rough.getOrDefault(layout.rough(), 0L))
                .thenComparingInt(layout -> -layout.rough().length())
                .thenComparing(Layout::rough)
                .thenComparing(Layout::exact))
        .forEachOrdered(layout -> ranks.put(layout, ranks.size()));
    return ranks;
  }

  /** For each layout, how many elements it accounts for, less the sightings that are left over. */
  private void addAgreement(Function<Layout, String> form, Map<String, Long> scores) {
    byValues.forEach(
        (values, sightings) -> {
          long wanted = uses.getOrDefault(values, 0L);
          count(sightings.values().stream().map(Sighting::layout).map(form))
              .forEach(
                  (layout, seen) ->
                      scores.merge(layout, wanted - Math.abs(seen - wanted), Long::sum));
        });
  }

  private List<Span> mentionsOf(Value value) {
    return part.placesOf(value.json());
  }

  private static <K> Map<K, Long> count(Stream<K> keys) {
    return keys.collect(groupingBy(key -> key, counting()));
  }

  private static Stream<JsonNode> distinctJson(List<Value> values) {
    return values.stream().map(Value::json).distinct();
  }

  private static Stream<Value> valuesIn(JsonNode json, String field) {
    if (json.isNumber() || json.isTextual()) {
      return Stream.of(new Value(field, json.isNumber() ? Json.number(json.decimalValue()) : json));
    }
    return json.isArray()
        ? Json.elements(json).flatMap(element -> valuesIn(element, field))
        : json.properties().stream().flatMap(entry -> valuesIn(entry.getValue(), entry.getKey()));
  }
}
