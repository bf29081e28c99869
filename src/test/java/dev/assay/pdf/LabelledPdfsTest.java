package dev.assay.pdf;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Box;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Span;
import dev.assay.document.DocumentOptions;
import dev.assay.document.Documents;
import dev.assay.support.SharedData;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Public PDFs, with their labels as the model's answer. */
@SharedData.Required
class LabelledPdfsTest {
  record Line(String name, BigDecimal amount) {}

  record Invoice(
      Optional<String> invoiceNumber,
      Optional<LocalDate> issueDate,
      Optional<String> seller,
      Optional<Currency> currency,
      Optional<BigDecimal> total,
      Optional<List<Line>> lines) {}

  record Advert(
      String number,
      String advertiser,
      BigDecimal grossAmount,
      LocalDate flightFrom,
      LocalDate flightTo) {}

  record Contract(Optional<LocalDate> effectiveDate, String jurisdiction, List<String> parties) {}

  /** Model-labelled: what stands before the total, or the amount due, on its own line. */
  private static final Pattern CAPTION_OF_TOTAL =
      Pattern.compile(
          "(?i)(^|\\t)(Bruttosumme|Zahlbetrag|Totaal|(Grand )?Totals?:?|Total for this invoice"
              + "|Total amount( due.*)?:?)\\s[^\\p{L}]*$");

  private record Case(String set, JsonNode row, Input input, Extraction<?> result) {
    String template() {
      return set + " " + row.path("template").asText("");
    }
  }

  private static final List<Case> CASES = new ArrayList<>();

  @BeforeAll
  static void extract() throws IOException {
    extract("invoices", Invoice.class);
    extract("adverts", Advert.class);
    extract("contracts", Contract.class);
  }

  private static void extract(String set, Class<?> type) throws IOException {
    for (JsonNode row : SharedData.rows("data/documents/" + set + ".jsonl")) {
      ObjectNode answer = row.get("expected").deepCopy();
      // Neither is printed as it is labelled.
      answer.remove(List.of("lineCount", "term"));
      Input input = read(row);
      Extraction<?> result =
          Extractor.of(type)
              .withProvider(FakeProvider.replying(answer.toString()))
              .withGrounding()
              .withMaxAttempts(1)
              .extract(input);
      CASES.add(new Case(set, row, input, result));
    }
  }

  /** Two pages of one invoice are scans. Without Tesseract, they are taken to be blank. */
  private static Input read(JsonNode row) {
    DocumentOptions options = DocumentOptions.defaults();
    return Documents.read(
        SharedData.path("data/documents/" + row.get("file").asText()),
        Boolean.getBoolean("assay.ocr") ? options : options.withOcr(png -> List.of()));
  }

  @Test
  void aValuesBoxOverlapsAPlaceWhereItIsPrinted() {
    Tally tally = new Tally("Boxes on a labelled place");
    for (Case one : CASES) {
      for (Map.Entry<String, JsonNode> field : one.row().get("places").properties()) {
        Span span = one.result().trace().evidence().get(field.getKey());
        List<Box> boxes = span == null ? List.of() : span.boxes();
        boolean hit =
            StreamSupport.stream(field.getValue().spliterator(), false)
                .anyMatch(place -> boxes.stream().anyMatch(box -> overlaps(box, place)));
        tally.add(one, hit, field.getKey() + " at " + boxes);
      }
    }

    assertThat(tally.print()).isGreaterThanOrEqualTo(0.95);
  }

  private static boolean overlaps(Box box, JsonNode place) {
    JsonNode edges = place.get("box");
    return box.page() == place.get("page").asInt()
        && box.left() < edges.get(2).asDouble()
        && box.right() > edges.get(0).asDouble()
        && box.top() < edges.get(3).asDouble()
        && box.bottom() > edges.get(1).asDouble();
  }

  @Test
  void groundingKeepsEveryValueOfAnInvoice() {
    Tally tally = new Tally("Invoices that grounding keeps whole");
    for (Case one : CASES) {
      if (one.set().equals("invoices")) {
        Extraction<?> result = one.result();
        tally.add(
            one,
            result.isSuccess() && result.trace().dropped().isEmpty(),
            result + " " + result.trace().dropped());
      }
    }

    assertThat(tally.print()).isGreaterThanOrEqualTo(29 / 30.0);
  }

  @Test
  void aTotalThatIsPrintedMoreThanOnceIsPlacedOnItsOwnLine() {
    Tally tally = new Tally("Repeated totals on their own line");
    for (Case one : CASES) {
      String field = one.set().equals("invoices") ? "total" : "grossAmount";
      if (one.row().get("places").path(field).size() > 1) {
        Span span = one.result().trace().evidence().get(field);
        String text = one.input().text();
        String before = text.substring(text.lastIndexOf('\n', span.start()) + 1, span.start());
        tally.add(one, CAPTION_OF_TOTAL.matcher(before).find(), before + "<" + span.text() + ">");
      }
    }

    assertThat(tally.print()).isGreaterThanOrEqualTo(0.9);
  }

  /** Hits and misses by template. */
  private static final class Tally {
    private final String title;
    private final Map<String, List<Boolean>> byTemplate = new TreeMap<>();
    private final List<String> misses = new ArrayList<>();

    Tally(String title) {
      this.title = title;
    }

    void add(Case one, boolean hit, String detail) {
      byTemplate.computeIfAbsent(one.template(), unused -> new ArrayList<>()).add(hit);
      if (!hit) {
        misses.add(one.row().get("id").asText() + ": " + detail);
      }
    }

    /** Gives the share of hits. */
    double print() {
      int all = byTemplate.values().stream().mapToInt(List::size).sum();
      System.out.printf("%s: %d of %d%n", title, all - misses.size(), all);
      byTemplate.forEach(
          (template, hits) ->
              System.out.printf(
                  "  %s: %d of %d%n", template, Collections.frequency(hits, true), hits.size()));
      misses.forEach(miss -> System.out.println("  missed " + miss));
      return (all - misses.size()) / (double) all;
    }
  }
}
