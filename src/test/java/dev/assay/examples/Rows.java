package dev.assay.examples;

import static dev.assay.support.Results.json;

import dev.assay.Examples;
import dev.assay.Extractor;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Reply;
import jakarta.validation.constraints.DecimalMin;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Small files of labelled bills. JSON is written with apostrophes. */
final class Rows {
  enum Payment {
    CASH,
    CARD
  }

  record Bill(
      String vendor,
      @DecimalMin("0") BigDecimal total,
      @Nullable String buyer,
      @Nullable Payment payment) {}

  static final Extractor<Bill> BILLS = Extractor.of(Bill.class);

  private Rows() {}

  static String bill(String vendor, int total, String buyer) {
    return json("{'vendor': %s, 'total': %d, 'buyer': %s, 'payment': null}")
        .formatted(Json.quote(vendor), total, buyer == null ? null : Json.quote(buyer));
  }

  static String row(String id, String text, String expected) {
    return json("{'id': %s, 'text': %s, 'expected': %s}")
        .formatted(Json.quote(id), Json.quote(text), json(expected));
  }

  static Path write(Path folder, String... rows) throws IOException {
    return Files.write(folder.resolve("bills.jsonl"), List.of(rows));
  }

  static Examples load(Path folder, String... rows) throws IOException {
    return Examples.load(write(folder, rows));
  }

  /** With a model that always gives this reply. */
  static Extractor<Bill> answering(String reply, Examples known) {
    return BILLS.withExamples(known).withProvider(request -> Reply.of(json(reply)));
  }
}
