package dev.assay.provider;

import static dev.assay.provider.Outcomes.errorOf;
import static dev.assay.provider.Outcomes.parts;
import static dev.assay.provider.Wire.GOOD;
import static dev.assay.support.ModelServer.chatToolCalls;
import static dev.assay.support.ModelServer.status;
import static dev.assay.support.Watched.watch;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import dev.assay.Extraction;
import dev.assay.ExtractionError.Kind;
import dev.assay.Extractor;
import dev.assay.support.ModelServer;
import dev.assay.support.ModelServer.Step;
import dev.assay.support.SharedData;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Serves responses that vendors gave to the test suites of rig, pydantic-ai and ruby_llm. */
@SharedData.Required
class CassettesTest {
  /** One of the exchanges in a file. Each project lays its files out in its own way. */
  private static JsonNode exchange(String name, int index) throws IOException {
    boolean ruby = name.startsWith("ruby_llm/");
    Path file = SharedData.path("data/cassettes/" + name + (ruby ? ".yml" : ".yaml"));
    List<JsonNode> documents =
        new ObjectMapper(new YAMLFactory())
            .readerFor(JsonNode.class)
            .<JsonNode>readValues(file.toFile())
            .readAll();
    return name.startsWith("rig/")
        ? documents.get(index)
        : documents.get(0).path(ruby ? "http_interactions" : "interactions").path(index);
  }

