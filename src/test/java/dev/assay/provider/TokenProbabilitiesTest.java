package dev.assay.provider;

import static dev.assay.provider.Wire.GOOD;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.internal.support.json.Json;
import dev.assay.support.ModelServer;
import dev.assay.testing.Recording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Token probabilities on the wire: who is asked, how they are read, and what a refusal costs. */
class TokenProbabilitiesTest {
  private static final Request WANTING =
      Wire.request(Mode.PROMPTED).withWantsTokenProbabilities(true);

  /** The second token ends within the euro sign, and the third has no bytes listed. */
  private static final String FIRST =
      "{'token':'a','logprob':0,'bytes':[97]},{'token':'?','logprob':-1.5e-7,'bytes':[226,130]}";

  private static final String SECOND =
      "{'token':'?','logprob':-9999.0,'bytes':[172]},{'token':'b','logprob':-2,'bytes':null}";

  private static final List<TokenProbability> TOKENS =
      List.of(
          TokenProbability.of("a", 0),
          TokenProbability.of(new byte[] {(byte) 226, (byte) 130}, -1.5e-7),
          TokenProbability.of(new byte[] {(byte) 172}, -9999),
          TokenProbability.of("b", -2));

  private static String body(Wire wire, String text, String entries, boolean ends) {
    String template =
        switch (wire) {
          case CHAT ->
              "{'choices':[{'delta':{'content':'$T'},'message':{'content':'$T'},'logprobs':{'content':[$E]},'finish_reason':"
                  + (ends ? "'stop'" : "null")
                  + "}]}";
          case OLLAMA ->
              "{'message':{'content':'$T'},'logprobs':[$E],'done':"
                  + ends
                  + (ends ? ",'done_reason':'stop'}" : "}");
          case GEMINI ->
              "{'candidates':[{'content':{'parts':[{'text':'$T'}]},'logprobsResult':{'chosenCandidates':[$E]}"
                  + (ends ? ",'finishReason':'STOP'}]}" : "}]}");
          default ->
              "{'status':'completed','output':[{'type':'message','content':[{'type':'output_text','text':'$T','logprobs':[$E]}]}]}";
        };
    String named = wire == Wire.GEMINI ? entries.replace("logprob", "logProbability") : entries;
    return template.replace("$T", text).replace("$E", named).replace('\'', '"');
  }

  private static HttpProvider provider(String model, ModelServer server) {
    return Providers.fromEnvironment(
        Map.of(
            "ASSAY_MODEL",
            model,
            "ASSAY_BASE_URL",
            server.url(),
            "ASSAY_API_KEY",
            "not-a-real-key"));
  }

