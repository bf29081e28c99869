package dev.assay.written;

import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Issue;
import dev.assay.support.ModelServer;
import jakarta.validation.constraints.Max;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopiedAmountsTest {
  record Bill(@Max(5_000_000) BigDecimal total) {}

  private static final Extractor<Bill> BILLS = Extractor.of(Bill.class).withMaxAttempts(1);

  private static Extraction<Bill> extract(String text, String total) {
    try (var server = ModelServer.replying(json("{'total':" + total + "}"))) {
      return BILLS.withProvider(server.constrainingProvider()).extract(text);
    }
  }

  private static Extraction<Bill> extractCopy(String written, String value) {
    return extract("Total: " + written, "{'asWritten':'%s','value':%s}".formatted(written, value));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1.234,50 EUR | 123450  | 1234.50
          1.234,50 EUR | 1.234   | 1234.50
          $1,234.50    | 1       | 1234.50
          17,80 €      | 17      | 17.80
          17,80 €      | -1780   | -17.80
          1.234.567    | 1.234   | 1234567
          $1,234       | 1234    | 1234
          $1,200.00    | 2400    | 2400
          """)
  void theCopyCorrectsAMiscopiedNumberAndNoOther(String written, String value, BigDecimal meant) {
    assertThat(extractCopy(written, value).orElseThrow().total()).isEqualByComparingTo(meant);
  }

  @Test
  void aPlainNumberIsTakenAndAPlainCopyIsConverted() {
    assertThat(extract("Total 1.234,50", "7").orElseThrow().total()).isEqualByComparingTo("7");
    assertThat(extract("Total 1.234,50", "'1.234,50'").orElseThrow().total())
        .isEqualByComparingTo("1234.50");
  }

  @Test
  void theOtherAmountsSettleAMarkOrElseItIsAnIssue() {
    assertThat(extract("Tax 19,50 €, total 1.234 €", "'1.234'").orElseThrow().total())
        .isEqualByComparingTo("1234");
    assertThat(errorOf(extractCopy("1,234", "1")).issues())
        .extracting(Issue::code)
        .containsExactly("ambiguous");
  }

  @Test
  void theConvertedAmountMustMeetTheRules() {
    assertThat(errorOf(extractCopy("9,000,000.00", "9")).issues())
        .extracting(Issue::path)
        .containsExactly("total");
  }

  @Test
  void aTextThatWritesNumbersAsJsonDoesIsAskedForPlainOnes() {
    try (var server = ModelServer.replying(json("{'total':'12.50'}"))) {
      Extraction<Bill> result =
          BILLS.withProvider(server.constrainingProvider()).extract("Total 12.50");

      assertThat(server.body(0).findPath("total").get("type").asText()).isEqualTo("number");
      assertThat(errorOf(result).issues()).extracting(Issue::code).containsExactly("wrong_type");
    }
  }
}
