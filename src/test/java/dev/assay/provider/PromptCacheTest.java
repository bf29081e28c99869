package dev.assay.provider;

import static dev.assay.provider.Outcomes.ORDER;
import static dev.assay.provider.Outcomes.parts;
import static dev.assay.provider.Wire.GOOD;
import static dev.assay.provider.Wire.NONE_ORDERED;
import static dev.assay.provider.Wire.json;
import static dev.assay.support.ModelServer.error;
import static dev.assay.support.ModelServer.ok;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.deadletter.DeadLetterFile;
import dev.assay.internal.support.json.Json;
import dev.assay.support.ModelServer;
import dev.assay.support.ModelServer.Received;
import dev.assay.testing.Recording;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** From gpt-5.6, OpenAI charges for writing to its cache, so only the prompt should go there. */
class PromptCacheTest {
  @TempDir Path folder;

  private static HttpProvider openAi(Wire wire, String model, ModelServer server) {
    return (wire == Wire.CHAT ? Providers.openAiChat(model) : Providers.openAi(model))
        .withBaseUrl(server.url());
  }

  private static boolean isMarked(Received request) {
    return request.json().has("prompt_cache_options");
  }

  @ParameterizedTest
  @CsvSource({"RESPONSES, /input, input_text", "CHAT, /messages, text"})
  void theMarkEndsThePromptAndNothingElseHasOne(Wire wire, String turns, String type)
      throws Exception {
    try (var server = ModelServer.start(wire.says(GOOD))) {
      openAi(wire, "gpt-6-luna", server).complete(Wire.request(Mode.STRICT_SCHEMA));

      JsonNode body = server.body(0);
      assertThat(body.path("prompt_cache_options")).isEqualTo(json("{'mode':'explicit'}"));
      assertThat(body.at(turns + "/0/content"))
          .isEqualTo(
              json(
                  "[{'type':'%s','text':'Answer in JSON.','prompt_cache_breakpoint':{'mode':'explicit'}}]"
                      .formatted(type)));
      assertThat(body.findValues("prompt_cache_breakpoint")).hasSize(1);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "gpt-5.6-sol, true",
    "gpt-5.10, true",
    "gpt-6.3-astra, true",
    "ft:gpt-6-luna:acme, true",
    "gpt-5.5, false",
    "gpt-5, false",
    "gpt-5-2025-08-07, false",
    "gpt-4.1, false",
    "gpt-35-turbo, false",
    "o3, false"
  })
  void onlyModelsThatChargeForWritesGetTheMark(String model, boolean marked) throws Exception {
    try (var server = ModelServer.start(Wire.RESPONSES.says(GOOD))) {
      openAi(Wire.RESPONSES, model, server).complete(Wire.request(Mode.PROMPTED));

      assertThat(isMarked(server.requests().get(0))).isEqualTo(marked);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"RESPONSES", "CHAT"})
  void aServerThatRefusesTheMarkGetsItOnce(Wire wire) {
    try (var server =
        ModelServer.start(
            error(400, "Unknown parameter: 'prompt_cache_options'."), wire.says(GOOD))) {
      Extractor<Part> parts = parts(openAi(wire, "gpt-6-luna", server));

      parts.extract(ORDER).orElseThrow();
      parts.extract(ORDER).orElseThrow();

      assertThat(server.requests())
          .map(PromptCacheTest::isMarked)
          .containsExactly(true, false, false);
    }
  }

  @Test
  void writesAreCountedAndStoredAndGiveAwayADeploymentsModel() throws IOException {
    Path calls = folder.resolve("calls.json");
    Path letters = folder.resolve("letters.jsonl");
    String body =
        """
        {"status":"completed","output":[{"type":"message","content":[{"type":"output_text","text":%s}]}],
         "usage":{"input_tokens":4020,"output_tokens":5,"input_tokens_details":{"cache_write_tokens":4012}}}
        """
            .formatted(Json.quote(NONE_ORDERED));
    Usage twice = Usage.of(8_040, 10).withCacheWriteTokens(8_024);
    try (var server = ModelServer.start(ok(body))) {
      Provider azure = Recording.record(Providers.azureOpenAi(server.url(), "invoices"), calls);

      Extraction<Part> result =
          parts(azure)
              .withMaxAttempts(2)
              .withDeadLetters(DeadLetterFile.open(letters))
              .extract(ORDER);

      assertThat(result.trace().usage()).isEqualTo(twice);
      assertThat(server.requests()).map(PromptCacheTest::isMarked).containsExactly(false, true);
    }
    assertThat(parts(Recording.replay(calls)).withMaxAttempts(2).extract(ORDER).trace().usage())
        .isEqualTo(twice);
    try (var stored = DeadLetterFile.read(letters)) {
      assertThat(stored.map(letter -> letter.trace().usage())).containsExactly(twice);
    }
  }
}
