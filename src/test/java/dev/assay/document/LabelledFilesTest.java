package dev.assay.document;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Box;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Span;
import dev.assay.support.NeedsTesseract;
import dev.assay.support.SharedData;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Public files in many formats, and scanned receipts with their labels as the model's answer. */
@SharedData.Required
@NeedsTesseract
class LabelledFilesTest {
  record Receipt(String company, LocalDate date, String address, BigDecimal total) {}

  static Stream<Named<JsonNode>> formats() throws IOException {
    return SharedData.rows("data/documents/formats.jsonl").stream()
        .map(row -> Named.of(row.get("id").asText(), row));
  }

  @ParameterizedTest
  @MethodSource("formats")
  void eachFormatReadsAsLabelled(JsonNode row) {
    JsonNode expected = row.get("expected");

    String text = plain(read(row).text());

    assertThat(text).containsSubsequence(labels(expected, "contains"));
    assertThat(labels(expected, "anywhere")).allMatch(text::contains);
    assertThat(labels(expected, "attached")).allMatch(text::contains);
    assertThat(labels(expected, "lacks")).noneMatch(text::contains);
  }

  @Test
  void scannedValuesAreBoxedAndSlipsLetInNoneOfAnotherReceipt() throws IOException {
    List<JsonNode> rows = SharedData.rows("data/documents/scans.jsonl");
    Map<String, Integer> boxed = new TreeMap<>();
    int exact = 0;
    for (JsonNode row : rows) {
      Input scan = read(row);
      Input sameText = Input.of(scan.text());
      exact += evidence(sameText, row).size();
      for (Map.Entry<String, Span> found : evidence(scan, row).entrySet()) {
        JsonNode places = row.get("places").path(found.getKey());
        if (found.getValue().boxes().stream().anyMatch(box -> overlapsAny(box, places))) {
          boxed.merge(found.getKey(), 1, Integer::sum);
        }
      }
      for (JsonNode other : rows) {
        if (!other.equals(row)) {
          assertThat(evidence(sameText, other).keySet())
              .as("%s in %s", other.get("id"), row.get("id"))
              .containsAll(evidence(scan, other).keySet());
        }
      }
    }

    System.out.printf("Scanned values boxed: %s. Found with no slips allowed: %d.%n", boxed, exact);
    assertThat(boxed.values().stream().mapToInt(count -> count).sum()).isGreaterThanOrEqualTo(40);
  }

  private static Input read(JsonNode row) {
    return Documents.read(
        SharedData.path("data/documents/" + row.get("file").asText()),
        DocumentOptions.defaults().withPassword(row.path("password").asText()));
  }

  private static Map<String, Span> evidence(Input scan, JsonNode row) {
    return Extractor.of(Receipt.class)
        .withProvider(FakeProvider.replying(row.get("expected").toString()))
        .extract(scan)
        .trace()
        .evidence();
  }

  private static boolean overlapsAny(Box box, JsonNode places) {
    return places.findValues("box").stream()
        .anyMatch(
            edges ->
                box.left() < edges.get(2).asDouble()
                    && box.right() > edges.get(0).asDouble()
                    && box.top() < edges.get(3).asDouble()
                    && box.bottom() > edges.get(1).asDouble());
  }

  private static List<String> labels(JsonNode expected, String key) {
    return StreamSupport.stream(expected.path(key).spliterator(), false)
        .map(label -> plain(label.asText()))
        .toList();
  }

  private static String plain(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC).replaceAll("\\s+", " ");
  }
}
