package dev.assay.accuracy;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.DateOrder;
import dev.assay.Extractor;
import dev.assay.Hidden;
import dev.assay.Input;
import dev.assay.document.Documents;
import dev.assay.evaluation.EvaluationResult;
import dev.assay.internal.document.Layout;
import dev.assay.internal.engine.parts.Splitter;
import dev.assay.internal.evidence.Source;
import dev.assay.support.SharedData;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Measures accuracy on files and long texts, as {@link AccuracyLiveTest} does on short ones. Each
 * set has one extractor, and the entrants differ in what it is given.
 */
@SharedData.Required
@EnabledIfSystemProperty(named = "assay.live", matches = "true")
class DocumentsLiveTest {
  private static final int PASSAGES = 3_000;

  /** About 2,000 tokens. */
  private static final int PART = 8_000;

  record Invoice(
      @JsonPropertyDescription("The invoice's number") String invoiceNumber,
      @JsonPropertyDescription("The date of the invoice") LocalDate issueDate,
      @JsonPropertyDescription("The business that issued the invoice") String seller,
      @JsonPropertyDescription("The currency's three-letter code") String currency,
      @JsonPropertyDescription("The total, with tax") BigDecimal total) {}

  record Advert(
      @JsonPropertyDescription("The contract, order or invoice number") String number,
      @JsonPropertyDescription("The advertiser's name") String advertiser,
      @JsonPropertyDescription("The gross total, before commission") BigDecimal grossAmount,
      @JsonPropertyDescription("The first of the flight dates") LocalDate flightFrom,
      @JsonPropertyDescription("The last of the flight dates") LocalDate flightTo) {}

  @TempDir static Path folder;
  private static Truth truth;

  @BeforeAll
  static void compileRecords() throws IOException {
    truth = new Truth(folder);
  }

  @AfterAll
  static void stopStoringReplies() {
    truth.close();
  }

  @ParameterizedTest
  @CsvSource({
    "contract-texts, passages",
    "contract-texts, parts",
    "contract-texts, first-part",
    "contract-texts, first-characters",
    "contract-files, passages",
    "contract-files, first-part",
    "contract-files, pdfbox",
    "invoices, passages",
    "invoices, pdfbox",
    "adverts, passages",
    "adverts, pdfbox"
  })
  void measure(String set, String entrant) throws Exception {
    assumeTrue(AccuracyLiveTest.isChosen("assay.sets", set));
    assumeTrue(AccuracyLiveTest.isChosen("assay.entrants", entrant));
    List<JsonNode> rows = rowsOf(set).stream().limit(Integer.getInteger("assay.rows", 10)).toList();
    for (JsonNode row : rows) {
      prepare((ObjectNode) row, entrant);
    }
    Extractor<?> extractor =
        entrant.equals("parts")
            ? extractorOf(set).withPartLength(PART).withMaxConcurrentParts(1)
            : extractorOf(set).withPassageBudget(entrant.equals("first-part") ? PART : PASSAGES);

    EvaluationResult result = truth.evaluation(rows).run(extractor);

    result.fields().forEach((field, score) -> System.out.println("  " + field + ": " + score));
    AccuracyLiveTest.report(set + "-" + entrant, new Tally().add(result));
  }

  private static Extractor<?> extractorOf(String set) throws ReflectiveOperationException {
    return switch (set) {
      case "invoices" -> truth.extractor(Invoice.class, "Extract the invoice's details.");
      case "adverts" ->
          truth
              .extractor(
                  Advert.class, "Extract the details of the order for television advertising.")
              .withDateOrder(DateOrder.MONTH_FIRST);
      default -> truth.extractor("contracts");
    };
  }

  private static List<JsonNode> rowsOf(String set) throws IOException {
    return switch (set) {
      case "contract-texts" -> SharedData.rows("data/contracts.jsonl");
      case "contract-files" -> SharedData.rows("data/documents/contracts.jsonl");
      default -> templatesInTurn(SharedData.rows("data/documents/" + set + ".jsonl"));
    };
  }

  /** The first row of each template, then the second of each, and so on. */
  private static List<JsonNode> templatesInTurn(List<JsonNode> rows) {
    Map<JsonNode, Integer> counts = new HashMap<>();
    Map<JsonNode, Integer> turns = new HashMap<>();
    rows.forEach(row -> turns.put(row, counts.merge(row.get("template"), 1, Integer::sum)));
    return rows.stream().sorted(Comparator.comparing(turns::get)).toList();
  }

  private static void prepare(ObjectNode row, String entrant) throws IOException {
    ((ObjectNode) row.get("expected")).remove(List.of("lines", "lineCount"));
    if (row.has("file")) {
      row.put(
          "file",
          SharedData.path("data/documents/" + row.get("file").asText())
              .toAbsolutePath()
              .toString());
    }
    String instead =
        switch (entrant) {
          case "pdfbox" -> plainTextOf(Path.of(row.get("file").asText()));
          case "first-part" -> firstPartOf(row, PART);
          case "first-characters" -> firstPartOf(row, PASSAGES);
          default -> null;
        };
    if (instead != null) {
      row.put("text", instead).remove("file");
    }
  }

  private static String plainTextOf(Path file) throws IOException {
    try (PDDocument pdf = Loader.loadPDF(file.toFile())) {
      return new PDFTextStripper().getText(pdf);
    }
  }

  private static String firstPartOf(JsonNode row, int length) {
    Input input =
        row.has("file")
            ? Documents.read(Path.of(row.get("file").asText()))
            : Input.of(row.get("text").asText());
    return Splitter.split(new Source(input.text(), Hidden.CONSTRUCTORS), Layout.of(input), length)
        .get(0)
        .text();
  }
}
