package dev.assay.pdf;

import static dev.assay.support.SamplePdf.lines;
import static dev.assay.support.SamplePdf.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.Box;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.document.Documents;
import dev.assay.support.SamplePdf;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.util.List;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A page is read as a person would read it, in whatever order it was drawn. */
class PdfLayoutTest {
  private static final String BILL = lines(60, 100, "Harbor Supply", "Invoice A-17");

  private static final String[] LEFT = {
    "The supplier shall deliver the goods to the",
    "place that is named in the order, and shall",
    "bear the cost of carriage until they have all",
    "been unloaded."
  };
  private static final String[] RIGHT = {
    "The buyer shall pay for the goods within a",
    "month of the day on which the last of them",
    "arrived, unless the parties have agreed on",
    "another term."
  };

  private static String read(String... content) throws IOException {
    return Documents.read(SamplePdf.of(String.join("", content))).text().strip();
  }

  static List<Box> boxesOf(String value, Input input) {
    return Extractor.of(String.class)
        .withProvider(FakeProvider.replying("{\"value\":\"" + value + "\"}"))
        .extract(input)
        .trace()
        .evidence()
        .get("")
        .boxes();
  }

  @Test
  void aBoxIsOnTheValuesOwnWordsAndPage() throws IOException {
    Input input = Documents.read(SamplePdf.of(text(60, 100, "Terms"), BILL));

    assertThat(input.text()).isEqualTo("Terms\n\fHarbor Supply\nInvoice A-17\n\f");
    assertThat(boxesOf("A-17", input)).hasSize(1);
    Box box = boxesOf("A-17", input).get(0);
    assertThat(box.page()).isEqualTo(2);
    assertThat(
            new double[] {600 * box.left(), 800 * box.top(), 600 * box.right(), 800 * box.bottom()})
        .containsExactly(new double[] {94.5, 104, 115.6, 114}, within(0.5));
  }

  /** The content is turned one way and the page the other, or only one of them is. */
  @ParameterizedTest
  @CsvSource({
    "0, 1 0 0 1 0 0, 0.175, 0.136",
    "90, 1 0 0 1 0 0, 0.864, 0.175",
    "180, 1 0 0 1 0 0, 0.825, 0.864",
    "-90, 1 0 0 1 0 0, 0.136, 0.825",
    "90, 0 1 -1 0 800 0, 0.131, 0.182",
    "0, 0 1 -1 0 800 0, 0.182, 0.869",
    "180, -1 0 0 -1 600 800, 0.175, 0.136"
  })
  void aTurnedPageReadsTheSameAndItsBoxesAreAsDisplayed(int turn, String matrix, double x, double y)
      throws IOException {
    SamplePdf pdf = new SamplePdf();
    pdf.addPage(matrix + " cm " + BILL).setRotation(turn);
    Input input = Documents.read(pdf.bytes());

    assertThat(input.text().strip()).isEqualTo("Harbor Supply\nInvoice A-17");
    Box box = boxesOf("A-17", input).get(0);
    assertThat((box.left() + box.right()) / 2).isCloseTo(x, within(0.002));
    assertThat((box.top() + box.bottom()) / 2).isCloseTo(y, within(0.002));
  }

  @Test
  void whatIsCroppedAwayIsLeftOut() throws IOException {
    SamplePdf pdf = new SamplePdf();
    PDPage page = pdf.addPage(BILL + text(60, 700, "Printer's marks"));
    page.setCropBox(new PDRectangle(50, 600, 100, 150));
    Input input = Documents.read(pdf.bytes());

    assertThat(input.text()).doesNotContain("marks");
    assertThat(boxesOf("Harbor", input).get(0).left()).isCloseTo(0.1, within(0.002));
  }

  @Test
  void columnsStayWholeThoughDrawnAcross() throws IOException {
    StringBuilder across = new StringBuilder(text(240, 60, "Terms of sale and delivery"));
    for (int i = 0; i < LEFT.length; i++) {
      across.append(text(300, 100 + 12 * i, RIGHT[i])).append(text(80, 100 + 12 * i, LEFT[i]));
    }

    assertThat(read(across.toString()).split("\n\n"))
        .containsExactly(
            "Terms of sale and delivery", String.join("\n", LEFT), String.join("\n", RIGHT));
  }

  @Test
  void twoAddressesStayApartAboveATable() throws IOException {
    String text =
        read(
            lines(60, 100, "Harbor Supply", "12 Quay Street", "Portland, ME 04101"),
            lines(340, 100, "Nordwind GmbH", "Hafenweg 3", "20457 Hamburg"),
            lines(60, 180, "Item", "Rope", "Shackle"),
            lines(340, 180, "Amount", "40.00", "7.50"));

    assertThat(text)
        .isEqualTo(
            """
            Harbor Supply
            12 Quay Street
            Portland, ME 04101

            Nordwind GmbH
            Hafenweg 3
            20457 Hamburg

            Item\tAmount
            Rope\t40.00
            Shackle\t7.50\
            """);
  }

