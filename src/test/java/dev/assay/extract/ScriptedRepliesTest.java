package dev.assay.extract;

import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.tree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.internal.support.json.Differences;
import dev.assay.support.Invoice;
import dev.assay.support.ScriptedReplies;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Plays each model-written case of {@code replies/cases.jsonl} from a real HTTP server. A case
 * expects its value in one call ({@code accept}), in two ({@code repair}) or in {@code either}, or
 * an error of its {@code kind} ({@code fail}).
 */
class ScriptedRepliesTest {
  private static final ObjectMapper JACKSON =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .build();

  @TestFactory
  Stream<DynamicTest> everyCaseMeetsItsExpectation() throws IOException {
    return ScriptedReplies.cases().stream()
        .map(scripted -> dynamicTest(scripted.get("id").asText(), () -> play(scripted)));
  }

  private static void play(JsonNode scripted) throws IOException {
    try (var server = ScriptedReplies.serve(scripted)) {
      Extraction<Invoice> result =
          Extractor.of(Invoice.class).withProvider(server.provider()).extract("An invoice");

      String expect = scripted.get("expect").asText();
      if (expect.equals("fail")) {
        assertThat(errorOf(result).kind()).hasToString(scripted.get("kind").asText());
        assertThat(server.requests()).hasSizeBetween(1, scripted.get("max_calls").asInt());
        return;
      }
      JsonNode value = tree(JACKSON.writeValueAsString(result.orElseThrow()));
      assertThat(Differences.between(scripted.get("value"), value)).isEmpty();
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
