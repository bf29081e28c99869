package dev.assay.provider;

import static dev.assay.provider.Wire.GOOD;
import static dev.assay.provider.Wire.json;
import static dev.assay.provider.Wire.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.Json;
import dev.assay.support.ModelServer;
import dev.assay.support.ModelServer.Received;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class RequestWritingTest {
  private static Received sent(Wire wire, UnaryOperator<HttpProvider> options, Request request)
      throws Exception {
    try (var server = ModelServer.start(wire.says(GOOD))) {
      options.apply(wire.at(server)).complete(request);
      return server.requests().get(0);
    }
  }

  private static JsonNode body(Wire wire, Request request) throws Exception {
    return sent(wire, provider -> provider, request).json();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CHAT | STRICT_SCHEMA | /response_format | {'type':'json_schema','json_schema':{'name':'Part','strict':true,'schema':$SCHEMA}}
          CHAT | TOOL_CALL | /tools/0/function/strict | false
          CHAT | TOOL_CALL | /tool_choice | {'type':'function','function':{'name':'Part'}}
          CHAT | JSON_MODE | /response_format | {'type':'json_object'}
          CHAT | PROMPTED | `` | {'model':'m','messages':[{'role':'system','content':'Answer in JSON.'},{'role':'user','content':'six hinges'}],'max_tokens':4096}
          RESPONSES | STRICT_SCHEMA | /text/format | {'type':'json_schema','name':'Part','strict':true,'schema':$SCHEMA}
          RESPONSES | TOOL_CALL | /tools/0/strict | false
          RESPONSES | TOOL_CALL | /tool_choice | {'type':'function','name':'Part'}
          RESPONSES | JSON_MODE | /input/0 | {'role':'developer','content':'Answer in JSON.'}
          RESPONSES | PROMPTED | /store | false
          ANTHROPIC | STRICT_SCHEMA | /output_config | {'format':{'type':'json_schema','schema':$SCHEMA}}
          ANTHROPIC | TOOL_CALL | /tools/0/input_schema | $SCHEMA
          ANTHROPIC | PROMPTED | /system | [{'type':'text','text':'Answer in JSON.','cache_control':{'type':'ephemeral'}}]
          GEMINI | STRICT_SCHEMA | /generationConfig | {'maxOutputTokens':4096,'responseMimeType':'application/json','responseJsonSchema':$SCHEMA}
          GEMINI | TOOL_CALL | /tools/0/functionDeclarations/0/parametersJsonSchema | $SCHEMA
          GEMINI | TOOL_CALL | /toolConfig | {'functionCallingConfig':{'mode':'ANY','allowedFunctionNames':['Part']}}
          GEMINI | JSON_MODE | /generationConfig | {'maxOutputTokens':4096,'responseMimeType':'application/json'}
          OLLAMA | STRICT_SCHEMA | /format | $SCHEMA
          OLLAMA | JSON_MODE | /format | 'json'
          OLLAMA | PROMPTED | /options | {'num_ctx':8192,'num_predict':4096,'temperature':0.0}
          OLLAMA | PROMPTED | /truncate | false
          OLLAMA | PROMPTED | /shift | false
          """)
  void eachModeIsSpelledTheVendorsWay(Wire wire, Mode mode, String pointer, String expected)
      throws Exception {
    assertThat(body(wire, request(mode)).at(pointer)).isEqualTo(json(expected));
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OLLAMA")
  void hostedModelsGetNoSamplingParameter(Wire wire) throws Exception {
    assertThat(body(wire, request(Mode.STRICT_SCHEMA)).toString())
        .doesNotContain("temperature", "top_p", "topP");
  }

  @ParameterizedTest
  @CsvSource({
    "CHAT, /temperature, /top_p, /reasoning_effort",
    "RESPONSES, /temperature, /top_p, /reasoning/effort",
    "ANTHROPIC, /temperature, /top_p, /output_config/effort",
    "GEMINI, /generationConfig/temperature, /generationConfig/topP,"
        + " /generationConfig/thinkingConfig/thinkingLevel",
    "OLLAMA, /options/temperature, /options/top_p, /think"
  })
  void settingsLandWhereTheVendorLooks(Wire wire, String temperature, String topP, String effort)
      throws Exception {
    UnaryOperator<HttpProvider> options =
        provider -> provider.withTemperature(0.5).withTopP(0.25).withReasoningEffort("low");

    JsonNode body = sent(wire, options, request(Mode.STRICT_SCHEMA)).json();

    assertThat(Stream.of(temperature, topP, effort).map(pointer -> body.at(pointer).asText()))
        .containsExactly("0.5", "0.25", "low");
    assertThat(body.toString()).contains(Wire.SCHEMA);
  }

  @Test
  void anthropicsOlderVersionIsUsedOnlyForSampling() throws Exception {
    Request request = request(Mode.PROMPTED);

    assertThat(sent(Wire.ANTHROPIC, p -> p, request).header("anthropic-version"))
        .isEqualTo("2026-10-21");
    assertThat(sent(Wire.ANTHROPIC, p -> p.withTopP(1), request).header("anthropic-version"))
        .isEqualTo("2023-06-01");
  }

  @Test
  void extraFieldsMergeReplaceAndRemove() throws Exception {
    String extra = "{\"options\":{\"num_ctx\":4096,\"temperature\":null,\"min_p\":0.10}}";

    JsonNode body = sent(Wire.OLLAMA, p -> p.withExtraBody(extra), request(Mode.PROMPTED)).json();

    assertThat(body.path("options"))
        .hasToString("{\"num_ctx\":4096,\"num_predict\":4096,\"min_p\":0.10}");
  }

  @ParameterizedTest
  @EnumSource
  void anyTextSurvivesTheTrip(Wire wire) throws Exception {
    String text = "\"}], \\ \0 \u2028 😀 half a pair: \ud83d!";

    JsonNode body = body(wire, request(Mode.PROMPTED, Message.user(text)));

    assertThat(body.toString()).contains(Json.quote(text.replace("\ud83d!", "\ufffd!")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CHAT | image/png | /messages/1/content/0 | {'type':'image_url','image_url':{'url':'data:image/png;base64,AQID'}}
          CHAT | application/pdf | /messages/1/content/0/file/file_data | 'data:application/pdf;base64,AQID'
          RESPONSES | image/png | /input/1/content/0 | {'type':'input_image','image_url':'data:image/png;base64,AQID','detail':'auto'}
          RESPONSES | application/pdf | /input/1/content/0/file_data | 'data:application/pdf;base64,AQID'
          ANTHROPIC | image/png | /messages/0/content/0 | {'type':'image','source':{'type':'base64','media_type':'image/png','data':'AQID'}}
          ANTHROPIC | application/pdf | /messages/0/content/0/type | 'document'
          GEMINI | application/pdf | /contents/0/parts/0 | {'inlineData':{'mimeType':'application/pdf','data':'AQID'}}
          OLLAMA | image/png | /messages/1/images | ['AQID']
          """)
  void attachmentsGoWithTheText(Wire wire, String type, String pointer, String expected)
      throws Exception {
    Message message = Message.user("see this", List.of(Attachment.of(type, new byte[] {1, 2, 3})));

    JsonNode body =
        sent(
                wire,
                provider -> provider.withCapabilities(model -> model.withMediaTypes(type)),
                request(Mode.PROMPTED, message))
            .json();

    assertThat(body.at(pointer)).isEqualTo(json(expected));
    assertThat(body.toString()).containsOnlyOnce("see this");
  }

  @ParameterizedTest
  @EnumSource
  void aReplyMadeByHandCanBeReplayed(Wire wire) throws Exception {
    Reply reply = Reply.of("Here.").withToolCalls(List.of(ToolCall.of("c1", GOOD)));
    Request repair =
        request(Mode.TOOL_CALL, Message.user("x"), Message.assistant(reply), Message.user("Fix."));

    assertThat(body(wire, repair).toString()).containsSubsequence("Here.", "hinge", "Fix.");
  }

  @ParameterizedTest
  @CsvSource({
    "'some prose ', 1000, 8192",
    "'some prose ', 7000, 32768",
    "'1234567890,', 7000, 131072",
    "'some prose ', 300000, 131072"
  })
  void ollamasContextIsSizedForTheRequest(String piece, int times, int context) throws Exception {
    JsonNode body = body(Wire.OLLAMA, request(Mode.PROMPTED, Message.user(piece.repeat(times))));

    assertThat(body.at("/options/num_ctx").intValue()).isEqualTo(context);
  }

  static Stream<Arguments> presets() {
    return Stream.of(
        arguments(Providers.llamaCpp("m"), "/tool_choice", "'required'"),
        arguments(Providers.llamaCpp("m"), "/temperature", "0.0"),
        arguments(Providers.vllm("m"), "/temperature", "0.0"),
        arguments(Providers.deepSeek("m"), "/tool_choice", "'auto'"),
        arguments(Providers.openRouter("m"), "/provider", "{'require_parameters':true}"),
        arguments(Providers.openAiChat("m"), "/store", "false"),
        arguments(Providers.openAiChat("m"), "/max_completion_tokens", "4096"));
  }

  @ParameterizedTest
  @MethodSource("presets")
  void presetsAvoidTheirVendorsTraps(HttpProvider preset, String pointer, String expected)
      throws Exception {
    try (var server = ModelServer.replying(GOOD)) {
      preset.withBaseUrl(server.url()).complete(request(Mode.TOOL_CALL));

      assertThat(server.body(0).at(pointer)).isEqualTo(json(expected));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "claude-haiku-4-5-20251001, tool",
    "claude-sonnet-5, tool",
    "claude-haiku-5-5, tool",
    "claude-sonnet-5-5, auto",
    "claude-opus-5-6, auto",
    "claude-fable-5-1, auto",
    "claude-unheard-of, auto"
  })
  void claudeIsForcedOnlyWhereThatIsKnownToWork(String model, String choice) throws Exception {
    try (var server = ModelServer.start(Wire.ANTHROPIC.says(GOOD))) {
      Providers.anthropic(model).withBaseUrl(server.url()).complete(request(Mode.TOOL_CALL));

      assertThat(server.body(0).at("/tool_choice/type").asText()).isEqualTo(choice);
    }
  }

  @Test
  void theCapsNewerNameIsLearnedOnce() throws Exception {
    var refusal =
        ModelServer.error(400, "Unsupported parameter. Use 'max_completion_tokens' instead.");
    try (var server = ModelServer.start(refusal, ModelServer.chat(GOOD))) {
      HttpProvider provider = server.provider();

      provider.complete(request(Mode.PROMPTED));
      provider.complete(request(Mode.PROMPTED));

      assertThat(server.requests())
          .extracting(r -> r.json().has("max_tokens"), r -> r.json().has("max_completion_tokens"))
          .containsExactly(tuple(true, false), tuple(false, true), tuple(false, true));
    }
  }

  @ParameterizedTest
  @EnumSource
  void anyTextInTheSchemaSurvivesTheTrip(Wire wire) throws Exception {
    String text = "😀 half a pair: \ud83d!";
    String schema = Json.object().put("type", "object").put("description", text).toString();

    JsonNode body = body(wire, request(Mode.STRICT_SCHEMA).withSchema("Part", schema));

    assertThat(body.findValuesAsText("description")).containsExactly("😀 half a pair: \ufffd!");
  }
}
