package dev.assay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfidenceTest {
  record Line(String item, int quantity) {}

  record Order(
      String supplier,
      Optional<String> buyer,
      BigDecimal total,
      boolean paid,
      List<Line> lines,
      List<String> notes) {}

  private static final String TEXT = "Acme Tools Ltd\nSold to Jo Bloggs\n3 hammers\nTotal: 45.00";

  private static String order(String supplier, String buyer, String total) {
    return """
    {"supplier": "%s", "buyer": %s, "total": %s, "paid": false,
     "lines": [{"item": "hammers", "quantity": 3}], "notes": []}\
    """
        .formatted(supplier, buyer == null ? "null" : '"' + buyer + '"', total);
  }

  private static Extractor<Order> orders(String... replies) {
    return Extractor.of(Order.class).withProvider(FakeProvider.replying(replies));
  }

  private static Map<String, Double> scores(Extractor<Order> extractor) {
    return extractor.withConfidence().extract(TEXT).trace().confidence();
  }

  private static final String RIGHT = order("Acme Tools Ltd", "Jo Bloggs", "45.00");

  @Test
  void scoresEveryValueAndEverythingLeftEmpty() {
    Map<String, Double> scores = scores(orders(order("Acme Tools Ltd", null, "45.00")));

    assertThat(scores)
        .containsOnlyKeys(
            "supplier", "buyer", "total", "paid", "lines[0].item", "lines[0].quantity", "notes");
    assertThat(scores.values()).allSatisfy(score -> assertThat(score).isBetween(0.0, 1.0));
  }

  @Test
  void isEmptyUnlessAskedForAndAfterAFailure() {
    assertThat(orders(RIGHT).extract(TEXT).trace().confidence()).isEmpty();
    assertThat(scores(orders("{}").withMaxAttempts(1))).isEmpty();
  }

  @Test
  void aValueThatTheTextLacksRanksBelowAllThatItHolds() {
    Map<String, Double> scores = scores(orders(order("Acme Tools Ltd", "Jo Bloggs", "54.00")));

    assertThat(scores.get("total"))
        .isLessThan(scores.get("supplier"))
        .isLessThan(scores.get("buyer"))
        .isLessThan(scores.get("lines[0].quantity"));
  }

  @Test
  void oneStretchOfTextInTwoFieldsLowersBoth() {
    Map<String, Double> right = scores(orders(RIGHT));
    Map<String, Double> twice = scores(orders(order("Acme Tools Ltd", "Acme Tools Ltd", "45.00")));

    assertThat(twice.get("supplier")).isLessThan(right.get("supplier"));
    assertThat(twice.get("buyer")).isLessThan(right.get("buyer"));
  }

  @Test
  void aRepairedValueRanksBelowTheSameValueGivenAtOnce() {
    Map<String, Double> repaired =
        scores(orders(order("Acme Tools Ltd", "Jo Bloggs", "\"a lot\""), RIGHT));

    assertThat(repaired.get("total")).isLessThan(scores(orders(RIGHT)).get("total"));
  }

  @Test
  void aWhollyRightAnswerScoresHighWithoutProbabilities() {
    assertThat(scores(orders(RIGHT)).values()).allMatch(score -> score > 0.5);
  }

  enum Food {
    Indian,
    French
  }

  record Venue(Optional<String> name, Optional<Food> food, Optional<Boolean> parking) {}

  private static double score(Extractor<?> extractor, String text, String path, String... replies) {
    Extraction<?> result =
        extractor
            .withProvider(
                FakeProvider.replying(
                    Stream.of(replies)
                        .map(reply -> reply.replace('\'', '"'))
                        .toArray(String[]::new)))
            .withConfidence()
            .extract(text);
    result.orElseThrow();
    return result.trace().confidence().get(path);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          Luna serves French food | food | {'food':'French'} | {'food':'Indian'}
          The Indian Queen is French | food | {'name':'The Indian Queen','food':'French'} | {'name':'The Indian Queen','food':'Indian'}
          Luna has no free parking | parking | {'parking':false} | {'parking':true}
          Luna has free parking | parking | {'parking':true} | {'parking':false}
          Luna hat kein Parking | parking | {'parking':false} | {'parking':true}
          Name: Luna. Owner: Sol | name | {'name':'Luna'} | {'name':'Sol'}
          We ate at Luna last night | name | {'name':'Luna'} | {'name':'We ate at Luna last night'}
          """)
  void theRightReadingRanksAboveTheWrongOne(String text, String path, String right, String wrong) {
    Extractor<Venue> venues = Extractor.of(Venue.class);

    assertThat(score(venues, text, path, right)).isGreaterThan(score(venues, text, path, wrong));
  }

  @Test
  void aPieceOfARunOfPhrasesRanksBelowTheWhole() {
    Extractor<Venue> venues = Extractor.of(Venue.class);
    String text = "Luna\nUnit 3, Mill Lane,\nLeeds, LS1 4AP\nTel: 555";

    assertThat(score(venues, text, "name", "{'name':'Unit 3, Mill Lane, Leeds, LS1 4AP'}"))
        .isGreaterThan(score(venues, text, "name", "{'name':'Unit 3, Mill Lane'}"));
  }

  @Test
  void anEmptyFieldRanksLowerWhereTheTextNamesOneOfItsChoices() {
    Extractor<Venue> venues = Extractor.of(Venue.class);

    assertThat(score(venues, "Luna is French", "food", "{}"))
        .isLessThan(score(venues, "Luna is open", "food", "{}"));
  }

  @Test
  void aDroppedValueLeavesAScoredEmptyField() {
    Extractor<Venue> venues = Extractor.of(Venue.class).withGrounding();

    assertThat(score(venues, "Luna is open", "name", "{'name':'Sol'}"))
        .isLessThan(score(venues, "Luna is open", "name", "{}"));
  }

  @Test
  void examplesSpeakForAValueInItsFieldAndAgainstItInAnother(@TempDir Path folder)
      throws IOException {
    record Trip(Optional<String> city, Optional<String> hotel) {}
    Path rows =
        Files.writeString(
            folder.resolve("rows.jsonl"),
            """
            {"id": "1", "text": "A night in Oslo at Bristol", "expected": {"city": "Oslo", "hotel": "Bristol"}}
            {"id": "2", "text": "A week in Rome at Hassler", "expected": {"city": "Rome", "hotel": "Hassler"}}
            """);
    Extractor<Trip> plain = Extractor.of(Trip.class);
    Extractor<Trip> taught = plain.withExamples(Examples.load(rows));
    String right = "{'city':'Bern','hotel':'Savoy'}";
    String text = "A day in Bern at Savoy";

    assertThat(score(taught, text, "city", right))
        .isGreaterThan(score(plain, text, "city", right))
        .isGreaterThan(score(taught, text, "city", "{'city':'Savoy','hotel':'Bern'}"));
  }
}
