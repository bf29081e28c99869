package dev.assay.evidence;

import static dev.assay.support.Results.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Grounded;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Mode;
import dev.assay.provider.Request;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When a refused value is asked for again among those that the text holds, and when it is not. */
class NarrowedQuestionTest {
  record Amount(BigDecimal total) {}

  record Deadline(LocalDate dueDate) {}

  record Item(String name) {}

  record Shop(@JsonPropertyDescription("Who sold it") String seller) {}

  /**
   * The values that are offered in place of the only one of a reply; none if it is repaired in
   * words.
   */
  private static JsonNode offered(Class<?> type, String text, String value) {
    return offered(type, text, value, false);
  }

  private static JsonNode offered(Class<?> type, String text, String value, boolean isLocal) {
    String field = type.getRecordComponents()[0].getName();
    String reply = "{\"" + field + "\":" + (type == Amount.class ? value : Json.quote(value)) + "}";
    FakeProvider fake = FakeProvider.replying(reply, reply);
    if (isLocal) {
      fake.offering(fake.capabilities().withShowsSchema(false).withConstrainsDecoding(true));
    }

    Extraction<?> result =
        Extractor.of(type)
            .withGrounding()
            .withMaxAttempts(2)
            .withProvider(fake)
            .extract(text.replace("\\n", "\n"));

    assertThat(result.isSuccess()).isFalse();
    Request second = fake.requests().get(1);
    return second.schema().equals(fake.requests().get(0).schema())
        ? Json.array()
        : Json.array()
            .addAll(
                tree(second.schema()).path("properties").findValues("enum").stream()
                    .flatMap(Json::elements)
                    .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Invoice 17: a dozen eggs                 | 12
          two dozen eggs                           | 24
          Total: 5 dozen, order 8                  | 60
          Total 3 gross                            | 432
          Total: half a kilo, invoice 4711         | 0.5
          Total 5 and a half                       | 5.5
          Total: 12 euros 50                       | 12.5
          Total 40,00 Haben                        | -40
          Total 1,250 (in thousands)               | 1250000
          Total 3.5 grand                          | 3500
          Tea 2.00, jam 3.10, egg 0.45 | 5.55
          Tea 2.00, jam 3.10, egg 7.40. Total: 12 euros 50 | 12.5
          Total MMXXVI, page 3                     | 2026
          合计壹仟贰佰叁拾肆圆伍角陆分，共 2 页       | 1234.56
          Total: ikhulu namashumi amabili, item 7  | 120
          """)
  void aNumberThatCannotBeReadIsNotTradedForOneThatCan(String text, String right) {
    assertThat(offered(Amount.class, text, right)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Invoice date 2 March 2026, due next Friday          | 2026-03-06
          Printed 01.02.2026. Due on Christmas Day            | 2026-12-25
          تاریخ ۱۴۰۴/۱۲/۱۳                                     | 2026-03-04
          Founded 20/02/1890. Due on Christmas Day 2026       | 2026-12-25
          Due 13 Esfand 1404, sent 2026-01-05                 | 2026-03-04
          Due on Christmas Day 1642, filed 2026-01-05         | 1642-12-25
          Due: 令 08.03.04                                     | 2026-03-04
          Due 04/03/2026, ours of 25/02/2026                  | 2026-04-03
          """)
  void norIsADate(String text, String right) {
    assertThat(offered(Deadline.class, text, right)).isEmpty();
  }

  @Test
  void norIsATextForAPieceOfIt() {
    assertThat(
            offered(
                Item.class,
                "Oak table with\\n2\\n200.00\\ntwo drawers",
                "Oak table with two drawers"))
        .isEmpty();
    assertThat(offered(Item.class, "Dose 1,5 mg", "15 mg"))
        .extracting(JsonNode::asText)
        .doesNotContain("5 mg")
        .contains("1,5 mg");
  }

  @Test
  void norIsAChoiceThatTheTextHintsAtForOneThatItNames() {
    enum Method {
      CASH,
      CREDIT_CARD
    }
    record Payment(@Grounded Method method) {}

    assertThat(offered(Payment.class, "We take credit cards, never cash", "CREDIT_CARD")).isEmpty();
    assertThat(offered(Payment.class, "Paid in cash", "CREDIT_CARD"))
        .extracting(JsonNode::asText)
        .contains("CASH");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Total 65.00                | 99    | 65
          TOTAL AMOUNT\\nRM 7.60     | 12    | 7.6
          Zu zahlen 1.284,50 €       | 1248.5 | 1284.5
          合計 12,850円               | 12350 | 12850
          """)
  void aMiscopiedNumberOrOneWhoseLabelledPlaceWasReadIsAskedForAgain(
      String text, String slip, BigDecimal right) {
    assertThat(offered(Amount.class, text, slip))
        .anyMatch(value -> value.isNumber() && value.decimalValue().compareTo(right) == 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          25/03/2018 09:42       | 2503-03-25 | 2018-03-25
          25-03-18               | 2503-03-18 | 2018-03-25
          Due 4 March 2026       | 2026-07-19 | 2026-03-04
          bis 4. März 2026       | 2023-03-04 | 2026-03-04
          DATE:25/03/18 19:46    | 2503-03-18 | 2018-03-25
          03-02-16               | 1628-04-28 | 2016-02-03
          28/03/2018             | 1730-04-28 | 2018-03-28
          DOB: 14/03/65          | 1403-03-14 | 1965-03-14
          """)
  void soIsSuchADate(String text, String slip, String right) {
    assertThat(offered(Deadline.class, text, slip)).extracting(JsonNode::asText).contains(right);
  }

  @Test
  void aTextThatSkipsWordsOfOneLineIsOfferedItWhole() {
    assertThat(
            offered(Item.class, "Sold: Oak table, waxed, with drawers", "Oak table with drawers"))
        .map(JsonNode::textValue)
        .contains("Oak table, waxed, with drawers");
  }

  @Test
  void aLocalEngineIsAskedAgainOnLessProof() {
    String columns = "TOTAL\nCASH\nCHANGE\n7.50\n20.00\n12.50";

    assertThat(offered(Amount.class, "Bread 15.90", "1590", true))
        .extracting(JsonNode::asDouble)
        .contains(15.9);
    assertThat(offered(Amount.class, columns, "35.98", true))
        .extracting(JsonNode::asDouble)
        .contains(7.5);
  }

  @Test
  void aValueThatRepeatsItsDescriptionIsOfferedTheLines() {
    assertThat(offered(Shop.class, "ACME LTD\n1 High St\n12.50\nThank you", "Who sold it."))
        .map(JsonNode::textValue)
        .containsExactly("ACME LTD", "1 High St", "Thank you", null);
    assertThat(offered(Shop.class, "Bought from ACME today", "Who sold it")).isEmpty();
  }

  @Test
  void aScriptThatAnswersTheQuestionWorksWhereItIsNotAsked() {
    FakeProvider script =
        FakeProvider.replying("{\"name\":\"hinge\",\"qty\":7}", "{\"qty\":6}")
            .offering(Mode.STRICT_SCHEMA);

    Extraction<Part> result =
        Extractor.of(Part.class).withGrounding().withProvider(script).extract("6 of the hinge");

    assertThat(script.requests().get(1).schema()).isEqualTo(script.requests().get(0).schema());
    assertThat(result.orElseThrow()).isEqualTo(Part.HINGE);
  }
}
