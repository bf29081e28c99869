package dev.assay.internal.evidence;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.internal.evidence.dates.DateReader.Depth;
import dev.assay.internal.evidence.texts.Letters;
import dev.assay.internal.evidence.texts.Likeness;
import dev.assay.internal.evidence.texts.Readings;
import java.time.LocalDate;
import java.time.temporal.TemporalAccessor;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a text does hold that could stand in place of a value that it does not. */
final class Candidates {
  private static final int MOST_SPANS = 5;
  private static final int MOST_CANDIDATES = 60;
  private static final int FEWEST_LINES = 3;
  private static final int MOST_LINES = 40;
  private static final int LONGEST_LINE = 100;

  private Candidates() {}

  static List<JsonNode> of(Leaf leaf, Source source) {
    if (!leaf.choices().isEmpty()) {
      return leaf.choices().stream()
          .filter(choice -> !choice.isNull() && source.holds(leaf.withValue(choice)))
          .toList();
    }
    String rejected = leaf.value().asText();
    Stream<JsonNode> candidates =
        switch (leaf.kind()) {
          case TEXT ->
              (leaf.repeatsDescription() ? lines(source) : spans(rejected, source))
                  .filter(span -> source.holds(leaf.withValue(span)));
          case NUMBER ->
              source.numbers().values().stream()
                  .<JsonNode>map(DecimalNode::valueOf)
                  .filter(leaf::couldBe);
          case DATE -> days(source).map(day -> TextNode.valueOf(day.toString()));
          case DATE_TIME ->
              days(source)
                  .map(day -> TextNode.valueOf(day + rejected.substring(rejected.indexOf('T'))));
          case PARTIAL_DATE, CURRENCY -> Stream.empty();
        };
    List<JsonNode> all = candidates.distinct().toList();
    // A long text holds more numbers than a schema can list, so those most like the rejected one
    // stay.
    Set<JsonNode> kept =
        all.stream()
            .map(candidate -> Map.entry(candidate, sharedEnds(candidate.asText(), rejected)))
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .limit(MOST_CANDIDATES)
            .map(Map.Entry::getKey)
            .collect(toSet());
    return all.stream().filter(kept::contains).toList();
  }

  /** The days that are the first reading of some stretch, in the order of the text. */
  static Stream<LocalDate> days(Source source) {
    Readings<TemporalAccessor> dates = source.dates(Depth.EVERY_LANGUAGE);
    return dates.values().stream()
        .filter(date -> date instanceof LocalDate && dates.of(date).hasFirm())
        .map(LocalDate.class::cast);
  }

  /** The first lines that have letters. Running text has none that would be a value. */
  private static Stream<JsonNode> lines(Source source) {
    List<String> lines =
        source
            .text()
            .lines()
            .filter(
                line ->
                    line.length() <= LONGEST_LINE
                        && line.codePoints().anyMatch(Character::isLetter))
            .map(line -> line.strip().replaceAll("[\\s\\h]+", " "))
            .distinct()
            .limit(MOST_LINES)
            .toList();
    return lines.size() < FEWEST_LINES ? Stream.empty() : lines.stream().map(TextNode::valueOf);
  }

  private static Stream<JsonNode> spans(String rejected, Source source) {
    Letters letters = source.letters();
    return Likeness.closest(letters, Letters.of(rejected).folded(), MOST_SPANS).stream()
        .map(run -> source.original(letters.start(run.from()), letters.end(run.to())))
        .map(span -> TextNode.valueOf(span.replaceAll("[\\s\\h]+", " ")));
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
}