  @Test
  void aTableDrawnByColumnsHasItsRowsOnLinesAndKeepsItsEmptyCells() throws IOException {
    String text =
        read(
            lines(460, 100, "Balance", "60.00", "85.00"),
            lines(60, 100, "Entry", "Rope", "Refund"),
            lines(300, 100, "Debit", "40.00"),
            text(380, 100, "Credit"),
            text(380, 124, "25.00"));

    assertThat(text.lines())
        .containsExactly(
            "Entry\tDebit\tCredit\tBalance", "Rope\t40.00\t\t60.00", "Refund\t\t25.00\t85.00");
  }

  @Test
  void labelsStayBesideTheirValues() throws IOException {
    assertThat(
            read(lines(160, 100, "Harbor Supply", "By sea"), lines(60, 100, "Seller:", "Route:")))
        .isEqualTo("Seller:\tHarbor Supply\nRoute:\tBy sea");
  }

  @Test
  void aRuleKeepsApartCellsThatNearlyTouch() throws IOException {
    String cells = text(60, 100, "12") + text(74, 100, "500.00");

    assertThat(read(cells)).isEqualTo("12 500.00");
    assertThat(read(cells, "72.5 690 m 72.5 715 l S")).isEqualTo("12\t500.00");
  }

  @Test
  void aWrappedCellStaysInItsRow() throws IOException {
    String text =
        read(
            lines(60, 100, "Mooring rope of braided ", "polyester, by the metre"),
            text(200, 100, "4"),
            text(240, 100, "40.00"));

    assertThat(text).isEqualTo("Mooring rope of braided polyester, by the metre\t4\t40.00");
  }

  @Test
  void aWrappedCellStaysInItsRowWhenTheOthersAreCentredButAHeadingDoesNot() throws IOException {
    String text =
        read(
            text(60, 88, "Ropes"),
            text(60, 100, "Twine") + text(200, 100, "1") + text(240, 100, "2.00"),
            lines(60, 118, "Mooring rope of braided", "polyester, with an eye at", "each end"),
            text(200, 130, "4") + text(240, 130, "40.00"));

    assertThat(text.lines())
        .containsExactly(
            "Ropes",
            "Twine\t1\t2.00",
            "Mooring rope of braided polyester, with an eye at each end\t4\t40.00");
  }

  @Test
  void aSpaceAtTheEndOfALineDoesNotJoinTheCellsBelow() throws IOException {
    String text =
        read(lines(60, 112, "Code AB12", "in stock"), lines(118, 100, "Rope ", "Braided"));

    assertThat(text).contains("Braided").doesNotContain("AB12 Braided");
  }

  @ParameterizedTest
  @CsvSource({
    "BT /F 40 Tf 0.8 0.6 -0.6 0.8 50 660 Tm (COPY) Tj ET",
    "BT /F 40 Tf 50 680 Td (COPY) Tj ET",
    "q /Faint gs BT /F 20 Tf 125 700 Td (COPY) Tj ET Q",
    "/Artifact <</Subtype /Watermark>> BDC BT /F 10 Tf 125 700 Td (COPY) Tj ET EMC"
  })
  void aWatermarkComesAfterThePageAndNotWithinAValue(String watermark) throws IOException {
    assertThat(
            read(text(60, 100, "Harbor Supply"), watermark + "\n", text(60, 112, "Invoice A-17")))
        .isEqualTo("Harbor Supply\nInvoice A-17\n\nCOPY");
  }

  @Test
  void aWordIsWholeThroughOverprintingTrackingAndAccents() throws IOException {
    assertThat(read(text(60, 100, "Total"), text(60.3, 100, "Total"))).isEqualTo("Total");
    assertThat(read("3 Tc ", text(60, 100, "INVOICE 2026"))).isEqualTo("INVOICE 2026");
    assertThat(read("BT /F 10 Tf 60 700 Td [(Caf\\264) 440 (e) -280 (Row)] TJ ET"))
        .isEqualTo("Café Row");
  }

  @Test
  void theTextThatAFileGivesForItsGlyphsIsUsed() throws IOException {
    assertThat(read("/Span <</ActualText <FEFF20B9>>> BDC ", text(60, 100, "R"), "EMC"))
        .isEqualTo("₹");
  }

  @Test
  void hebrewIsPutInReadingOrderAndChineseHasNoSpaces() throws IOException {
    assertThat(read(glyphs("1", "2", " ", "ם", "ו", "כ", "ס"))).isEqualTo("סכום 12");
    assertThat(read(glyphs("合", "計", "5", "円"))).isEqualTo("合計5円");
  }

  /** Draws characters from left to right, which the font need not have. */
  private static String glyphs(String... characters) {
    StringBuilder content = new StringBuilder("BT /F 10 Tf 60 700 Td ");
    for (String character : characters) {
      content.append(
          "/Span <</ActualText <FEFF%04X>>> BDC (o) Tj EMC ".formatted((int) character.charAt(0)));
    }
    return content + "ET";
  }
}
