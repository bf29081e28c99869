package dev.assay.parts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.PartResult;
import dev.assay.Span;
import dev.assay.document.Documents;
import dev.assay.internal.document.Area;
import dev.assay.internal.document.Layout;
import dev.assay.internal.document.LayoutBuilder;
import dev.assay.internal.document.ReadLimits;
import dev.assay.internal.document.ReadSettings;
import dev.assay.internal.document.SourceFile;
import dev.assay.provider.Provider;
import dev.assay.provider.Request;
import dev.assay.support.SimplePdf;
import dev.assay.testing.FakeProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Long documents, which have pages and tables. */
class PagesTest {
  record Line(String item, int qty) {}

  record Order(List<Line> lines) {}

  private static final String HEADER = "Item\tCount\tUnit price";
  private static final Pattern LINE = Pattern.compile("(Bolt \\w+)\t(\\d+)");
  private static final Provider MODEL =
      Parts.reading(part -> "{'lines':" + Parts.list(LINE, part, "{'item':'$1','qty':$2}") + "}");

  private final List<Request> requests = new ArrayList<>();

  private static String rows(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(i -> "Bolt M" + i + "x\t" + (1_000 + i) + "\t2.50\n")
        .collect(joining());
  }

  /** A document with a page for each text. */
  private static Input document(String... pages) {
    SourceFile file = new SourceFile(null, SourceFile.PDF, new byte[] {1}, "");
    LayoutBuilder out = new LayoutBuilder(new ReadLimits(ReadSettings.DEFAULTS));
    for (int i = 0; i < pages.length; i++) {
      out.startPage(file, i + 1);
      write(pages[i], out);
      out.endPage();
    }
    return out.build(file).toInput();
  }

  private static void write(String text, LayoutBuilder out) {
    for (String line : text.lines().toList()) {
      for (String cell : line.split("\t", -1)) {
        out.word(cell, Area.of(0, 0, 1, 1));
        out.cell();
      }
      out.line();
    }
  }

  private Extraction<Order> inParts(int length, Input input) {
    return Extractor.of(Order.class)
        .withProvider(
            request -> {
              requests.add(request);
              return MODEL.complete(request);
            })
        .withPartLength(length)
        .withMaxConcurrentParts(1)
        .extract(input);
  }

  /** What each part was told beside its text. */
  private List<String> contexts() {
    return requests.stream()
        .map(request -> request.messages().get(0).text())
        .map(message -> message.substring(0, message.indexOf("<document>")))
        .toList();
  }

  @Test
  void aPdfsTableIsReadOnceWithItsHeaderAndItsBoxes() {
    Input input =
        Documents.read(
            SimplePdf.of(
                "Order 77\n" + HEADER + "\n" + rows(0, 20) + "Page 1 of 3",
                rows(20, 40) + "Page 2 of 3",
                rows(40, 60) + "Page 3 of 3"));

    Extraction<Order> result = inParts(700, input.withContext("From Leeds"));

    assertThat(result.orElseThrow().lines())
        .extracting(Line::qty)
        .isEqualTo(IntStream.range(1_000, 1_060).boxed().toList());
    assertThat(result.trace().parts())
        .extracting(PartResult::end)
        .isEqualTo(Layout.of(input).pages().stream().map(Layout.Page::end).toList());
    assertThat(contexts().get(0)).contains("From Leeds").doesNotContain(HEADER);
    assertThat(contexts().subList(1, 3))
        .allMatch(told -> told.contains("From Leeds") && told.contains(HEADER));
    Span last = result.trace().evidence().get("lines[59].qty");
    assertThat(last.text()).isEqualTo("1059");
    assertThat(last.boxes()).singleElement().matches(box -> box.page() == 3);
  }

  @Test
  void onlyAPageThatIsLongerThanAPartIsCut() {
    Random random = new Random(3);
    for (int round = 0; round < 40; round++) {
      String[] pages = new String[8];
      int count = 0;
      for (int i = 0; i < pages.length; i++) {
        pages[i] =
            rows(count, count += random.nextInt(4) == 0 ? random.nextInt(3) : random.nextInt(30));
      }
      Input input = document(pages);
      Layout layout = Layout.of(input);

      Extraction<Order> result = inParts(400, input);

      assertThat(result.orElseThrow().lines())
          .extracting(Line::qty)
          .isEqualTo(IntStream.range(1_000, 1_000 + count).boxed().toList());
      for (PartResult part : result.trace().parts()) {
        Layout.Page page = layout.pageAt(part.end() - 1).orElseThrow();
        assertThat(part.end() - part.start()).isBetween(1, 400);
        assertThat(part.end() == page.end() || page.end() - page.start() > 400).isTrue();
      }
    }
  }

