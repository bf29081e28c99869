package dev.assay.written;

import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.json;
import static dev.assay.support.Results.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.DateOrder;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Issue;
import dev.assay.StreamEvent;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.support.ModelServer;
import dev.assay.testing.FakeProvider;
import dev.assay.testing.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopiedDatesTest {
  record Bill(LocalDate issued) {}

  record Visit(String place, Optional<LocalDate> day) {}

  private static final Extractor<Bill> BILLS = Extractor.of(Bill.class).withMaxAttempts(1);

  private static String copy(String date, String order) {
    return "{'asWritten':'%s','datesAreWritten':'%s'}".formatted(date, order);
  }

  private static <T> Extraction<T> extract(Extractor<T> extractor, String text, String reply) {
    try (var server = ModelServer.replying(json(reply))) {
      return extractor.withProvider(server.constrainingProvider()).extract(text);
    }
  }

  private static Extraction<Bill> bill(Extractor<Bill> bills, String text, String issued) {
    return extract(bills, text, "{'issued':" + issued + "}");
  }

  private static JsonNode requestFor(Extractor<?> bills, UnaryOperator<Capabilities> change) {
    try (var server = ModelServer.replying(json("{'issued':'2018-03-25'}"))) {
      bills
          .withProvider(server.constrainingProvider().withCapabilities(change))
          .extract("Issued 25/03/2018 at 09:42, due 4 April 2018")
          .orElseThrow();
      return server.body(0);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          25/03/2018             | 2018-03-25
          03/25/2018             | 2018-03-25
          25-03-2018 09:42:19 AM | 2018-03-25
          Date: March 25, 2018   | 2018-03-25
          25. März 2018          | 2018-03-25
          2018年3月25日           | 2018-03-25
          2018-03-04             | 2018-03-04
          """)
  void convertsADateWithOneReading(String written, LocalDate meant) {
    for (String sent : List.of("'" + written + "'", copy(written, "month first"))) {
      assertThat(bill(BILLS, "Bill. " + written, sent).orElseThrow().issued()).isEqualTo(meant);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "04/03/2018, day first, 2018-03-04",
    "04/03/2018, month first, 2018-04-03",
    "04/03/18, year first, 2004-03-18",
    "05/05/18, month first, 2018-05-05",
    "25/03/18, month first, 2018-03-25"
  })
  void theModelSettlesADateThatNothingElseDoes(String written, String order, LocalDate meant) {
    assertThat(bill(BILLS, "Bill " + written, copy(written, order)).orElseThrow().issued())
        .isEqualTo(meant);
  }

  @Test
  void theOtherDatesOutrankTheModelAndTheStatedOrderOutranksThem() {
    String text = "Issued 04/03/2018, due 04/25/2018";
    String sent = copy("04/03/2018", "day first");

    assertThat(bill(BILLS, text, sent).orElseThrow().issued()).isEqualTo("2018-04-03");
    assertThat(bill(BILLS.withDateOrder(DateOrder.DAY_FIRST), text, sent).orElseThrow().issued())
        .isEqualTo("2018-03-04");
  }

  @Test
  void aDateThatNothingSettlesIsRepaired() {
    try (var server =
        ModelServer.replying(json("{'issued':'04/03/2018'}"), json("{'issued':'2018-04-03'}"))) {
      Extraction<Bill> result =
          Extractor.of(Bill.class)
              .withProvider(server.constrainingProvider())
              .extract("Bill 04/03/2018");

      assertThat(result.orElseThrow().issued()).isEqualTo("2018-04-03");
      Issue issue = result.trace().attempts().get(0).issues().get(0);
      assertThat(issue.code()).isEqualTo("ambiguous");
      assertThat(issue.message()).contains("issued", "2018-03-04", "2018-04-03");
    }
  }

  @Test
  void noOrderChoosesBetweenTwoDatesInOneCopy() {
    String both = "25/03/2018 or 04/26/2018";

    assertThat(errorOf(bill(BILLS, both, copy(both, "day first"))).issues())
        .extracting(Issue::code)
        .containsExactly("ambiguous");
  }

  @Test
  void anUnreadableDateIsNotExchangedForAnotherOfTheText() {
    String reply = json("{'issued':'the day after Easter'}");
    try (var server = ModelServer.replying(reply, reply)) {
      Extraction<Bill> result =
          BILLS
              .withGrounding()
              .withMaxAttempts(2)
              .withProvider(server.constrainingProvider())
              .extract("Issued the day after Easter. Printed 25/03/2018.");

      assertThat(errorOf(result).issues().get(0).message()).contains("is not a whole date");
      assertThat(server.body(1).get("response_format"))
          .isEqualTo(server.body(0).get("response_format"));
    }
  }

  @Test
  void anOptionalDateMayBeNullOrBlank() {
    for (String day : List.of("null", copy("", "day first"))) {
      assertThat(extract(Extractor.of(Visit.class), "Oslo", "{'place':'Oslo','day':" + day + "}"))
          .extracting(Extraction::orElseThrow)
          .isEqualTo(new Visit("Oslo", Optional.empty()));
    }
  }

  @Test
  void anOptionalDateMayComeWithoutBracesAndThenCarriesItsOrder() {
    String reply = json("{'place':'Oslo','day':'04/03/2026 (month first)'}");
    try (var server = ModelServer.replying(reply)) {
      Extraction<Visit> result =
          Extractor.of(Visit.class)
              .withProvider(server.constrainingProvider())
              .extract("Oslo, 04/03/2026. Booked 9 May 2025.");

      assertThat(result.orElseThrow().day()).contains(LocalDate.of(2026, 4, 3));
      assertThat(server.body(0).findPath("day").at("/anyOf/2/anyOf/0/enum"))
          .map(JsonNode::asText)
          .contains("04/03/2026 (day first)", "04/03/2026 (month first)", "9 May 2025");
    }
  }

  @Test
  void theModelIsOfferedTheTextsOwnSpellingsAndTheIsoForm() {
    JsonNode options =
        requestFor(BILLS, model -> model).findPath("schema").findPath("asWritten").get("anyOf");

    assertThat(options.at("/0/enum")).isEqualTo(tree(json("['25/03/2018','4 April 2018']")));
    assertThat("1999-12-31").matches(options.at("/1/pattern").asText());
  }

  @Test
  void otherServersAndTheFirstPromptVersionKeepTheIsoFormat() {
    List<UnaryOperator<Capabilities>> others =
        List.of(
            model -> model.withPromptVersion(1),
            model -> model.withShowsSchema(true),
            model -> model.withConstrainsDecoding(false));
    for (var other : others) {
      assertThat(requestFor(BILLS, other).findPath("issued").get("format").asText())
          .isEqualTo("date");
    }
  }

  @Test
  void everyModelIsToldTheStatedOrder() {
    FakeProvider hosted =
        FakeProvider.replying(json("{'issued':'2018-03-04'}")).offering(Mode.TOOL_CALL);

    BILLS.withDateOrder(DateOrder.MONTH_FIRST).withProvider(hosted).extract("03/04/2018");

    assertThat(hosted.requests().get(0).system()).contains("dates are written month first");
  }

  @Test
  void anExampleIsShownInTheFormThatIsAskedFor() {
    Extractor<Bill> taught = BILLS.withExample("On 03/04/2026", new Bill(LocalDate.of(2026, 3, 4)));

    assertThat(requestFor(taught, model -> model).at("/messages/0/content").asText())
        .contains(json("{'issued':" + copy("03/04/2026", "month first") + "}"));
  }

  @Test
  void aRunTimeSchemaHasItsDatesConvertedAndItsTextsLeftAlone() {
    String schema =
        """
        {"type":"object","required":["days","note"],"$defs":{"day":{"type":"string","format":"date"}},
         "properties":{"days":{"type":"array","items":{"$ref":"#/$defs/day"}},"note":{"type":"string"}}}
        """;
    String reply =
        "{'days':['25/03/2018'," + copy("4/3/2018", "day first") + "],'note':'4/3/2018'}";

    assertThat(extract(Extractor.ofSchema(schema), "25/03/2018, 4/3/2018", reply).orElseThrow())
        .isEqualTo(Map.of("days", List.of("2018-03-25", "2018-03-04"), "note", "4/3/2018"));
  }

  @Test
  void aStreamShowsOnlyConvertedDates() {
    String reply =
        json(
            "{'value':[{'issued':"
                + copy("25/03/2018", "day first")
                + "},{'issued':'26/03/2018'}]}");
    List<Object> elements = new ArrayList<>();
    try (var server = ModelServer.start(Pieces.of(reply));
        var stream =
            Extractor.listOf(Bill.class).withProvider(server.constrainingProvider()).stream(
                "25/03/2018 and 26/03/2018")) {
      for (StreamEvent event : stream) {
        assertThat(event).isNotInstanceOf(StreamEvent.Discard.class);
        if (event instanceof StreamEvent.Element element) {
          elements.add(element.value());
        } else if (event instanceof StreamEvent.Snapshot snapshot) {
          assertThat(tree(snapshot.json()).findValuesAsText("issued"))
              .isSubsetOf("2018-03-25", "2018-03-26");
        }
      }
    }

    assertThat(elements)
        .containsExactly(new Bill(LocalDate.of(2018, 3, 25)), new Bill(LocalDate.of(2018, 3, 26)));
  }

  @Test
  void eachPartOfALongTextHasItsDatesConverted() {
    String filler = " Nothing more is said of it.".repeat(20);
    String text = "Oslo, 25/03/2018." + filler + "\n\nRome, 26/03/2018." + filler;
    String visit = "{'value':[{'place':'%s','day':%s}]}";
    try (var server =
        ModelServer.replying(
            json(visit.formatted("Oslo", copy("25/03/2018", "day first"))),
            json(visit.formatted("Rome", "'26/03/2018'")))) {
      List<Visit> visits =
          Extractor.listOf(Visit.class)
              .withPartLength(1_000)
              .withMaxConcurrentParts(1)
              .withProvider(server.constrainingProvider())
              .extract(text)
              .orElseThrow();

      assertThat(visits)
          .extracting(each -> each.day().orElseThrow().toString())
          .containsExactly("2018-03-25", "2018-03-26");
    }
  }

  @Test
  void aRecordingReplaysInTheFormInWhichItWasMade(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("bills.json");
    try (var server = ModelServer.replying(json("{'issued':'25/03/2018'}"))) {
      BILLS
          .withProvider(Recording.record(server.constrainingProvider(), file))
          .extract("On 25/03/2018");
    }
    Provider replay = Recording.replay(file);

    assertThat(BILLS.withProvider(replay).extract("On 25/03/2018").orElseThrow().issued())
        .isEqualTo("2018-03-25");
    assertThat(replay.capabilities().promptVersion()).isEqualTo(2);
  }
}
