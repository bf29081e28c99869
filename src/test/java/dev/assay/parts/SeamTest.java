package dev.assay.parts;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extraction;
import dev.assay.ExtractionStream;
import dev.assay.Extractor;
import dev.assay.StreamEvent;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** However a list is laid out, reading it in parts gives what reading it at once does. */
class SeamTest {
  record Row(String name, BigDecimal amount) {}

  record Labelled(String name, String label) {}

  private static String repeat(int times, IntFunction<String> entry) {
    return IntStream.range(100, 100 + times).mapToObj(entry).collect(joining());
  }

  private static UnaryOperator<String> each(String regex, String element) {
    return part -> Parts.list(Pattern.compile(regex), part, element);
  }

  private static void assertSameInParts(
      Extractor<?> extractor, String text, UnaryOperator<String> reader) {
    Extractor<?> reading = extractor.withProvider(Parts.reading(reader));
    Object whole = reading.extract(text).orElseThrow();
    for (int size : List.of(300, 347, 411, 590)) {
      Extraction<?> result = reading.withPartLength(size).extract(text);
      assertThat(result.trace().parts()).hasSizeGreaterThan(1);
      assertThat((Object) result.orElseThrow()).as("parts of " + size).isEqualTo(whole);
    }
  }

  @Test
  void commaSeparatedRowsThatAreGrounded() {
    Random random = new Random(3);
    assertSameInParts(
        Extractor.listOf(Row.class).withGrounding(),
        repeat(
            150, i -> "Tea," + (2 + random.nextInt(2)) + "," + (2 + random.nextInt(2)) + ".50\n"),
        each("(Tea),\\d,(\\S+)", "{'name':'$1','amount':$2}"));
  }

  @Test
  void numberedLinesWithSignsAndDecimalCommas() {
    Random random = new Random(4);
    assertSameInParts(
        Extractor.listOf(Row.class),
        repeat(150, i -> i + ". Miete " + (random.nextBoolean() ? "-" : "+") + "1.234,50\n"),
        each("Miete \\+?(-?)1.234,50", "{'name':'Miete','amount':$11234.50}"));
  }

  @Test
  void aLabelThatAnotherLineMentionsByChance() {
    assertSameInParts(
        Extractor.listOf(Labelled.class),
        repeat(150, i -> "Shop S" + i + " (see tag T" + (i + 6) + ")\n"),
        each("Shop S(\\d+)", "{'name':'S$1','label':'T$1'}"));
  }

  @Test
  void equalLinesThatHaveTheirValueTwice() {
    assertSameInParts(
        Extractor.listOf(BigDecimal.class),
        "price 3.50, total 3.50\n".repeat(80),
        each("total (\\S+)", "$1"));
  }

  @Test
  void proseWhoseElementsAreReworded() {
    assertSameInParts(
        Extractor.listOf(String.class),
        repeat(120, i -> "Ring " + i + " up. "),
        each("Ring (\\d+) up", "'call $1'"));
  }

  @Test
  void aTextThatRunsOverTwoLines() {
    assertSameInParts(
        Extractor.listOf(Row.class),
        repeat(80, i -> i + ".50 Transfer\n  ref R" + i + "\n"),
        part ->
            each("(\\d+\\.50) (Transfer)(?:\n ( ref R\\d+))?", "{'name':'$2$3','amount':$1}")
                .apply(part));
  }

  @Test
  void idsOnOneLineWithoutASpace() {
    assertSameInParts(
        Extractor.listOf(String.class), repeat(200, i -> "AB" + i + "X,"), each("\\w+", "'$0'"));
  }

  @Test
  void listsInAMapInARecordWithBlankPartsBetween() {
    record Book(Map<String, List<String>> pages) {}
    String entries = repeat(60, i -> (i % 2 == 0 ? "in" : "out") + " E" + i + "\n");
    assertSameInParts(
        Extractor.of(Book.class),
        entries + "\n".repeat(1_500) + entries,
        part ->
            "{'pages':{'in':%s,'out':%s}}"
                .formatted(
                    each("in (E\\d+)", "'$1'").apply(part),
                    each("out (E\\d+)", "'$1'").apply(part)));
  }

  @Test
  void aStreamHasEachMergedElementOnce() {
    List<Object> elements = new ArrayList<>();
    try (ExtractionStream<List<String>> stream =
        Extractor.listOf(String.class)
            .withProvider(Parts.reading(each("\\w+", "'$0'")))
            .withPartLength(200)
            .stream(repeat(100, i -> "E" + i + "\n"))) {
      for (StreamEvent event : stream) {
        if (event instanceof StreamEvent.Element element) {
          elements.add(element.value());
        }
      }
      assertThat(elements).hasSize(100).isEqualTo(stream.result().orElseThrow());
    }
  }
}