  @ParameterizedTest
  @EnumSource(names = {"CHAT", "RESPONSES", "OLLAMA", "GEMINI"})
  void areReadWholeAndStreamed(Wire wire) throws Exception {
    String whole = body(wire, "a€b", FIRST + "," + SECOND, true);
    Stream<String> events =
        wire == Wire.RESPONSES
            ? Stream.of("{\"type\":\"response.completed\",\"response\":" + whole + "}")
            : Stream.of(body(wire, "a", FIRST, false), body(wire, "€b", SECOND, true));
    try (var server =
        ModelServer.start(
            ModelServer.ok(whole),
            Streams.serve(events.map(event -> Streams.framed(wire, event)).toList()))) {
      for (Reply reply :
          List.of(
              wire.at(server).complete(WANTING), wire.at(server).stream(WANTING, piece -> {}))) {
        assertThat(reply.text()).isEqualTo("a€b");
        assertThat(reply.tokenProbabilities()).isEqualTo(TOKENS);
        assertThat(reply.state().orElse("")).as("what a repair sends back").doesNotContain("9999");
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {"{'token':'a','logprob':null}", "{'token':'a','logprob':'low'}", "7"})
  void anUnreadableEntryCostsOnlyTheProbabilities(String entry) throws Exception {
    Reply reply =
        Wire.CHAT.complete(
            Mode.PROMPTED, ModelServer.ok(body(Wire.CHAT, "ab", FIRST + "," + entry, true)));

    assertThat(reply.text()).isEqualTo("ab");
    assertThat(reply.tokenProbabilities()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "ollama:llama3, OLLAMA, , STRICT_SCHEMA, true",
    "ollama:llama3, OLLAMA, , TOOL_CALL, true",
    "ollama:gpt-oss:120b-cloud, OLLAMA, , PROMPTED, false",
    "llamacpp:default, CHAT, , STRICT_SCHEMA, true",
    "llamacpp:default, CHAT, , TOOL_CALL, false",
    "vllm:m, CHAT, , STRICT_SCHEMA, true",
    "deepseek:deepseek-flash, CHAT, , JSON_MODE, true",
    "openrouter:openai/gpt-4o, CHAT, , STRICT_SCHEMA, true",
    "openrouter:anthropic/claude-haiku-5.5, CHAT, , STRICT_SCHEMA, false",
    "openai:gpt-4.1-mini, RESPONSES, , STRICT_SCHEMA, true",
    "openai:gpt-6-luna, RESPONSES, none, STRICT_SCHEMA, true",
    "openai:gpt-6-luna, RESPONSES, low, STRICT_SCHEMA, false",
    "openai:gpt-6-luna, RESPONSES, , STRICT_SCHEMA, false",
    "openai:gpt-5.4-pro, RESPONSES, none, STRICT_SCHEMA, false",
    "openai:gpt-6.1-sol, RESPONSES, none, STRICT_SCHEMA, false",
    "openai-chat:ft:gpt-4o-mini:acme::1, CHAT, , STRICT_SCHEMA, true",
    "openai-chat:gpt-5-mini, CHAT, none, STRICT_SCHEMA, false",
    "azure:gpt-4o, RESPONSES, , STRICT_SCHEMA, true",
    "azure:invoices, RESPONSES, , STRICT_SCHEMA, false",
    "gemini:gemini-3.5-flash, GEMINI, , STRICT_SCHEMA, false",
    "anthropic:claude-haiku-5-5, ANTHROPIC, , STRICT_SCHEMA, false",
    "groq:m, CHAT, , STRICT_SCHEMA, false",
    "mistral:m, CHAT, , STRICT_SCHEMA, false",
    "compatible:m, CHAT, , STRICT_SCHEMA, false"
  })
  void areAskedForOnlyWithConfidenceAndOfModelsKnownToGiveThem(
      String model, Wire wire, String effort, Mode mode, boolean asked) {
    try (var server = ModelServer.start(wire.says(GOOD))) {
      HttpProvider provider = provider(model, server);
      Extractor<Part> parts =
          Extractor.of(Part.class)
              .withMode(mode)
              .withProvider(effort == null ? provider : provider.withReasoningEffort(effort));

      parts.extract("6 hinges").orElseThrow();
      parts.withConfidence().extract("6 hinges").orElseThrow();

      assertThat(server.requests())
          .map(request -> request.body().contains("logprobs"))
          .containsExactly(false, asked);
      assertThat(server.body(1).path("top_logprobs").asInt())
          .isEqualTo(asked && model.startsWith("llamacpp") ? 1 : 0);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "400, Logprobs are not enabled for this model, false",
    "403, You are not allowed to request logprobs from this model, false",
    "500, logprobs is not supported with stream, false",
    "404, No endpoints found that can handle the requested parameters, true"
  })
  void aRefusalCostsOneRequestAndNoAttempt(int status, String words, boolean asksNextTime) {
    try (var server = ModelServer.start(ModelServer.error(status, words), Wire.CHAT.says(GOOD))) {
      Extractor<Part> parts =
          Extractor.of(Part.class)
              .withProvider(provider("vllm:m", server))
              .withConfidence()
              .withMaxAttempts(1);

      Extraction<Part> result = parts.extract("6 hinge");
      parts.extract("6 hinge").orElseThrow();

      assertThat(result.trace().confidence()).containsOnlyKeys("name", "qty");
      assertThat(result.trace().stepDowns()).isEmpty();
      assertThat(server.requests())
          .map(request -> request.json().has("logprobs"))
          .containsExactly(true, false, asksNextTime);
    }
  }

  @Test
  void aKeyThatTheModelEchoesIsNotKeptInItsTokens() throws Exception {
    String key = "sk-0123456789abcdefghij";
    String entry = "{'token':" + Json.quote(key) + ",'logprob':-1}";
    try (var server = ModelServer.start(ModelServer.ok(body(Wire.CHAT, key, entry, true)))) {
      Reply reply = provider("vllm:m", server).withApiKey(key).complete(WANTING);

      assertThat(reply.tokenProbabilities())
          .noneMatch(token -> new String(token.bytes(), UTF_8).contains(key));
    }
  }

  @Test
  void aRecordingKeepsThem(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("recording.json");
    List<TokenProbability> tokens =
        Stream.concat(
                TOKENS.stream(),
                Stream.of(
                    TokenProbability.of(" \":\n", Double.NEGATIVE_INFINITY),
                    TokenProbability.of("", -1)))
            .toList();
    Recording.record(request -> Reply.of("a€b").withTokenProbabilities(tokens), file)
        .complete(WANTING);

    assertThat(Recording.replay(file).complete(WANTING).tokenProbabilities()).isEqualTo(tokens);

    Files.writeString(file, Files.readString(file).replace("-2.0 b", "low b"));
    assertThatThrownBy(() -> Recording.replay(file))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("token 4");
  }
}
