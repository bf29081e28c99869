package dev.assay.extract;

import static dev.assay.support.Results.issuesOf;
import static dev.assay.support.Results.lastMessage;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extractor;
import dev.assay.testing.FakeProvider;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GarbledTextTest {
  record Delivery(String city, Optional<String> note, Map<String, List<String>> extras) {}

  private static final Extractor<Delivery> DELIVERIES = Extractor.of(Delivery.class);
  private static final String RIGHT = "{\"city\":\"Nürnberg\",\"extras\":{}}";

  @ParameterizedTest
  @ValueSource(strings = {"0000", "0007", "001b", "007f", "0096", "d83d"})
  void aBrokenEscapeIsRepaired(String code) {
    FakeProvider model =
        FakeProvider.replying("{\"city\":\"N\\u" + code + "fcrnberg\",\"extras\":{}}", RIGHT);

    Delivery delivery =
        DELIVERIES.withProvider(model).extract("Delivery to Nürnberg").orElseThrow();

    assertThat(delivery.city()).isEqualTo("Nürnberg");
    assertThat(lastMessage(model.requests().get(1)))
        .contains("city: holds the character U+" + code.toUpperCase(Locale.ROOT));
  }

  @Test
  void itIsFoundInKeysListsAndRunTimeSchemas() {
    assertThat(issuesOf(DELIVERIES, "{'city':'Bonn','extras':{'a\\b':['ok','\\f']}}"))
        .hasSize(2)
        .allMatch(issue -> issue.startsWith("extras"));
    assertThat(issuesOf(Extractor.ofSchema("{\"type\":\"object\"}"), "{'any':{'city':'\\u0000'}}"))
        .singleElement()
        .asString()
        .startsWith("any.city: holds");
  }

  @Test
  void groundingDoesNotDropItInPlaceOfARepair() {
    FakeProvider model =
        FakeProvider.replying(
            "{\"city\":\"Bonn\",\"note\":\"N\\u0000fcrnberg\",\"extras\":{}}",
            "{\"city\":\"Bonn\",\"note\":\"Nürnberg\",\"extras\":{}}");

    Delivery delivery =
        DELIVERIES
            .withGrounding()
            .withProvider(model)
            .extract("Bonn, by way of Nürnberg")
            .orElseThrow();

    assertThat(delivery.note()).contains("Nürnberg");
  }

  @Test
  void whatTheInputHasAndLineEndsAndEmojiAreKept() {
    FakeProvider model =
        FakeProvider.replying("{\"city\":\"a\\fb\\t\\r\\n\\ud83d\\ude00\",\"extras\":{}}");

    assertThat(DELIVERIES.withProvider(model).extract("a\fb").orElseThrow().city())
        .isEqualTo("a\fb\t\r\n😀");
  }
}
