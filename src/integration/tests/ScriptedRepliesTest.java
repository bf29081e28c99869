package dev.assay.integration;

import static dev.assay.support.Results.errorOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.support.Invoice;
import dev.assay.support.Results;
import dev.assay.support.ScriptedReplies;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The scripted replies through OpenAI's client, held to what Assay's own client makes of them. */
class ScriptedRepliesTest {
  @TestFactory
  Stream<DynamicTest> everyCaseMeetsItsExpectation() throws IOException {
    return ScriptedReplies.cases().stream()
        .filter(any -> Clients.underTest().apis().contains(Api.OPENAI))
        .map(scripted -> dynamicTest(scripted.get("id").asText(), () -> play(scripted)));
  }

  private static void play(JsonNode scripted) {
    try (var server = ScriptedReplies.serve(scripted)) {
      Extractor<Invoice> invoices = Extractor.of(Invoice.class);
      Setup setup = Setup.of(Api.OPENAI, server.url()).withModel("test-model");

      Extraction<Invoice> result = invoices.withProvider(setup.provider()).extract("An invoice");

      String expect = scripted.get("expect").asText();
      if (expect.equals("fail")) {
        assertThat(errorOf(result).kind()).hasToString(scripted.get("kind").asText());
        assertThat(server.requests()).hasSizeBetween(1, scripted.get("max_calls").asInt());
        return;
      }
      assertThat(result.orElseThrow())
          .usingRecursiveComparison()
          .withComparatorForType(BigDecimal::compareTo, BigDecimal.class)
          .isEqualTo(Results.accepted(invoices, scripted.get("value").toString()));
      assertThat(server.requests())
          .hasSizeBetween(expect.equals("repair") ? 2 : 1, expect.equals("accept") ? 1 : 2);
      for (JsonNode mention : scripted.path("mentions")) {
        JsonNode messages = server.body(1).get("messages");
        assertThat(messages.get(messages.size() - 1).get("content").asText())
            .contains(mention.asText());
      }
    }
  }
}
