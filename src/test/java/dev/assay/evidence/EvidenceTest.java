package dev.assay.evidence;

import static dev.assay.support.Results.json;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Span;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Reply;
import dev.assay.support.Part;
import dev.assay.support.SharedData;
import dev.assay.support.Zoo;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvidenceTest {
  private static Map<String, Span> evidence(Extractor<?> extractor, String text, String reply) {
    Extraction<?> result =
        extractor.withProvider(FakeProvider.replying(reply)).withMaxAttempts(1).extract(text);
    result.orElseThrow();
    return result.trace().evidence();
  }

  private static String found(Class<?> type, String text, String value) {
    Span span = evidence(Extractor.of(type), text, "{\"value\":" + value + "}").get("");
    return span == null ? null : span.text();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          From HARBOR  SUPPLY, LTD. today | Harbor Supply Ltd | HARBOR  SUPPLY, LTD
          at Mr.D.I.Y. (M)                | MR DIY            | Mr.D.I.Y
          Straße 5, Café                  | STRASSE 5         | Straße 5
          株式会社みなと様                 | みなと             | みなと
          priced in €                     | €                 | €
          a concatenation                 | cat               |
          room 1015                       | 101               |
          version 1.5                     | 15                |
          version 1.5                     | 5                 |
          anything                        | ` `               |
          """)
  void aTextIsFoundOnWordBoundariesThroughCaseAndSpacing(String text, String value, String span) {
    assertThat(found(String.class, text, Json.quote(value))).isEqualTo(span);
  }

  @Test
  void aTextIsFoundAcrossLinesAndInEitherUnicodeForm() {
    assertThat(found(String.class, "12 Quay St,\r\nCafe\u0301 Row", "\"12 Quay St Caf\u00e9 Row\""))
        .isEqualTo("12 Quay St,\r\nCafe\u0301 Row");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          total 1.234,50 EUR  | 1234.5   | 1.234,50
          total $1,234.50.    | 1234.5   | 1,234.50
          total 1 234,50      | 1234.5   | 1 234,50
          CHF 1'234.50        | 1234.5   | 1'234.50
          Rs 12,34,567        | 1234567  | 12,34,567
          about 1,234         | 1234     | 1,234
          about 1,234         | 1.234    | 1,234
          RM9.00              | 9        | 9.00
          only .50            | 0.5      | .50
          credit -40          | -40      | -40
          credit -$40         | -40      | -$40
          credit (40.00)      | -40      | 40.00
          invoice INV-2041    | 2041     | 2041
          pages 3-5           | 5        | 5
          sizes 1,2,3         | 2        | 2
          Tea,3,4.50          | 4.5      | 4.50
          Tea,5,100           | 100      | 100
          7,25,Tea            | 25       | 25
          2026-03-04,12       | 12       | 12
          1001.25,1002.25,1003.25,1004.25,1005.25,1006.25 | 1006.25 | 1006.25
          Tea,3,4.50          | 50       |
          paid 12,50, then    | 50       |
          Twenty-four pins    | 24       | Twenty-four
          raised $1.5 million | 1500000  | 1.5 million
          tax at 6%           | 0.06     | 6%
          credit -40          | 40       |
          pages 3-5           | -5       |
          total 112.50        | 12.5     |
          total 12.50         | 50       |
          total 12.50         | 1250     |
          someone             | 1        |
          """)
  void aNumberIsFoundHoweverItIsWritten(String text, String value, String span) {
    assertThat(found(BigDecimal.class, text, value)).isEqualTo(span);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-03-04",
        "04/03/2026",
        "3/4/26",
        "4.3.2026",
        "4 March 2026",
        "March 4, 2026",
        "Mar. 4th 2026",
        "04-MAR-26",
        "04MAR2026",
        "4th day of March, 2026",
        "4. März 2026",
        "4 de marzo de 2026",
        "20260304",
        "2026 Mar 4"
      })
  void aDateIsFoundHoweverItIsWritten(String written) {
    assertThat(found(LocalDate.class, "Paid " + written + " 10:15 by card", "\"2026-03-04\""))
        .isEqualTo(written);
    assertThat(found(LocalDate.class, "Paid " + written + " 10:15 by card", "\"2026-03-05\""))
        .isNull();
  }

  @Test
  void theValuesOfAListElementAreFoundTogetherAndInOrder() {
    String text = "1 pin\n1 hinge\n1 pin";

    Map<String, Span> spans =
        evidence(
            Extractor.listOf(Part.class),
            text,
            json("[{'name':'pin','qty':1},{'name':'hinge','qty':1},{'name':'pin','qty':1}]"));

    assertThat(spans.keySet())
        .containsExactly("[0].name", "[0].qty", "[1].name", "[1].qty", "[2].name", "[2].qty");
    assertThat(spans.values()).extracting(Span::start).containsExactly(2, 0, 8, 6, 16, 14);
  }

  @Test
  void eachElementHasItsOwnMentionOfWhatTheyShare() {
    record Price(String sign, int amount) {}
    record Order(List<String> items) {}

    assertThat(
            evidence(
                    Extractor.listOf(Price.class),
                    "€5\n€5",
                    json("[{'sign':'€','amount':5},{'sign':'€','amount':5}]"))
                .values())
        .extracting(Span::start)
        .containsExactly(0, 1, 3, 4);
    assertThat(
            evidence(
                    Extractor.listOf(Part.class),
                    "pin\n  2\nnut\n  2",
                    json("[{'name':'pin','qty':2},{'name':'nut','qty':2}]"))
                .values())
        .extracting(Span::start)
        .containsExactly(0, 6, 8, 14);
    assertThat(
            evidence(
                    Extractor.listOf(Order.class),
                    "pin\npin",
                    json("[{'items':['pin']},{'items':['pin']}]"))
                .values())
        .extracting(Span::start)
        .containsExactly(0, 4);
  }

  @Test
  void aLongValueIsComparedToItsEnd() {
    String start = "word ".repeat(100);

    assertThat(found(String.class, start + "one " + start + "two", Json.quote(start + "two")))
        .isEqualTo(start + "two");
    assertThat(found(String.class, start + "one", Json.quote(start + "two"))).isNull();
  }

  @Test
  void choicesTagsAndOtherNotationsHaveNoEvidence() {
    record Booking(
        Zoo.Trip trip, Zoo.Term term, Currency currency, LocalDateTime departs, ZoneId zone) {}

    assertThat(
            evidence(
                Extractor.of(Booking.class),
                "Air LH1 PREPAID EUR 4 March 2026 UTC",
                json(
                    "{'trip':{'kind':'Air','flight':'LH1'},'term':'PREPAID','currency':'EUR','departs':'2026-03-04T10:15','zone':'UTC'}")))
        .containsOnlyKeys("trip.flight", "currency", "departs");
  }

  @Test
  void noiseNeitherBreaksTheSearchNorHidesAValue() {
    record Mixed(String text, BigDecimal number, LocalDate date) {}
    List<String> pieces =
        List.of(
            "1",
            "0",
            "31",
            "2026",
            "99999999999",
            ".",
            ",",
            "-",
            "/",
            " ",
            "'",
            "March",
            "ſix",
            "İ",
            "\u0301",
            "٣",
            "\uD83D",
            "🚢",
            "港",
            "\n",
            "%",
            "(");
    Extractor<Mixed> grounded = Extractor.of(Mixed.class).withGrounding();
    Random random = new Random(1);
    for (int i = 0; i < 2_000; i++) {
      String text =
          "x" + random.ints(12, 0, pieces.size()).mapToObj(pieces::get).collect(joining());
      String word = text.substring(random.nextInt(text.length()));
      String reply = "{\"text\":%s,\"number\":1,\"date\":\"2026-03-31\"}";

      Extraction<Mixed> byChance =
          grounded
              .withProvider(request -> Reply.of(reply.formatted(Json.quote(word))))
              .extract(text);
      Extraction<Mixed> planted =
          grounded
              .withProvider(FakeProvider.replying(reply.formatted("\"hinge\"")))
              .extract(text + "\nSold 1 hinge on 31 March 2026 in Oslo\n" + text);

      assertThat(byChance.trace().evidence()).as(text).hasSize(byChance.isSuccess() ? 3 : 0);
      assertThat(planted.trace().evidence()).as(text).containsOnlyKeys("text", "number", "date");
    }
  }

  record Receipt(String company, BigDecimal total, LocalDate date) {}

  @Test
  @SharedData.Required
  void realReceiptsHoldTheirOwnValuesAndNotThoseOfAnotherCompany() throws IOException {
    List<JsonNode> rows = SharedData.rows("data/receipts.jsonl");
    List<String> own = new ArrayList<>();
    List<String> foreign = new ArrayList<>();
    int strangers = 0;
    for (JsonNode row : rows) {
      for (JsonNode other : rows) {
        String reply = other.get("expected").<ObjectNode>deepCopy().without("address").toString();
        boolean isStranger = !other.at("/expected/company").equals(row.at("/expected/company"));
        if (isStranger || other.equals(row)) {
          (isStranger ? foreign : own)
              .addAll(
                  evidence(Extractor.of(Receipt.class), row.get("text").asText(), reply).keySet());
          strangers += isStranger ? 1 : 0;
        }
      }
    }

    System.out.println(
        "Evidence in "
            + rows.size()
            + " receipts for their own values: "
            + own.stream().collect(groupingBy(field -> field, counting()))
            + "; for others': "
            + foreign.size()
            + " of "
            + 3 * strangers);
    assertThat(List.of("company", "total", "date"))
        .allMatch(field -> Collections.frequency(own, field) >= 0.95 * rows.size());
    assertThat(foreign).hasSizeLessThanOrEqualTo(3 * strangers / 20);
  }
}