  @Test
  void aTextThatCameFromNoFileIsAskedAsEver() {
    inParts(400, Input.of(document(HEADER + "\n" + rows(0, 5), rows(5, 22), rows(22, 30)).text()));

    assertThat(contexts()).hasSizeGreaterThan(1).containsOnly("");
    assertThat(Parts.documentOf(requests.get(0))).contains("Bolt M5x");
  }

  @Test
  void aLetterheadAndWrappedCellsDoNotEndATable() {
    String letterhead = "Acme Ltd\tLeeds\n" + "Some small print\n".repeat(8);

    inParts(
        500,
        document(
            letterhead + HEADER + "\n" + rows(0, 5) + "in zinc\teach\n" + rows(5, 10),
            letterhead + rows(10, 20),
            letterhead + rows(20, 30)));

    assertThat(contexts().subList(1, 3)).allMatch(told -> told.contains(HEADER));
  }

  @Test
  void eachPartIsToldOfTheTableThatItContinues() {
    String other = "Returned\tPieces\tCredit";

    inParts(
        400,
        document(
            HEADER + "\n" + rows(0, 15),
            rows(15, 20) + "Returns\n" + other + "\n" + rows(20, 30),
            rows(30, 45)));

    assertThat(contexts().get(1)).contains(HEADER).doesNotContain(other);
    assertThat(contexts().get(2)).contains(other).doesNotContain(HEADER);
  }

  @Test
  void aTableOfWordsHasItsFirstRowForAHeader() {
    inParts(
        400,
        document("Name\tTown\n" + "Jo Marsh\tLeeds\n".repeat(20), "Al Reed\tYork\n".repeat(20)));

    assertThat(contexts().get(1)).contains("Name\tTown").doesNotContain("Marsh");
  }

  @Test
  void aRowOfFiguresIsNoHeaderAndNorIsThatOfATableThatHasEnded() {
    String prose = "The usual conditions apply.\n".repeat(10);

    inParts(500, document(HEADER + "\n" + rows(0, 2) + prose + rows(2, 6), rows(6, 26)));

    assertThat(contexts()).containsExactly("", "");
  }

  @Test
  void aHeaderMayNameYearsAndOutlastsRowsWithoutFigures() {
    String table =
        "Item\t2025\tQ1 2026\n" + rows(0, 5) + "Nut\tnone\tnone\nWasher\tsold out\n" + rows(5, 60);
    String html =
        table
            .lines()
            .map(row -> "<tr><td>" + row.replace("\t", "<td>"))
            .collect(joining("", "<!DOCTYPE html><html><table>", "</table></html>"));

    inParts(400, Documents.read(html.getBytes(UTF_8)));

    assertThat(contexts().stream().skip(1))
        .hasSizeGreaterThan(1)
        .allMatch(told -> told.contains("Item\t2025\tQ1 2026"));
  }

  @Test
  void aFormsFieldsAreNoTable() {
    inParts(400, document("Name:\tJo Marsh\n".repeat(20), "Phone:\t0113 496 0000\n".repeat(15)));

    assertThat(contexts()).containsExactly("", "");
  }

  @Test
  void aHeaderStaysInItsSheet() {
    LayoutBuilder out = new LayoutBuilder(new ReadLimits(ReadSettings.DEFAULTS));
    for (String sheet : List.of(HEADER + "\n" + rows(0, 25), rows(25, 70))) {
      out.startSource("Sheet of " + sheet.length());
      sheet
          .lines()
          .forEach(
              line -> {
                for (String cell : line.split("\t", -1)) {
                  out.word(cell);
                  out.cell();
                }
                out.line();
              });
      out.endSource();
    }

    inParts(400, out.build(new SourceFile(null, "text/csv", new byte[] {1}, "")).toInput());

    assertThat(contexts().get(1)).contains(HEADER);
    assertThat(contexts().get(contexts().size() - 1)).isEmpty();
  }

  @Test
  void aPassageWithinATableComesWithItsHeader() {
    record Washers(int washers) {}
    FakeProvider fake = FakeProvider.replying("{\"washers\":7}");
    String opening = "The usual conditions apply.\n".repeat(60);

    Extractor.of(Washers.class)
        .withProvider(fake)
        .withPassageBudget(1_000)
        .extract(
            document(opening + HEADER + "\n" + rows(0, 50), "Washers\t7\t0.10\n" + rows(50, 99)));

    assertThat(Parts.documentOf(fake.requests().get(0)))
        .containsSubsequence(HEADER, "[…]", "Washers");
  }
}
