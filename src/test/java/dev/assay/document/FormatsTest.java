package dev.assay.document;

import static dev.assay.document.DocumentException.Kind.ENCRYPTED;
import static dev.assay.document.Samples.refusal;
import static dev.assay.document.Samples.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Input;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.crypt.Encryptor;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Text, HTML and office files. */
class FormatsTest {
  private static final String TEXT =
      "Invoice from Café Müller\n\nRope\t12,50 €\nPlease pay within 30 days.\n";
  private static final String HTML =
      """
      <!DOCTYPE html>
      <html><body><p>Invoice from
      Café <b>Müller</b></p><table><tr><td>Rope<td>12,50 €</table></body></html>
      """;

  private static String textOf(byte[] file) {
    return Documents.read(file).text();
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "windows-1252,false"})
  void textAndHtmlReadAlikeHoweverTheyAreSaved(Charset charset, boolean marked) {
    for (String lineEnd : List.of("\n", "\r\n", "\r")) {
      for (String blank : List.of("", "\n \n\n")) {
        String start = (marked ? "\uFEFF" : "") + blank;

        assertThat(textOf((start + TEXT + blank).replace("\n", lineEnd).getBytes(charset)))
            .isEqualTo(TEXT);
        assertThat(textOf((start + HTML + blank).replace("\n", lineEnd).getBytes(charset)))
            .isEqualTo("Invoice from Café Müller\n\nRope\t12,50 €\n");
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "windows-1251|Счёт на оплату номер 17, поставщик Ромашка, итого 500 рублей",
        "Shift_JIS|請求書 株式会社山田商事 合計金額は五千円です。",
        "UTF-8|發票 ✓ فاتورة 😀",
        "UTF-8|£5"
      })
  void otherScriptsAreRead(Charset charset, String line) {
    assertThat(textOf(line.getBytes(charset))).isEqualTo(line + "\n");
  }

  @Test
  void theCharsetIsToldFromTheWholeFile() {
    assertThat(textOf(utf8("A line of plain letters.\n".repeat(5000) + "Müller")))
        .endsWith("Müller\n");
  }

  @Test
  void htmlIsReadInTheCharsetThatItDeclaresUnlessItHasAMark() {
    String html = "<html><meta charset=windows-1250><p>Łódź";

    assertThat(textOf(html.getBytes(Charset.forName("windows-1250")))).isEqualTo("Łódź\n");
    assertThat(textOf(utf8("\uFEFF" + html))).isEqualTo("Łódź\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "BMW invoice 17\n",
        "From: Acme\nDate: 4 March 2026\nTotal: 12.50\n",
        "Write <b> for bold, within <html>\n",
        "{\"total\": 12.50}\n",
        "item;price\nRope;12,50\n"
      })
  void textThatLooksLikeAnotherFormatStaysAsItIs(String text) {
    assertThat(textOf(utf8(text))).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<p>Total: 5</p>",
        "<div>Total: 5</div>",
        "<!-- saved -->\n<html>Total: 5",
        "<table><tr><td>Total: 5</table>",
        "<?xml version='1.0'?><html xmlns='http://www.w3.org/1999/xhtml'><body>Total:"
            + " 5</body></html>"
      })
  void htmlNeedsNoDoctype(String html) {
    assertThat(textOf(utf8(html))).isEqualTo("Total: 5\n");
  }

  @Test
  void htmlGivesWhatABrowserShows() {
    String html =
        """
        <html><style>p {}</style><script>total = 1</script><p hidden>2</p><p style="display:none">3</p>
        <table><tr><td><div>Acme &amp; Co</div>
          <table><tr><th colspan=2>Item<th>Price<tr><td>Rope,<br>blue<td><td>12<sup>50</sup></table>
        </table>
        <div>Order <input value="A-17"><input type=hidden value=4> paid <input type=checkbox checked></div>
        """;

    assertThat(textOf(utf8(html)))
        .isEqualTo("Acme & Co\n\nItem\t\tPrice\nRope, blue\t\t12 50\n\nOrder A-17 paid [x]\n");
  }

  @Test
  void htmlCellsStayInTheirColumnsBesideOneThatSpansRows() {
    String html =
        """
        <table><tr><th>Order<th>Note<th>Count<th>Price
        <tr><td rowspan=3>A-17<td>Rope<td rowspan=2>2<td>5
        <tr><td>Buoy<td>6
        <tr><td colspan=2>Freight<td>7
        <tr><td>A-18<td>Rope<td>1<td>8</table>
        """;

    assertThat(textOf(utf8(html)).lines().skip(1))
        .containsExactly("A-17\tRope\t2\t5", "\tBuoy\t\t6", "\tFreight\t\t7", "A-18\tRope\t1\t8");
  }

  @Test
  void aPriceThatIsStruckOutDoesNotJoinTheNewOne() {
    String html = "<p><del>100</del><ins>90</ins> or <s>5</s>4 <select><option>EUR<option>USD";
    String rtf = "{\\rtf1\\ansi\\pard Total {\\cf1\\deleted\\revauthdel1 100}{\\revised 90}\\par}";

    assertThat(textOf(utf8(html))).isEqualTo("100 90 or 5 4 EUR\n");
    assertThat(textOf(utf8(rtf))).isEqualTo("Total 90\n");
  }

  @Test
  void theCellsOfANestedRtfTableStayApart() {
    assertThat(textOf(utf8("{\\rtf1\\ansi\\pard\\intbl\\itap2 1\\nestcell 25\\nestcell\\par}")))
        .isEqualTo("1\t25\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "sesame"})
  void anOldWorkbookShowsItsErrorsAndTruthValuesAndNotZeros(String password) {
    HSSFWorkbook book = new HSSFWorkbook();
    Row row = book.createSheet("Sums").createRow(0);
    row.createCell(0).setCellFormula("1/0");
    row.createCell(1).setCellFormula("1=1");
    row.createCell(2).setCellValue(false);
    row.createCell(3).setCellFormula("2+3");
    book.getCreationHelper().createFormulaEvaluator().evaluateAll();
    Biff8EncryptionKey.setCurrentUserPassword(password.isEmpty() ? null : password);
    byte[] file = Samples.written(book::write);
    Biff8EncryptionKey.setCurrentUserPassword(null);

    assertThat(Documents.read(file, DocumentOptions.defaults().withPassword(password)).text())
        .isEqualTo("Sheet: Sums\n#DIV/0!\tTRUE\tFALSE\t5\n");
    if (!password.isEmpty()) {
      assertThat(refusal(ENCRYPTED, file, DocumentOptions.defaults())).contains("needs a password");
    }
  }

  @Test
  void aWordTableKeepsItsRowsAndEmptyCells() {
    assertThat(textOf(Samples.word()))
        .isEqualTo("Vendor: Müller\n\nItem\tNote\tPrice\nRope\t\t12.50\n");
  }

  @Test
  void rtfIsReadInItsCodePage() {
    assertThat(textOf(utf8(Samples.RTF))).isEqualTo("Vendor: Müller\nTotal: 12.50\n");
  }

  @Test
  void anRtfTableKeepsItsRowsAndEmptyCells() {
    String row = "\\trowd\\cellx900\\cellx1800\\cellx2700\\intbl %s\\cell %s\\cell %s\\cell\\row";
    String rows = row.formatted("Rope", "", "12.50") + row.formatted("Buoy", "C:\\\\row", "3.00");

    assertThat(textOf(utf8("{\\rtf1\\ansi" + rows + "\\pard Total\\par}")))
        .isEqualTo("Rope\t\t12.50\nBuoy\tC:\\row\t3.00\nTotal\n");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void cellsAreReadAsDisplayedAndStayInTheirColumns(boolean xlsx) {
    assertThat(textOf(Samples.excel(xlsx ? new XSSFWorkbook() : new HSSFWorkbook())))
        .isEqualTo(
            """
            Sheet: Lines
            Item\tNote\tDue\tTax
            Rope\t\t2026-03-04\t19%

            Sheet: Totals
            Total\t1,234.50
            """);
  }

  @Test
  void anEncryptedOfficeFileOpensWithItsPasswordAlone() {
    byte[] locked =
        Samples.written(
            out -> {
              try (POIFSFileSystem files = new POIFSFileSystem()) {
                Encryptor encryptor = new EncryptionInfo(EncryptionMode.standard).getEncryptor();
                encryptor.confirmPassword("sesame");
                try (OutputStream content = encryptor.getDataStream(files)) {
                  content.write(Samples.word());
                }
                files.writeFilesystem(out);
              }
            });
    DocumentOptions options = DocumentOptions.defaults();

    assertThat(Documents.read(locked, options.withPassword("sesame")).text()).contains("Müller");
    assertThat(refusal(ENCRYPTED, locked, options)).contains("needs a password", "withPassword");
    assertThat(refusal(ENCRYPTED, locked, options.withPassword("barley")))
        .contains("wrong")
        .doesNotContain("barley");
  }

  @Test
  void theContentTellsTheFormatAndTheNameIsTheId(@TempDir Path folder) throws IOException {
    Input input = Documents.read(Files.write(folder.resolve("order.pdf"), Samples.word()));

    assertThat(input.text()).startsWith("Vendor: Müller");
    assertThat(input.id()).contains("order.pdf");
  }
}
