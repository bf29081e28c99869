package dev.assay.evidence;

import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.json;
import static dev.assay.support.Results.lastMessage;
import static dev.assay.support.Results.tree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.Grounded;
import dev.assay.Issue;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import dev.assay.provider.ProviderException;
import dev.assay.support.Part;
import dev.assay.support.Zoo;
import dev.assay.testing.FakeProvider;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class GroundingTest {
  private static final String TEXT = "HARBOR SUPPLY LTD\nPaid 04/03/2026\nTotal 65.00";
  private static final String RIGHT =
      json("{'vendor':'Harbor Supply','paid':'2026-03-04','total':65,'note':null}");
  private static final Bill BILL =
      new Bill("Harbor Supply", LocalDate.of(2026, 3, 4), new BigDecimal("65"), Optional.empty());

  record Bill(
      String vendor,
      @JsonPropertyDescription("The day of payment") LocalDate paid,
      BigDecimal total,
      Optional<String> note) {}

  private final FakeProvider fake = FakeProvider.replying();
  private final Extractor<Bill> bills = Extractor.of(Bill.class).withProvider(fake).withGrounding();

  private JsonNode offered(int request, String field) {
    return tree(fake.requests().get(request).schema()).get("properties").get(field).get("enum");
  }

  @Test
  void theFirstRequestIsTheSameAsWithoutGrounding() {
    fake.thenReply(RIGHT).thenReply(RIGHT);

    assertThat(bills.extract(TEXT).orElseThrow()).isEqualTo(BILL);
    Extractor.of(Bill.class).withProvider(fake).extract(TEXT);

    assertThat(fake.requests().get(0))
        .usingRecursiveComparison()
        .ignoringFields("timeLeft")
        .isEqualTo(fake.requests().get(1));
  }

  @Test
  void anOptionalValueThatIsNotInTheSourceComesBackEmpty() {
    fake.thenReply(RIGHT.replace("null", "\"Thank you\""));

    Extraction<Bill> result = bills.extract(TEXT);

    assertThat(result.orElseThrow()).isEqualTo(BILL);
    assertThat(result.trace().dropped())
        .extracting(Issue::message)
        .containsExactly("note: the string \"Thank you\" is not in the document");
  }

  @Test
  void aRequiredOneIsAskedForAgainAmongWhatTheSourceHolds() {
    fake.thenReply(
            json("{'vendor':'Harbour Supplies Ltd','paid':'0403-03-20','total':65,'note':'none'}"))
        .thenReply(json("{'vendor':'HARBOR SUPPLY LTD','paid':'2026-03-04'}"));

    Extraction<Bill> result = bills.extract(TEXT);

    assertThat(result.orElseThrow())
        .isEqualTo(new Bill("HARBOR SUPPLY LTD", BILL.paid(), BILL.total(), Optional.empty()));
    assertThat(offered(1, "paid")).isEqualTo(tree(json("['2026-03-04','2026-04-03',null]")));
    assertThat(offered(1, "vendor").get(0).asText()).isEqualTo("HARBOR SUPPLY LTD");
    assertThat(fake.requests().get(1).messages()).hasSize(3);
    assertThat(fake.requests().get(1).messages().get(2).text()).contains("The day of payment");
    assertThat(result.trace().attempts()).hasSize(2);
    assertThat(result.trace().changedByRepair()).containsExactly("vendor", "paid");
    assertThat(result.trace().dropped()).extracting(Issue::path).containsExactly("note");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"total\":null}", "{\"total\":57}", "None of these."})
  void whenNoCandidateIsChosenTheRepairIsInWordsWithinTheSameBudget(String choice) {
    String invented = RIGHT.replace("65", "56");
    fake.thenReply(invented).thenReply(choice).thenReply(invented);

    ExtractionError error = errorOf(bills.extract(TEXT));

    assertThat(error.issues())
        .extracting(Issue::code, Issue::path)
        .containsExactly(tuple("not_in_source", "total"));
    assertThat(fake.requests().get(2).messages().get(1).text()).isEqualTo(invented);
    assertThat(lastMessage(fake.requests().get(2))).contains("total: 56 is not in the document");
  }

  @Test
  void aServerThatRejectsTheCandidatesKeepsItsMode() {
    fake.thenReply(RIGHT.replace("65", "56"))
        .thenFail(ProviderException.Kind.MODE_REJECTED)
        .thenReply(RIGHT);

    Extraction<Bill> result = bills.extract(TEXT);

    assertThat(result.orElseThrow()).isEqualTo(BILL);
    assertThat(result.trace().stepDowns()).isEmpty();
  }

  @Test
  void aValueCopiedFromAnExampleIsReportedAsAbsent() {
    fake.offering(Mode.PROMPTED).thenReply(json("{'name':'gasket','qty':6}")).thenReply(Part.GOOD);

    Extraction<Part> result =
        Extractor.of(Part.class)
            .withProvider(fake)
            .withExample("one gasket", new Part("gasket", 1))
            .withGrounding()
            .extract("six hinges, of the usual hinge");

    assertThat(lastMessage(fake.requests().get(1)))
        .contains("name: the string \"gasket\" is not in the document");
    assertThat(result.orElseThrow()).isEqualTo(Part.HINGE);
  }

  enum Level {
    LOW,
    MODERATE,
    underTwenty,
    FROM_20_TO_25,
    CREDIT_CARD,
    A
  }

  @ParameterizedTest
  @CsvSource({
    "Moderately priced, MODERATE, true",
    "twenty at most, underTwenty, true",
    "£20-24, FROM_20_TO_25, true",
    "grade A, A, true",
    "Paid by card., CREDIT_CARD, true",
    "Credit note. Paid in cash., CREDIT_CARD, false",
    "below 120 to you, FROM_20_TO_25, false",
    "below 120 to you, LOW, false",
    "all is well, A, false"
  })
  void anOptionalEnumStaysOnlyIfTheTextHintsAtIt(String text, Level level, boolean stays) {
    record Venue(Level required, Optional<Level> optional) {}
    String reply = json("{'required':'%s','optional':'%<s'}").formatted(level);

    Extraction<Venue> result =
        Extractor.of(Venue.class)
            .withGrounding()
            .withProvider(FakeProvider.replying(reply))
            .extract(text);

    assertThat(result.orElseThrow())
        .isEqualTo(new Venue(level, Optional.of(level).filter(kept -> stays)));
    assertThat(result.trace().dropped()).hasSize(stays ? 0 : 1);
  }

  @ParameterizedTest
  @EnumSource(Dialect.class)
  void anElementOfAListIsNarrowedWithItsNeighboursAndNeverDropped(Dialect dialect) {
    fake.offering(fake.capabilities().withDialect(dialect))
        .thenReply(json("[{'name':'pin','qty':2},{'name':'hinge','qty':9}]"))
        .thenReply(json("{'[1].qty':6}"));

    assertThat(
            Extractor.listOf(Part.class)
                .withProvider(fake)
                .withGrounding()
                .extract("2 pin, 6 hinge, 1.5 kg")
                .orElseThrow())
        .containsExactly(new Part("pin", 2), Part.HINGE);
    assertThat(fake.requests().get(1).schema()).contains("hinge", "null").doesNotContain("1.5");
  }

  @Grounded
  record Quote(String words, Zoo.Term term) {}

  record Review(
      String summary,
      Quote quote,
      @Grounded Optional<Integer> stars,
      @Grounded Optional<Zoo.Term> term) {}

  @Test
  void theAnnotationGroundsItsOwnPartAloneAndLeavesTheSchemaAsItIs() {
    Extractor<Review> reviews = Extractor.of(Review.class).withProvider(fake).withMaxAttempts(1);
    String reply =
        json(
            "{'summary':'positive','quote':{'words':'a"
                + " text','term':'PREPAID'},'stars':5,'term':'PREPAID'}");
    fake.thenReply(reply).thenReply(reply).thenReply(reply);

    assertThat(reviews.extract("a text").trace().dropped())
        .extracting(Issue::path)
        .containsExactly("stars", "term");
    assertThat(reviews.extract("a text: five stars, prepaid").trace().dropped()).isEmpty();
    assertThat(errorOf(reviews.extract("other words")).issues())
        .extracting(Issue::path)
        .containsExactly("quote.words");
    assertThat(reviews.jsonSchema()).doesNotContain("x-");
  }

  @Test
  void theAnnotationIsRefusedWhereItCouldDoNothing() {
    record Flag(@Grounded boolean paid) {}

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Extractor.of(Flag.class))
        .withMessageStartingWith("Flag.paid is @Grounded");
  }

  @Test
  void aRunTimeSchemaIsGroundedToo() {
    fake.thenReply(json("{'city':'Oslo','zip':'0150'}"));
    String schema =
        json(
            "{'type':'object','properties':{'city':{'type':'string'},'zip':{'type':'string'}},'required':['city']}");

    assertThat(
            Extractor.ofSchema(schema)
                .withProvider(fake)
                .withGrounding()
                .extract("to Oslo")
                .orElseThrow())
        .isEqualTo(Map.of("city", "Oslo"));
  }
}
