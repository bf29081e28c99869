package dev.assay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.FakeProvider;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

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
}
