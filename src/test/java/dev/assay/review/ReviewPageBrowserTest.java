package dev.assay.review;

import static dev.assay.support.Browser.ALT;
import static dev.assay.support.Browser.BACKSPACE;
import static dev.assay.support.Browser.CONTROL;
import static dev.assay.support.Browser.DOWN;
import static dev.assay.support.Browser.ENTER;
import static dev.assay.support.Browser.SHIFT;
import static dev.assay.support.Browser.TAB;
import static dev.assay.support.Browser.UP;
import static dev.assay.support.Results.json;
import static dev.assay.support.Results.tree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Examples;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.ReviewPage;
import dev.assay.TypeToken;
import dev.assay.Verdict;
import dev.assay.document.Documents;
import dev.assay.evaluation.Evaluation;
import dev.assay.evaluation.Score;
import dev.assay.internal.support.json.Json;
import dev.assay.support.Browser;
import dev.assay.support.Results;
import dev.assay.support.SampleInvoice;
import dev.assay.testing.FakeProvider;
import example.invoice.Invoice;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The review page in Chromium, worked by keyboard. It leaves screenshots in target/screenshots. */
@EnabledIfSystemProperty(named = "assay.browser", matches = "true")
@Timeout(180)
class ReviewPageBrowserTest {
  enum Currency {
    EUR,
    GBP,
    USD
  }

  record Line(@NotBlank String item, @Min(1) int quantity) {}

  record Bill(
      @NotBlank String vendor,
      LocalDate issued,
      Optional<String> orderNumber,
      Currency currency,
      boolean paid,
      BigDecimal total,
      @NotEmpty List<Line> lines) {}

  private static final Extractor<Bill> BILLS = Extractor.of(Bill.class).withConfidence();
  private static final String TEXT =
      "Vendor: Acme\nIssued: 4 March 2026\n2 x Rope\n5 x Buoy\nTotal: 65.10 EUR\n";
  private static final String BILL =
      json(
          "{'vendor':'Acme','issued':'2026-03-04','orderNumber':null,'currency':'EUR','paid':false,"
              + "'total':65.10,'lines':[{'item':'Rope','quantity':2},{'item':'Buoy','quantity':5}]}");

  @TempDir static Path browserFolder;
  private static Browser browser;

  @TempDir Path folder;

