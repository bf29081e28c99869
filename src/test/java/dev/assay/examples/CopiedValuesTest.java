package dev.assay.examples;

import static dev.assay.examples.Rows.answering;
import static dev.assay.examples.Rows.bill;
import static dev.assay.examples.Rows.load;
import static dev.assay.examples.Rows.row;
import static dev.assay.support.Results.errorOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Examples;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Issue;
import dev.assay.examples.Rows.Bill;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CopiedValuesTest {
  @TempDir Path folder;
  private Examples known;

  @BeforeEach
  void loadRows() throws IOException {
    known =
        load(
            folder,
            row("acme", "Acme bills Jo Marsh 40, less 15", bill("Acme Tools", 40, "Jo Marsh")));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anOptionalValueOfARowIsDropped(boolean grounded) {
    Extractor<Bill> bills = answering(bill("Bolt", 55, "JO MARSH"), known);

    Extraction<Bill> result = (grounded ? bills.withGrounding() : bills).extract("Bolt bills 55");

    assertThat(result.orElseThrow().buyer()).isNull();
    assertThat(result.trace().dropped()).extracting(Issue::path).containsExactly("buyer");
  }

  @ParameterizedTest
  @CsvSource({
    "Acme Tools, 55, vendor",
    "Jo Marsh, 55, vendor",
    "Bolt, 40, total",
    "Bolt, 15, total"
  })
  void aRequiredValueFromARowsLabelOrTextIsNeverReturned(String vendor, int total, String path) {
    Extraction<Bill> result = answering(bill(vendor, total, null), known).extract("Bolt bills 55");

    assertThat(errorOf(result).issues()).extracting(Issue::path).containsExactly(path);
  }

  @Test
  void norIsOneThatAPartGave() {
    Extraction<Bill> result =
        answering(bill("Bolt", 55, "Jo Marsh"), known)
            .withPartLength(200)
            .extract("Bolt bills 55.\n".repeat(30));

    assertThat(result.orElseThrow().buyer()).isNull();
  }

  @Test
  void anExemptFieldMayRepeatARow() {
    Extractor<Bill> bills =
        answering(bill("Acme Tools", 55, null), known).withoutGrounding("vendor");

    assertThat(bills.extract("They bill 55").orElseThrow().vendor()).isEqualTo("Acme Tools");
  }

  @Test
  void aValueThatNoRowHasNeedsNoGrounding() {
    Bill bill =
        answering(bill("Bolt Works", 99, "Kim"), known).extract("Bolt bills 55").orElseThrow();

    assertThat(bill).isEqualTo(new Bill("Bolt Works", BigDecimal.valueOf(99), "Kim", null));
  }

  @Test
  void aValueOfTheContextOrOfTheSameTextsCorrectionIsKept() {
    Input inContext = Input.of("Bolt bills 55").withContext("Sent to Jo Marsh");

    assertThat(
            answering(bill("Bolt", 55, "Jo Marsh"), known).extract(inContext).orElseThrow().buyer())
        .isEqualTo("Jo Marsh");
    assertThat(
            answering(bill("Acme Tools", 40, null), known)
                .extract("Acme bills Jo Marsh 40, less 15")
                .orElseThrow()
                .vendor())
        .isEqualTo("Acme Tools");
  }
}