  /** That exchange's response, byte by byte. */
  private static Step recorded(String name, int index) throws IOException {
    JsonNode response = exchange(name, index).path(name.startsWith("rig/") ? "then" : "response");
    int status = response.at("/status/code").asInt(response.path("status").asInt());
    String body =
        response.has("parsed_body")
            ? response.path("parsed_body").toString()
            : response.at("/body/string").asText(response.path("body").asText());
    return (exchange, request) -> {
      exchange.sendResponseHeaders(status, 0);
      for (byte each : body.getBytes(UTF_8)) {
        exchange.getResponseBody().write(each);
        exchange.getResponseBody().flush();
      }
    };
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rig/anthropic.raw_stream_capture_matrix.terminal_raw_round_trips_for_thinking_stream | 0 | ANTHROPIC | PROMPTED | 51 | 391
          rig/gemini.turn_termination_matrix.streaming_tool_turn_reports_tool_calls | 0 | GEMINI | TOOL_CALL | 72 | {"x":2,"y":3}
          rig/gemini.turn_termination_matrix.streaming_tool_turn_reports_tool_calls | 1 | GEMINI | PROMPTED | 103 | The sum of 2 and 3 is 5.
          rig/openai.responses_tool_args.zero_argument_tool_call_streaming | 0 | RESPONSES | TOOL_CALL | 63 | {}
          pydantic-ai/test_groq.test_tool_use_failed_error_streaming | 1 | CHAT | TOOL_CALL | 304 | {"name":"example"}
          """)
  void aStreamGivesItsAnswerWithoutItsReasoningAskedForOrNot(
      String name, int index, Wire wire, Mode mode, long tokensIn, String answer) throws Exception {
    try (var server = ModelServer.start(recorded(name, index))) {
      List<String> pieces = new ArrayList<>();
      Reply streamed = wire.at(server).stream(Wire.request(mode), pieces::add);

      assertThat(String.join("", pieces)).isEqualTo(answer);
      for (Reply reply : List.of(streamed, wire.at(server).complete(Wire.request(mode)))) {
        assertThat(mode == Mode.TOOL_CALL ? reply.toolCalls().get(0).arguments() : reply.text())
            .isEqualTo(answer);
        assertThat(reply.stopReason()).isEqualTo(StopReason.COMPLETE);
        assertThat(reply.usage().inputTokens()).isEqualTo(tokensIn);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "pydantic-ai/test_openrouter.test_openrouter_stream_error, CHAT, TRUNCATED, 43",
    "pydantic-ai/test_google.test_google_model_armor_response_template_real_block, GEMINI, REFUSED,"
        + " 19",
    "rig/xai.response_identity.auth_rejection_classifies_with_contract, RESPONSES, ACCESS_DENIED,"
        + " 0",
    "rig/xai.response_identity.provider_error_classifies_with_contract_but_reports_no_id,"
        + " RESPONSES, MISCONFIGURED, 0",
    "rig/deepseek.wire_shape_matrix.chat_completion_rejects_an_unknown_model_with_the_provider_body,"
        + " CHAT, MISCONFIGURED, 0"
  })
  void aFailureHasItsKind(String name, Wire wire, Kind kind, long tokensIn) throws IOException {
    try (var server = ModelServer.start(recorded(name, 0))) {
      Extraction<Part> result = watch(parts(wire.at(server)).withMaxAttempts(1)).result();

      assertThat(errorOf(result).kind()).isEqualTo(kind);
      assertThat(result.trace().usage().inputTokens()).isEqualTo(tokensIn);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "model_armor_prompt_template_text_gets_blocked, 1, pydantic-ai, europe-west4, REFUSED",
    "model_armor_response_template_real_block, 0, gen-lang-client-0498264908, europe-west4,"
        + " REFUSED",
    "vertex_logprobs, 0, pydantic-ai, global, COMPLETE"
  })
  void vertexIsCalledAtTheAddressThatGooglesSdkCalled(
      String test, int index, String project, String location, StopReason reason) throws Exception {
    String name = "pydantic-ai/test_google.test_google_" + test;
    HttpProvider provider = Providers.vertexAi(project, location, "gemini-2.5-flash");
    try (var server = ModelServer.start(recorded(name, index))) {
      Reply reply = provider.withBaseUrl(server.url()).complete(Wire.request(Mode.PROMPTED));

      String host = provider.toString().replaceAll(".* at |/]$", "");
      assertThat(host + server.requests().get(0).path())
          .isEqualTo(exchange(name, index).at("/request/uri").asText());
      assertThat(reply.stopReason()).isEqualTo(reason);
    }
  }

  @Test
  void vertexIsAskedForASchemaInTheFieldThatItAnswered() throws IOException {
    record Person(String name, int age) {}
    String name =
        "ruby_llm/chat_with_schema_with_vertexai_gemini-3-flash-preview_accepts_a_json_schema_and_returns_structured_output";
    try (var server = ModelServer.start(recorded(name, 1))) {
      Provider provider =
          Providers.vertexAi("p", "global", "gemini-3-flash-preview").withBaseUrl(server.url());

      Extraction<Person> result =
          Extractor.of(Person.class).withProvider(provider).extract("John is 30.");

      assertThat(result.orElseThrow()).isEqualTo(new Person("John", 30));
      assertThat(result.trace().usage().outputTokens()).isEqualTo(328);
      JsonNode theirs =
          new ObjectMapper().readTree(exchange(name, 1).at("/request/body/string").asText());
      String field = "/generationConfig/responseJsonSchema/required";
      assertThat(server.body(0).at(field)).hasSize(2).isEqualTo(theirs.at(field));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"error", "streaming_error"})
  void bedrocksUnknownModelIsMisconfigured(String test) throws IOException {
    JsonNode response =
        exchange("pydantic-ai/test_bedrock.test_bedrock_" + test, 0).path("response");

    ProviderException failure =
        ProviderException.ofHttp(
            response.at("/status/code").asInt(), Map.of(), response.path("parsed_body").toString());

    assertThat(failure.kind()).isEqualTo(ProviderException.Kind.MISCONFIGURED);
  }

  @Test
  void groqsErrorEventAndItsStreamedCallAreBothRepairedWithoutTheChannel() throws IOException {
    String name = "pydantic-ai/test_groq.test_tool_use_failed_error_streaming";
    try (var server =
        ModelServer.start(recorded(name, 0), recorded(name, 1), chatToolCalls(GOOD))) {
      Extraction<Part> result = watch(parts(server.provider()).withMode(Mode.TOOL_CALL)).result();

      assertThat(result.orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(server.body(2).findValuesAsText("arguments"))
          .hasSize(2)
          .first()
          .asString()
          .contains("invalid_param");
      assertThat(server.body(2).findValues("reasoning")).hasSize(1);
      assertThat(server.body(2).findValues("channel")).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"chat, CHAT", "responses, RESPONSES"})
  void aCacheWriteAndTheReadAfterItAreCounted(String api, Wire wire) throws Exception {
    String name = "pydantic-ai/test_openai_prompt_cache.test_openai_" + api + "_prompt_cache_e2e";

    assertThat(
            List.of(
                wire.complete(Mode.PROMPTED, recorded(name, 0)),
                wire.complete(Mode.PROMPTED, recorded(name, 1))))
        .map(Reply::usage)
        .extracting(Usage::cacheWriteTokens, Usage::cachedTokens)
        .containsExactly(tuple(4_012L, 0L), tuple(0L, 4_012L));
  }

  @ParameterizedTest
  @CsvSource({
    "rig/openai.chat_streaming_logprobs_matrix.blocking_gpt_4o_mini_stop_top_two, CHAT",
    "rig/openai.chat_streaming_logprobs_matrix.streaming_gpt_4o_mini_stop_top_two, CHAT",
    "pydantic-ai/test_openai.test_openai_instructions_with_responses_logprobs, RESPONSES",
    "pydantic-ai/test_openai.test_openai_instructions_with_responses_logprobs_streaming, RESPONSES",
    "pydantic-ai/test_google.test_google_vertex_logprobs, GEMINI"
  })
  void theTokensOfAReplySpellItsText(String name, Wire wire) throws Exception {
    Reply reply = wire.complete(Mode.PROMPTED, recorded(name, 0));

    assertThat(reply.tokenProbabilities())
        .isNotEmpty()
        .anyMatch(token -> token.logProbability() < 0);
    assertThat(
            reply.tokenProbabilities().stream()
                .map(token -> new String(token.bytes(), UTF_8))
                .collect(Collectors.joining()))
        .isEqualTo(reply.text());
  }
}