  @BeforeAll
  static void start() throws IOException {
    browser = new Browser(browserFolder);
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void thePageThrewNothingAndKeptItsPolicy() {
    browser.evaluate("localStorage.clear()");
    assertThat(browser.complaints()).isEmpty();
  }

  private static <T> Extraction<T> result(Extractor<T> extractor, Input input, String reply) {
    return extractor.withProvider(FakeProvider.replying(reply)).withMaxAttempts(1).extract(input);
  }

  private static Extraction<Bill> bill(String id, String reply) {
    return result(BILLS, Input.of(TEXT + id).withId(id), reply);
  }

  private <T> Path show(Extractor<T> extractor, List<Extraction<T>> results) throws IOException {
    Path page = Files.createTempFile(folder, "review", ".html");
    ReviewPage.of(extractor, results).write(page);
    browser.open(page);
    return page;
  }

  private static void retype(String text) {
    browser.chord(CONTROL, "a").type(BACKSPACE + text);
  }

  private static String focusedField() {
    return browser.evaluate("document.activeElement.labels[0].textContent").asText();
  }

  private Path save() throws Exception {
    browser.chord(CONTROL, "s");
    assertThat(browser.texts("#status")).singleElement().asString().startsWith("Saved");
    return browser.takeDownload("reviewed.jsonl", folder.resolve("rows.jsonl"));
  }

  private List<JsonNode> savedRows() throws Exception {
    return Files.readAllLines(save()).stream().map(Results::tree).toList();
  }

  private String confirmedValue() throws Exception {
    browser.chord(CONTROL, ENTER);
    return savedRows().get(0).get("expected").toString();
  }

  private static void screenshot(String name) throws IOException {
    browser.screenshot(Path.of("target", "screenshots", name + ".png"));
  }

  @Test
  void aCorrectionSurvivesAReloadAndLoadsAsAnExampleAndAsAnEvaluation() throws Exception {
    String wrong = BILL.replace("Acme", "Acne");
    show(BILLS, List.of(bill("untouched", BILL), bill("wrong", wrong)));

    retype("Acme");
    browser.reload();
    assertThat(browser.texts("#fields textarea")).startsWith("Acme");
    browser.chord(CONTROL, ENTER).reload();
    assertThat(browser.texts("#count")).containsExactly("1 of 2 confirmed");
    Path rows = save();

    assertThat(Files.readString(rows))
        .isEqualTo(
            "{\"id\":\"wrong\",\"text\":%s,\"expected\":%s}\n", Json.quote(TEXT + "wrong"), BILL);
    Extraction<Bill> next = result(BILLS.withExamples(Examples.load(rows)), Input.of(TEXT), BILL);
    assertThat(next.trace().exampleIds()).containsExactly("wrong");
    Score score = Evaluation.of(rows).run(BILLS.withProvider(FakeProvider.replying(wrong))).score();
    assertThat(List.of(score.correct(), score.wrong())).containsExactly(8, 1);
  }

  @Test
  void aPdfShowsTheBoxOfTheChosenFieldAndItsRowLoadsWithOrWithoutTheFile() throws Exception {
    Extractor<Invoice> invoices = Extractor.of(Invoice.class).withConfidence();
    Path pdf = Files.copy(SampleInvoice.FILE, folder.resolve("harbor-2041.pdf"));
    String wrong = SampleInvoice.JSON.replace("78.00", "40.00");
    Extraction<Invoice> doubted =
        result(
            invoices.withCheck(
                (invoice, input) -> Verdict.flag("total", "the lines and the tax come to 78.00")),
            Documents.read(pdf),
            wrong);
    Input mail = Documents.read(SampleInvoice.attachedToAMail()).withId("reminder.eml");
    show(invoices, List.of(result(invoices, mail, SampleInvoice.JSON), doubted));

    assertThat(focusedField()).isEqualTo("Total");
    assertChosenBoxStartsAt(351, 358);
    screenshot("pdf");
    retype("78.00");
    browser.click("mark.box");
    assertThat(focusedField()).isEqualTo("Vendor");
    assertChosenBoxStartsAt(36, 536);
    browser.click("#as-text");
    assertThat(browser.texts("mark")).contains("INV-2041");
    browser.click("#as-text");

    browser.chord(CONTROL, ENTER).type(ENTER);
    assertThat(browser.texts("figcaption")).containsExactly("invoice.pdf");
    assertChosenBoxStartsAt(86, 478);
    screenshot("mail");
    Path rows = save();

    assertThat(tree(Files.readString(rows)).get("file").asText()).isEqualTo(pdf.toString());
    for (int round = 0; round < 2; round++) {
      Extractor<Invoice> taught = invoices.withExamples(Examples.load(rows));
      assertThat(result(taught, mail, wrong).trace().exampleIds())
          .singleElement()
          .asString()
          .startsWith("harbor-2041.pdf#");
      Score score =
          Evaluation.of(rows).run(invoices.withProvider(FakeProvider.replying(wrong))).score();
      assertThat(List.of(score.correct(), score.wrong())).containsExactly(10, 1);
      Files.deleteIfExists(pdf);
    }
  }

  /** Takes the point at which the sample's source prints a word, from the bottom left. */
  private static void assertChosenBoxStartsAt(double x, double y) {
    JsonNode corner =
        browser.evaluate(
            "((box, page) => [(box.left - page.left) / page.width, (page.bottom - box.bottom) /"
                + " page.height])(...['.chosen', '.sheet:has(.chosen) img'].map(it =>"
                + " document.querySelector(it).getBoundingClientRect()))");
    assertThat(420 * corner.get(0).asDouble()).isCloseTo(x, within(4.0));
    assertThat(595 * corner.get(1).asDouble()).isCloseTo(y, within(7.0));
    assertThat(browser.evaluate("document.querySelector('img').naturalWidth").asInt()).isPositive();
    assertThat(chosenIsInView()).isTrue();
  }

  @Test
  void anUnreadableFileIsExplainedAndPassedOver() throws Exception {
    Files.createFile(folder.resolve("empty.pdf"));
    Input empty = Documents.readAll(folder).findFirst().orElseThrow();
    show(BILLS, List.of(bill("a", BILL), result(BILLS, empty, BILL)));

    assertThat(browser.texts("#name, #count")).containsExactly("0 of 1 confirmed", "a");
    browser.chord(ALT, UP);
    assertThat(browser.texts("#reasons li").get(0)).contains("empty");
    screenshot("unreadable");
    browser.chord(CONTROL, ENTER).chord(CONTROL, ENTER);
    assertThat(savedRows()).extracting(row -> row.get("id").asText()).containsExactly("a");
  }

  @Test
  void everyKindOfValueIsCorrectedByKeyboardAndNoDigitIsLost() throws Exception {
    show(BILLS, List.of(bill("a", BILL)));

    browser.type(ENTER + "2026-02-28" + ENTER + "PO").chord(SHIFT, ENTER).type("7");
    browser.type(ENTER + DOWN + ENTER + UP + ENTER + "012345678901234567890.10");
    browser.type(TAB + ENTER); // Removes the first row, and lands on the button that adds one.
    browser.type(ENTER + "Chain" + ENTER + "3");

    assertThat(confirmedValue())
        .isEqualTo(
            json(
                "{'vendor':'Acme','issued':'2026-02-28','orderNumber':'PO\\n"
                    + "7','currency':'GBP','paid':true,"
                    + "'total':12345678901234567890.10,'lines':[{'item':'Buoy','quantity':5},{'item':'Chain','quantity':3}]}"));
  }

  @Test
  void aWrongValueIsToldAtOnceAndCannotBeConfirmed() throws Exception {
    show(BILLS, List.of(bill("a", BILL)));

    retype(" " + ENTER + "2026-02-30" + ENTER.repeat(4) + "65,10");
    browser.type(ENTER.repeat(2) + "2.5" + ENTER.repeat(2) + "0");

    assertThat(browser.texts(".invalid > div > .remark"))
        .containsExactly(
            "This needs a value.",
            "The calendar has no such day.",
            "Enter a number like 1200.50.",
            "Enter a whole number.",
            "Must be at least 1.");
    browser.chord(CONTROL, ENTER);
    assertThat(focusedField()).isEqualTo("Vendor");
    screenshot("wrong-values");
    browser.chord(CONTROL, "s");
    assertThat(browser.texts("#status").get(0)).startsWith("Confirm a document first");
  }

  @Test
  void anEditTakesBackAConfirmationAndCanBeUndone() throws Exception {
    show(BILLS, List.of(bill("a", BILL), bill("b", BILL)));

    browser.chord(CONTROL, ENTER).chord(CONTROL, ENTER).chord(ALT, UP).type("x");

    assertThat(savedRows()).extracting(row -> row.get("id").asText()).containsExactly("b");
    assertThat(browser.texts("#status").get(0)).contains("Left out 1");
    browser.click("#reset");
    assertThat(browser.texts("#fields textarea")).startsWith("Acme");
  }

  @Test
  void twoPagesShareNoEdits() throws Exception {
    Path first = show(BILLS, List.of(bill("a", BILL)));
    retype("Mine");

    show(BILLS, List.of(bill("a", BILL.replace("Rope", "Ropes"))));
    assertThat(browser.texts("#fields textarea")).startsWith("Acme");
    browser.open(first);
    assertThat(browser.texts("#fields textarea")).startsWith("Mine");
  }

  @Test
  void aFullStorageGivesUpOnlyWhatWasSaved() throws Exception {
    show(BILLS, List.of(bill("saved", BILL)));
    confirmedValue();
    Path unsaved = show(BILLS, List.of(bill("unsaved", BILL)));
    browser.type("Mine");
    show(BILLS, List.of(bill("a", BILL), bill("b", BILL)));
    browser.evaluate(
        "[...Array(24).keys()].reverse().forEach(n => {"
            + " try { localStorage.setItem('fill' + n, 'x'.repeat(2 ** n)); } catch {} })");

    browser.type("Fits").reload();
    assertThat(browser.texts("#fields textarea")).startsWith("Fits");
    browser.chord(ALT, DOWN).type("Does not");
    assertThat(browser.texts("#status").get(0)).startsWith("This browser cannot keep");
    browser.open(unsaved);
    assertThat(browser.texts("#fields textarea")).startsWith("Mine");
  }

  @Test
  void doubtfulDocumentsComeFirstWithTheirReasons() throws Exception {
    Extractor<Bill> flagging = BILLS.withCheck((bill, input) -> Verdict.flag("total", "is large"));
    show(
        BILLS,
        List.of(
            bill("sure", BILL),
            bill("unsure", BILL.replace("Acme", "Someone else")),
            result(flagging, Input.of(TEXT).withId("flagged"), BILL),
            bill("rejected", BILL.replace("\"quantity\":5", "\"quantity\":\"five\",\"x\":1")),
            bill("no answer", "Sorry.")));

    assertThat(browser.texts("nav .name"))
        .containsExactly("rejected", "no answer", "flagged", "unsure", "sure");
    assertThat(focusedField()).isEqualTo("Quantity");
    assertThat(browser.texts(".invalid .reasons li").get(0)).contains("expected a whole number");
    screenshot("rejected");
    retype("5");
    assertThat(confirmedValue()).isEqualTo(BILL);

    browser.click("#nothing");
    browser.chord(CONTROL, ENTER);
    assertThat(savedRows().get(1).get("expected").isNull()).isTrue();

    assertThat(focusedField()).isEqualTo("Total");
    assertThat(browser.texts("#fields .reasons li")).containsExactly("is large");
    assertThat(browser.texts("mark.chosen")).containsExactly("65.10");
    assertThat(browser.texts("#fields .confidence")).hasSize(10);
    browser.click("mark");
    assertThat(focusedField()).isEqualTo("Vendor");
  }

  @Test
  void textNamesAndValuesStayText() throws Exception {
    String markup = "</script><!--<img src=x><b>${script}$1\\ \u2028&amp;";
    Extractor<Map<String, String>> maps =
        Extractor.of(new TypeToken<Map<String, String>>() {}).withSchemaVersion("<i>x", "1");
    String reply = Json.object().put(markup, markup).put("__proto__", "שלום עולם").toString();
    Input input =
        Input.of(markup + "\nשלום עולם, חשבונית 12\n\0\uD83D").withId(markup).withContext(markup);
    show(maps, List.of(result(maps, input, reply), result(maps, input, reply)));

    assertThat(browser.evaluate("document.querySelectorAll('img, b, i').length").asInt()).isZero();
    assertThat(browser.texts("#name, #title")).containsExactly("<i>x review", markup);
    screenshot("markup");
    browser.chord(CONTROL, ENTER).chord(CONTROL, ENTER);
    List<JsonNode> rows = savedRows();

    assertThat(rows)
        .extracting(row -> row.get("id").asText())
        .containsExactly(markup, markup + " (2)");
    assertThat(rows.get(0).get("text").asText()).isEqualTo(input.text());
    assertThat(rows.get(0).get("context").asText()).isEqualTo(markup);
    assertThat(rows.get(0).get("expected")).isEqualTo(tree(reply));
  }

  sealed interface Payment {}

  record Cash(BigDecimal amount) implements Payment {}

  record Transfer(String iban) implements Payment {}

  record Order(Set<String> goods, Payment payment, Optional<Order> replaces) {}

  @Test
  void setsUnionsAndRecursiveTypesHaveFields() throws Exception {
    Extractor<Order> orders = Extractor.of(Order.class);
    String reply = json("{'goods':['Rope','Buoy'],'payment':{'type':'Cash','amount':65.10}}");
    show(orders, List.of(result(orders, Input.of(TEXT), reply)));

    assertThat(browser.evaluate("document.activeElement.value").asText()).isEqualTo("Rope");
    assertThat(browser.texts("mark.chosen")).containsExactly("Rope");
    browser.type(ENTER + ENTER + DOWN + ENTER + "DE89" + ENTER + DOWN);
    assertThat(browser.texts(".invalid > div > .remark")).containsExactly("This needs a value.");
    screenshot("union");
    browser.type(UP);

    assertThat(confirmedValue())
        .isEqualTo(
            json(
                "{'goods':['Rope','Buoy'],'payment':{'type':'Transfer','iban':'DE89'},'replaces':null}"));
  }

  @Test
  void aRunTimeSchemaKeepsTheTypesOfItsValues() throws Exception {
    Extractor<Object> extractor =
        Extractor.ofSchema(
            json(
                "{'$defs':{'id':{'type':['integer','string']}},'allOf':[{'properties':{'a':{'$ref':'#/$defs/id'},"
                    + "'b':{'$ref':'#/$defs/id'}}},{'properties':{'c':{'enum':[1,2]},'d':{},'e':{},'f':{'type':'string'}}}]}"));
    String reply = json("{'a':9007199254740993,'b':'7','c':2,'d':{'x':[1.50]},'e':'12'}");
    show(extractor, List.of(result(extractor, Input.of(TEXT), reply)));

    assertThat(tree(confirmedValue())).isEqualTo(tree(reply));
  }

  @Test
  void aValueFarDownALongTextIsBroughtIntoView() throws Exception {
    String text = "Terms and conditions apply to all of it.\n".repeat(5_000) + TEXT;
    show(BILLS, List.of(result(BILLS, Input.of(text), BILL)));

    assertThat(browser.texts("mark.chosen")).containsExactly("Acme");
    assertThat(chosenIsInView()).isTrue();
  }

  private static boolean chosenIsInView() {
    return browser
        .evaluate(
            "(box => box.top > 0 && box.bottom < innerHeight)"
                + "(document.querySelector('.chosen').getBoundingClientRect())")
        .asBoolean();
  }
}
