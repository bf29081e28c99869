package dev.assay.parts;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.PartResult;
import dev.assay.provider.Provider;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongListTest {
  record Entry(LocalDate day, String payee, BigDecimal amount) {}

  record Statement(
      @NotBlank String account, @Size(min = 50) List<Entry> entries, BigDecimal closing) {}

  record Line(String item, int quantity, String currency, Optional<String> note) {}

  private static final Pattern ENTRY = Pattern.compile("(?m)^(\\S+) \\| (.+) \\| (\\S+)$");

  private static String entriesIn(String part) {
    return Parts.list(ENTRY, part, "{'day':'$1','payee':'$2','amount':$3}");
  }

  /** Few distinct values, and runs of equal lines, so that many of them meet at the seams. */
  private static List<Entry> entries(Random random, int count) {
    List<String> payees = List.of("Coffee", "Coffee beans", "Rent", "Harbour Ltd. fees");
    List<Entry> entries = new ArrayList<>();
    while (entries.size() < count) {
      Entry entry =
          new Entry(
              LocalDate.of(2026, 3, 1 + random.nextInt(3)),
              payees.get(random.nextInt(payees.size())),
              new BigDecimal(List.of("3.50", "-3.50", "3", "1", "1200.00").get(random.nextInt(5))));
      entries.addAll(
          Collections.nCopies(random.nextInt(5) == 0 ? 1 + random.nextInt(30) : 1, entry));
    }
    return entries.subList(0, count);
  }

  private static String textOf(List<Entry> entries, String lineEnd) {
    return entries.stream()
        .map(entry -> entry.day() + " | " + entry.payee() + " | " + entry.amount() + lineEnd)
        .collect(joining());
  }

  @Test
  void aStatementOfTwoThousandLinesHasEachOnceAndInOrder() {
    List<Entry> entries = entries(new Random(1), 2_000);
    String text = "Account: DE-77\n\n" + textOf(entries, "\n") + "\nClosing: 12.30\n";
    Provider reader =
        Parts.reading(
            part ->
                "{'account':%s,'entries':%s,'closing':%s}"
                    .formatted(
                        part.contains("Account:") ? "'DE-77'" : null,
                        entriesIn(part),
                        part.contains("Closing:") ? "12.30" : null));

    Extraction<Statement> result =
        Extractor.of(Statement.class).withProvider(reader).withPartLength(1_000).extract(text);

    assertThat(result.orElseThrow())
        .isEqualTo(new Statement("DE-77", entries, new BigDecimal("12.30")));
    List<PartResult> parts = result.trace().parts();
    assertThat(parts).hasSizeGreaterThan(50).hasSameSizeAs(result.trace().attempts());
    assertThat(IntStream.range(1, parts.size()))
        .allMatch(i -> parts.get(i).start() < parts.get(i - 1).end());
    assertThat(result.trace().evidence().get("closing").text()).isEqualTo("12.30");
  }

  @Test
  void anyStatementInPartsOfAnySizeComesBackWhole() {
    Random random = new Random(7);
    for (int round = 0; round < 60; round++) {
      List<Entry> entries = entries(random, 150);
      String text = textOf(entries, List.of("\n", "\r\n", "\n\n").get(round % 3));

      Extraction<List<Entry>> result =
          Extractor.listOf(Entry.class)
              .withProvider(Parts.reading(LongListTest::entriesIn))
              .withPartLength(200 + random.nextInt(1_500))
              .extract(text);

      assertThat(result.orElseThrow()).as("round " + round).isEqualTo(entries);
    }
  }

  @Test
  void equalLinesStayApartEvenIfTheTextSpellsOutNoneOfTheirValues() {
    Provider reader = Parts.reading(part -> Parts.list(Pattern.compile("paid"), part, "true"));

    assertThat(
            Extractor.listOf(Boolean.class)
                .withProvider(reader)
                .withPartLength(200)
                .extract("paid\n".repeat(300))
                .orElseThrow())
        .hasSize(300);
  }

  @Test
  void aValueFromAHeadingDoesNotHideADuplicate() {
    String text =
        "All in EUR, sheet 1\n"
            + IntStream.range(10, 90).mapToObj(i -> "Bolt M" + i + "\n").collect(joining());
    Provider reader =
        Parts.reading(
            part ->
                Parts.list(
                    Pattern.compile("Bolt M\\d+"),
                    part,
                    "{'item':'$0','quantity':1,'currency':'EUR'}"));

    assertThat(
            Extractor.listOf(Line.class)
                .withProvider(reader)
                .withPartLength(300)
                .extract(text)
                .orElseThrow())
        .hasSize(80)
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(ints = {300, 310, 320, 330})
  void anElementThatTheEdgeOfAPartCutShortIsKeptWhole(int size) {
    String text =
        IntStream.range(10, 90)
            .mapToObj(i -> "Bolt M" + i + "\n  box B" + i + "\n")
            .collect(joining());
    Pattern line = Pattern.compile("(Bolt M\\d+)(?:\n  (box B\\d+))?");
    Provider reader =
        Parts.reading(
            part ->
                Parts.list(line, part, "{'item':'$1','quantity':1,'currency':'EUR','note':'$2'}")
                    .replace("''", "null"));

    assertThat(
            Extractor.listOf(Line.class)
                .withProvider(reader)
                .withPartLength(size)
                .extract(text)
                .orElseThrow())
        .extracting(found -> found.note().orElse("none"))
        .isEqualTo(IntStream.range(10, 90).mapToObj(i -> "box B" + i).toList());
  }

  @Test
  void aSetHasEachValueOnceHoweverManyPartsNameIt() {
    record Names(Set<String> names) {}
    Provider reader = Parts.reading(part -> "{'names':['Ada','Bo']}");

    assertThat(
            Extractor.of(Names.class)
                .withProvider(reader)
                .withPartLength(200)
                .extract("Ada met Bo. ".repeat(90))
                .orElseThrow()
                .names())
        .containsExactly("Ada", "Bo");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "One sentence. ",
        "word ",
        "x",
        "😀",
        "句子。",
        "यह एक वाक्य है। ",
        "یہ ایک جملہ ہے۔ ",
        "هل هذا سؤال؟ ",
        "ይህ ዓረፍተ ነገር ነው። ",
        "Սա նախադասություն է։ ",
        "ဒါ စာ ပါ။ ",
        "នេះ ជា ល្បះ។ ",
        "«Une phrase.» ",
        "line\r\n",
        "a\nb\n\n"
      })
  void partsCoverTheTextAndEndAtItsStrongestBoundary(String unit) {
    String text = unit.repeat(700);

    List<PartResult> parts =
        Extractor.listOf(String.class)
            .withProvider(Parts.reading(part -> "[]"))
            .withPartLength(201)
            .extract(text)
            .trace()
            .parts();

    int covered = 0;
    for (PartResult part : parts) {
      assertThat(part.start()).isLessThanOrEqualTo(covered);
      assertThat(part.end() - part.start()).isBetween(1, 201);
      assertThat(part.end() % unit.length()).isZero();
      assertThat(Character.isLowSurrogate(text.charAt(part.start()))).isFalse();
      covered = part.end();
    }
    assertThat(covered).isEqualTo(text.length());
  }
}
