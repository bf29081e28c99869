package dev.assay.parts;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extraction;
import dev.assay.Extractor;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A text that mentions an element's values outside its entry still gives each entry once. */
class NotesAmongEntriesTest {
  record Line(int quantity, String item) {}

  private static final Pattern LINE = Pattern.compile("(?m)(?:^|(?<=\\. ))(\\d+) x (\\w+)");
  private static final List<String> ITEMS = List.of("Rope", "Nail", "Hinge");
  private static final List<String> NOTES =
      List.of(
          "Note that %2$s takes %1$d weeks",
          "%2$s: %1$d", "Ask about %2$s", "We sent %1$d x %2$s last year", "%1$d days for %2$s");

  private static Extraction<List<Line>> read(String text, int partLength) {
    return Extractor.listOf(Line.class)
        .withProvider(Parts.reading(part -> Parts.list(LINE, part, "{'quantity':$1,'item':'$2'}")))
        .withPartLength(partLength)
        .extract(text);
  }

  private static List<Line> linesIn(String text) {
    return LINE.matcher(text)
        .results()
        .map(line -> new Line(Integer.parseInt(line.group(1)), line.group(2)))
        .toList();
  }

  private static String distinctLines(int from, int to) {
    return IntStream.range(from, to).mapToObj(i -> "3 x Item" + i + "\n").collect(joining());
  }

  @Test
  void aNoteInTheOverlapDoesNotJoinTheFirstLineWithTheLast() {
    String text =
        "2 x Rope\n"
            + distinctLines(100, 600)
            + "Our terms apply. ".repeat(50)
            + "Please note that Rope takes 2 weeks.\n\n"
            + distinctLines(600, 985)
            + "2 x Rope\n";

    Extraction<List<Line>> result = read(text, 8_000);

    assertThat(result.trace().parts())
        .hasSize(2)
        .allMatch(part -> text.substring(part.start(), part.end()).contains("2 weeks"));
    assertThat(result.orElseThrow()).hasSize(887).isEqualTo(linesIn(text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\n\n", ". ", ", ref %d\n"})
  void notesAmongRepeatedLinesChangeNothing(String end) {
    Random random = new Random(end.hashCode());
    List<Integer> wrong = new ArrayList<>();
    for (int round = 0; round < 40; round++) {
      int kinds = 1 + random.nextInt(ITEMS.size());
      int linesPerNote = 3 + random.nextInt(20);
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < 150; i++) {
        String form =
            random.nextInt(linesPerNote) == 0 ? NOTES.get(random.nextInt(NOTES.size())) : "%d x %s";
        text.append(
            form.formatted(2 - random.nextInt(kinds) % 2, ITEMS.get(random.nextInt(kinds))));
        text.append(end.formatted(random.nextInt(20)));
      }
      if (!read(text.toString(), 300 + random.nextInt(700))
          .orElseThrow()
          .equals(linesIn(text.toString()))) {
        wrong.add(round);
      }
    }
    assertThat(wrong).isEmpty();
  }

  @Test
  void aNoteAboutAPlainStringIsNoEntry() {
    Random random = new Random(5);
    Pattern entry = Pattern.compile("(?m)^\\w+$");
    String text =
        random
            .ints(600, 0, 8)
            .mapToObj(i -> ITEMS.get(i / 7) + (i == 0 ? " is late\n" : "\n"))
            .collect(joining());

    Extraction<List<String>> result =
        Extractor.listOf(String.class)
            .withProvider(Parts.reading(part -> Parts.list(entry, part, "'$0'")))
            .withPartLength(300)
            .extract(text);

    assertThat(result.orElseThrow())
        .isEqualTo(entry.matcher(text).results().map(MatchResult::group).toList());
  }
}
