package dev.assay.evidence;

import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Grounded;
import dev.assay.Issue;
import dev.assay.NotGrounded;
import dev.assay.testing.FakeProvider;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Leaving one field out of grounding. */
class ExemptionTest {
  record Line(String item, String note) {}

  record Order(String summary, List<Line> lines) {}

  private static final String ORDER =
      json("{'summary':'small','lines':[{'item':'rope','note':'urgent'}]}");

  private static <T> Extraction<T> extract(Extractor<T> extractor, String reply, String text) {
    return extractor.withProvider(FakeProvider.replying(reply)).withMaxAttempts(1).extract(text);
  }

  @Test
  void theAnnotationExemptsAComponentWithAllThatIsInIt() {
    @Grounded
    record Quote(String words) {}
    @Grounded
    record Review(
        String author,
        @NotGrounded Optional<String> summary,
        @NotGrounded List<Quote> gist,
        @NotGrounded Duration stay) {}
    String reply =
        json("{'author':'Ann','summary':'good','gist':[{'words':'fine'}],'stay':'PT1H'}");

    for (Extractor<Review> reviews :
        List.of(Extractor.of(Review.class), Extractor.of(Review.class).withGrounding())) {
      assertThat(extract(reviews, reply, "Ann loved it").orElseThrow().summary()).contains("good");
      assertThat(errorOf(extract(reviews, reply, "Bob loved it")).issues())
          .extracting(Issue::path)
          .containsExactly("author");
    }
  }

  @Test
  void aPathExemptsAFieldOfAJavaTypeOrARunTimeSchema() {
    Extractor<Order> typed = Extractor.of(Order.class);
    for (Extractor<?> orders : List.of(typed, Extractor.ofSchema(typed.jsonSchema()))) {
      Extractor<?> some = orders.withoutGrounding("summary").withGrounding();

      assertThat(errorOf(extract(some, ORDER, "a rope")).issues())
          .extracting(Issue::path)
          .containsExactly("lines[0].note");
      assertThat(extract(some.withoutGrounding("lines[].note"), ORDER, "a rope").trace().evidence())
          .containsOnlyKeys("lines[0].item");
      assertThat(extract(some.withoutGrounding("lines"), ORDER, "nothing").isSuccess()).isTrue();
      assertThat(some.jsonSchema()).isEqualTo(orders.jsonSchema());
    }
  }

  @Test
  void anExemptionHoldsInPartsAndWithChoices() {
    FakeProvider fake = FakeProvider.replying(ORDER, json("{'summary':'small','lines':[]}"));

    Order order =
        Extractor.of(Order.class)
            .withGrounding()
            .withoutGrounding("summary")
            .withoutGrounding("lines[].note")
            .withChoices("lines[].item", List.of("rope", "buoy"))
            .withPartLength(200)
            .withProvider(fake)
            .extract("Send a rope. " + "We wait for it. ".repeat(15))
            .orElseThrow();

    assertThat(order).isEqualTo(new Order("small", List.of(new Line("rope", "urgent"))));
    assertThat(fake.requests()).hasSize(2);
  }

  @Test
  void aPathThatTheSchemaLacksIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Extractor.of(Order.class).withoutGrounding("lines[].notes"))
        .withMessageContainingAll("lines[].notes", "[item, note]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Extractor.of(Order.class).withoutGrounding("lines.note"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Extractor.of(Order.class).withoutGrounding(""));
  }

  @Test
  void theHintAdvisesAnExemptionAndNotAnOptionalField() {
    Extraction<Order> result =
        Extractor.of(Order.class)
            .withGrounding()
            .withProvider(FakeProvider.replying(ORDER, ORDER, ORDER))
            .extract("an urgent rope");

    assertThat(errorOf(result).hint().orElseThrow())
        .startsWith("summary failed")
        .contains("@NotGrounded", "withoutGrounding")
        .doesNotContain("optional");
  }
}
