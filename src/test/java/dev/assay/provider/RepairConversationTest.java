package dev.assay.provider;

import static dev.assay.provider.Outcomes.ORDER;
import static dev.assay.provider.Outcomes.errorOf;
import static dev.assay.provider.Outcomes.parts;
import static dev.assay.provider.Wire.GOOD;
import static dev.assay.provider.Wire.NONE_ORDERED;
import static dev.assay.provider.Wire.json;
import static dev.assay.support.ModelServer.ok;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.internal.support.json.Json;
import dev.assay.support.ModelServer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RepairConversationTest {
  private static List<JsonNode> turns(JsonNode body) {
    return Stream.of("messages", "input", "contents")
        .flatMap(key -> Json.elements(body.path(key)))
        .toList();
  }

  /** The turns of the second request that follow those of the first, which must be unchanged. */
  private static ArrayNode appended(ModelServer server) {
    List<JsonNode> first = turns(server.body(0));
    List<JsonNode> second = turns(server.body(1));
    assertThat(second.subList(0, first.size())).isEqualTo(first);
    return Json.array().addAll(second.subList(first.size(), second.size()));
  }

  @ParameterizedTest
  @CsvSource({
    "CHAT, /1/tool_call_id, /2/tool_call_id, /2/content, 3",
    "RESPONSES, /2/call_id, /3/call_id, /3/output, 4",
    "ANTHROPIC, /1/content/0/tool_use_id, /1/content/1/tool_use_id, /1/content/1/content, 2",
    "GEMINI, /1/parts/0/functionResponse/id, /1/parts/1/functionResponse/id,"
        + " /1/parts/1/functionResponse/response/error, 2",
    "OLLAMA, /1/tool_call_id, /2/tool_call_id, /2/content, 3"
  })
  void everyToolCallIsAnsweredDirectly(Wire wire, String one, String two, String text, int turns) {
    try (var server = ModelServer.start(wire.callsTwice(NONE_ORDERED), wire.callsTwice(GOOD))) {
      Extraction<Part> result = parts(wire.at(server)).withMode(Mode.TOOL_CALL).extract(ORDER);

      assertThat(result.orElseThrow()).isEqualTo(Part.HINGES);
      JsonNode repair = appended(server);
      assertThat(repair).hasSize(turns);
      assertThat(repair.at(one).asText()).isEqualTo("c1");
      assertThat(repair.at(two).asText()).isEqualTo("c2");
      assertThat(repair.at(text).asText()).contains("qty");
    }
  }

  @ParameterizedTest
  @EnumSource
  void textInPlaceOfAToolCallGetsAUserTurn(Wire wire) {
    try (var server = ModelServer.start(wire.says("Let me look."), wire.callsTwice(GOOD))) {
      parts(wire.at(server)).withMode(Mode.TOOL_CALL).extract(ORDER).orElseThrow();

      JsonNode repair = appended(server);
      assertThat(repair).hasSize(2);
      assertThat(repair.get(0).toString()).contains("Let me look.");
      assertThat(repair.at("/1/role").asText()).isEqualTo("user");
      assertThat(repair.toString()).doesNotContain("tool_result", "functionResponse");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aRepairHasTheDocumentOnceWithTheSchemaTheReplyAndTheIssue(Wire wire) {
    try (var server = ModelServer.start(wire.says(NONE_ORDERED), wire.says(GOOD))) {
      Extraction<Part> result = parts(wire.at(server)).extract(ORDER);

      assertThat(result.orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(server.requests().get(1).body())
          .containsOnlyOnce(ORDER)
          .contains("\"properties\"");
      assertThat(appended(server).get(0).toString()).contains(Json.quote(NONE_ORDERED));
      assertThat(appended(server).get(1).toString()).contains("qty: ");
    }
  }

  @Test
  void aRejectedAnswerIsNeverReturned() {
    try (var server = ModelServer.replying(NONE_ORDERED)) {
      Extraction<Part> result = parts(server.provider()).extract(ORDER);

      assertThat(errorOf(result).kind()).isEqualTo(ExtractionError.Kind.INVALID_OUTPUT);
      assertThat(result.trace().attempts())
          .extracting(Attempt::rawOutput)
          .containsExactly(NONE_ORDERED, NONE_ORDERED, NONE_ORDERED);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          GEMINI | /0/parts | {'candidates':[{'finishReason':'STOP','content':{'parts':$TURN}}]} | [{'functionCall':{'name':'Part','args':{'name':'hinge','qty':0}},'thoughtSignature':'c2ln'}]
          ANTHROPIC | /0/content | {'stop_reason':'tool_use','content':$TURN} | [{'type':'thinking','thinking':'','signature':'c2ln'},{'type':'tool_use','id':'c1','name':'Part','input':{'qty':0.10}}]
          RESPONSES | /0 | {'status':'completed','output':[$TURN,{'type':'function_call','call_id':'c1','arguments':'{}'}]} | {'type':'reasoning','id':'r1','summary':[],'encrypted_content':'c2ln'}
          CHAT | /0 | {'choices':[{'finish_reason':'tool_calls','message':$TURN}]} | {'role':'assistant','content':null,'reasoning_content':'hm','tool_calls':[{'id':'c1','function':{'arguments':'{}'},'extra_content':{'thought_signature':'c2ln'}}]}
          """)
  void signedTurnsAreReplayedIntactAndOnlyToTheirProvider(
      Wire wire, String pointer, String response, String turn) {
    try (var server = ModelServer.start(ok(json(response.replace("$TURN", turn)).toString()));
        var fallback = ModelServer.start(wire.callsTwice(GOOD))) {
      Extraction<Part> result =
          parts(wire.at(server))
              .withMode(Mode.TOOL_CALL)
              .withFallbacks(wire.at(fallback))
              .extract(ORDER);

      assertThat(result.orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(appended(server).at(pointer)).isEqualTo(json(turn));
      assertThat(fallback.requests().get(0).body()).doesNotContain("c2ln");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"name\":\"Part\",\"arguments\":%s}", "<function=Part>%s</function>"})
  void aCallThatGroqRejectsIsRepairedInTheSameMode(String generation) {
    ObjectNode body = Json.object();
    body.putObject("error")
        .put("code", "tool_use_failed")
        .put("failed_generation", generation.formatted(NONE_ORDERED));
    var rejection = ModelServer.status(400, body.toString());
    try (var server = ModelServer.start(rejection, Wire.CHAT.callsTwice(GOOD))) {
      Provider groq = Providers.groq("llama-3.3-70b-versatile").withBaseUrl(server.url());

      Extraction<Part> result = parts(groq).extract(ORDER);

      assertThat(result.orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(Outcomes.modesOf(result)).containsExactly(Mode.TOOL_CALL, Mode.TOOL_CALL);
      JsonNode repair = appended(server);
      assertThat(repair.at("/0/tool_calls/0/function/arguments").asText()).isEqualTo(NONE_ORDERED);
      assertThat(repair.at("/1/tool_call_id")).isEqualTo(repair.at("/0/tool_calls/0/id"));
      assertThat(repair.at("/1/content").asText()).contains("qty: ");
    }
  }
}
