package dev.assay.internal.evidence;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.Span;
import java.math.BigDecimal;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A text, and the texts, numbers and dates that it holds. Each index is built on first use; not
 * thread-safe.
 */
public final class Source {
  private static final int MOST_SPANS = 5;
  private static final int MOST_CANDIDATES = 60;

  private final String text;
  private final SpanFactory spans;
  private final Map<List<Object>, List<Span>> known = new HashMap<>();
  private int @Nullable [] lineEnds;
  private @Nullable Letters letters;
  private @Nullable Map<BigDecimal, List<Mention<BigDecimal>>> numbers;
  private @Nullable Map<LocalDate, List<Mention<LocalDate>>> dates;

  public Source(String text, SpanFactory spans) {
    this.text = text;
    this.spans = spans;
  }

  public String text() {
    return text;
  }

  public Span span(int start, int end) {
    return spans.span(text, start, end);
  }

  /** A source of its own for a stretch of this one. */
  public Source from(int start) {
    return new Source(text.substring(start), spans);
  }

  /** Every place that holds the value, in order. */
  public List<Span> placesOf(Leaf leaf) {
    return placesOf(leaf.value(), leaf.kind());
  }

  /** Every place that holds a value whose schema is not at hand. Only scalars have places. */
  public List<Span> placesOf(JsonNode value) {
    if (value.isTextual()) {
      return placesOf(value, dayOf(value).isPresent() ? Leaf.Kind.DATE : Leaf.Kind.TEXT);
    }
    return value.isNumber() ? placesOf(value, Leaf.Kind.NUMBER) : List.of();
  }

  private List<Span> placesOf(JsonNode value, Leaf.Kind kind) {
    return known.computeIfAbsent(List.of(kind, value), unused -> search(value, kind));
  }

  /** The line, or the lines, on which a place lies. */
  public Span lineAround(Span place) {
    if (lineEnds == null) {
      lineEnds = IntStream.range(0, text.length()).filter(i -> text.charAt(i) == '\n').toArray();
    }
    int[] ends = lineEnds;
    int first = Search.first(ends.length, i -> ends[i] >= place.start());
    int last = Search.first(ends.length, i -> ends[i] >= place.end());
    return span(
        first == 0 ? 0 : ends[first - 1] + 1, last == ends.length ? text.length() : ends[last]);
  }

  private List<Span> search(JsonNode value, Leaf.Kind kind) {
    return switch (kind) {
      case TEXT -> placesOfText(value.asText());
      case NUMBER -> places(numbers().get(value.decimalValue().stripTrailingZeros()));
      case DATE, DATE_TIME -> dayOf(value).map(day -> places(dates().get(day))).orElse(List.of());
    };
  }

  private List<Span> placesOfText(String value) {
    String wanted = new Letters(value).folded();
    if (!wanted.isEmpty()) {
      return letters().find(wanted, this);
    }
    if (value.isBlank()) {
      return List.of();
    }
    return Pattern.compile(value.strip(), Pattern.LITERAL)
        .matcher(text)
        .results()
        .map(sign -> span(sign.start(), sign.end()))
        .toList();
  }

  private static List<Span> places(@Nullable List<? extends Mention<?>> mentions) {
    return mentions == null ? List.of() : mentions.stream().map(Mention::place).toList();
  }

  private static Optional<LocalDate> dayOf(JsonNode value) {
    try {
      return Optional.of(
          LocalDate.from(
              DateTimeFormatter.ISO_LOCAL_DATE.parse(value.asText(), new ParsePosition(0))));
    } catch (DateTimeException noSuchDay) {
      return Optional.empty();
    }
  }

  /** What the text does hold that could stand in place of a value that it does not. */
  public List<JsonNode> candidatesFor(Leaf leaf) {
    String rejected = leaf.value().asText();
    Stream<JsonNode> candidates =
        switch (leaf.kind()) {
          case TEXT ->
              Likeness.closest(this, letters(), new Letters(rejected).folded(), MOST_SPANS).stream()
                  .map(place -> TextNode.valueOf(oneLine(place)));
          case NUMBER ->
              numbers().values().stream()
                  .<JsonNode>map(mentions -> DecimalNode.valueOf(mentions.get(0).value()))
                  .filter(leaf::couldBe);
          case DATE -> dates().keySet().stream().map(day -> TextNode.valueOf(day.toString()));
          case DATE_TIME ->
              dates().keySet().stream()
                  .map(day -> TextNode.valueOf(day + rejected.substring(rejected.indexOf('T'))));
        };
    List<JsonNode> all = candidates.distinct().toList();
    // A long text holds more numbers than a schema can list, so those most like the rejected one
    // stay.
    Set<JsonNode> kept =
        all.stream()
            .sorted(Comparator.comparingInt(candidate -> -sharedEnds(candidate.asText(), rejected)))
            .limit(MOST_CANDIDATES)
            .collect(toSet());
    return all.stream().filter(kept::contains).toList();
  }

  /** How many characters two texts have in common at their starts and at their ends. */
  private static int sharedEnds(String a, String b) {
    int shortest = Math.min(a.length(), b.length());
    long start = IntStream.range(0, shortest).takeWhile(i -> a.charAt(i) == b.charAt(i)).count();
    long end =
        IntStream.rangeClosed(1, shortest)
            .takeWhile(i -> a.charAt(a.length() - i) == b.charAt(b.length() - i))
            .count();
    return (int) (start + end);
  }

  private String oneLine(Span place) {
    return place.text().replaceAll("[\\s\\h]+", " ");
  }

  private Letters letters() {
    if (letters == null) {
      letters = new Letters(text);
    }
    return letters;
  }

  private Map<BigDecimal, List<Mention<BigDecimal>>> numbers() {
    if (numbers == null) {
      numbers =
          Numbers.in(this).stream()
              .collect(
                  groupingBy(
                      mention -> mention.value().stripTrailingZeros(),
                      LinkedHashMap::new,
                      Collectors.toList()));
    }
    return numbers;
  }

  private Map<LocalDate, List<Mention<LocalDate>>> dates() {
    if (dates == null) {
      dates =
          Dates.in(this).stream()
              .collect(groupingBy(Mention::value, LinkedHashMap::new, Collectors.toList()));
    }
    return dates;
  }
}
