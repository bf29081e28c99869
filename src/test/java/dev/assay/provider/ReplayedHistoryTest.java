package dev.assay.provider;

import static dev.assay.provider.Outcomes.ORDER;
import static dev.assay.provider.Outcomes.errorOf;
import static dev.assay.provider.Outcomes.parts;
import static dev.assay.provider.Streams.serve;
import static dev.assay.provider.Wire.GOOD;
import static dev.assay.provider.Wire.NONE_ORDERED;
import static dev.assay.provider.Wire.json;
import static dev.assay.support.ModelServer.chat;
import static dev.assay.support.ModelServer.chatMessage;
import static dev.assay.support.ModelServer.error;
import static dev.assay.support.ModelServer.ok;
import static dev.assay.support.Watched.watch;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extraction;
import dev.assay.ExtractionError.Kind;
import dev.assay.Extractor;
import dev.assay.internal.support.json.Json;
import dev.assay.support.ModelServer;
import dev.assay.support.ModelServer.Step;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A repair sends back only what servers take. */
class ReplayedHistoryTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CHAT | {"name": hinge} | /messages/2/tool_calls/0/function/arguments
          CHAT | [1] | /messages/2/tool_calls/1/function/arguments
          CHAT | {"name":"hinge" | /messages/2/tool_calls/0/function/arguments
          RESPONSES | {"name": hinge} | /input/2/arguments
          """)
  void argumentsThatAreNoObjectGoBackEmpty(Wire wire, String arguments, String pointer) {
    try (var server = ModelServer.start(wire.callsTwice(arguments), wire.callsTwice(GOOD))) {
      Extraction<Part> result = parts(wire.at(server)).withMode(Mode.TOOL_CALL).extract(ORDER);

      assertThat(result.orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(result.trace().attempts().get(0).rawOutput()).contains(arguments);
      assertThat(server.body(1).at(pointer).textValue()).isEqualTo("{}");
    }
  }

  @Test
  void fieldsThatOnlyDescribeAStreamStayOut() {
    String first =
        "{\"choices\":[{\"delta\":{\"reasoning\":\"hm\",\"channel\":\"analysis\",\"token_id\":7}}]}";
    List<String> events = new ArrayList<>(List.of(Streams.framed(Wire.CHAT, first)));
    events.addAll(Streams.events(Wire.CHAT, Mode.STRICT_SCHEMA, NONE_ORDERED));
    try (var server = ModelServer.start(serve(events), chat(GOOD))) {
      assertThat(watch(parts(server.provider())).result().orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(server.body(1).at("/messages/2").fieldNames())
          .toIterable()
          .containsOnly("role", "content", "reasoning", "reasoning_details");
    }
  }

  @Test
  void reasoningThatTheServerRefusesIsLeftOutOnce() {
    Step reasoned =
        chatMessage(
            Json.object().put("content", NONE_ORDERED).put("reasoning_content", "hm"), "stop");
    Step refusal = error(400, "'messages.2' : property 'reasoning_content' is unsupported");
    try (var server = ModelServer.start(reasoned, refusal, chat(GOOD), reasoned, refusal)) {
      Extractor<Part> parts = parts(server.provider());

      assertThat(parts.extract(ORDER).orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(server.body(2).at("/messages/2").fieldNames())
          .toIterable()
          .containsOnly("role", "content");
      assertThat(errorOf(parts.extract(ORDER)).kind()).isEqualTo(Kind.REQUEST_REJECTED);
      assertThat(server.requests()).hasSize(6);
    }
  }

  @Test
  void reasoningWithoutItsEncryptedContentIsLeftOutWithTheIdsThatPointAtIt() {
    JsonNode response =
        json(
            """
            {'status':'completed','output':[{'type':'reasoning','id':'rs_1','summary':[]},
              {'type':'reasoning','id':'rs_2','encrypted_content':'c2ln'},
              {'type':'function_call','id':'fc_1','call_id':'c1','name':'Part','arguments':'{}'}]}
            """);
    try (var server = ModelServer.start(ok(response.toString()), Wire.RESPONSES.callsTwice(GOOD))) {
      parts(Providers.azureOpenAi(server.url(), "d"))
          .withMode(Mode.TOOL_CALL)
          .extract(ORDER)
          .orElseThrow();

      assertThat(server.body(1).path("input").findValuesAsText("id")).containsExactly("rs_2");
      assertThat(server.body(1).path("input").findValuesAsText("call_id"))
          .containsExactly("c1", "c1");
    }
  }

  @ParameterizedTest
  @EnumSource
  void noHalfOfASurrogatePairIsSentFromTheInputOrFromTheModel(Wire wire) {
    String halved = "{\"name\":\"\\ud83d\",\"qty\":0}";
    try (var server = ModelServer.start(wire.callsTwice(halved), wire.callsTwice(GOOD))) {
      parts(wire.at(server))
          .withMode(Mode.TOOL_CALL)
          .extract("\ude00\ud83d😀 \\ud83d \ud83d")
          .orElseThrow();

      String repair = server.body(1).toString();
      assertThat(repair)
          .contains("\ufffd\ufffd😀 \\\\ud83d \ufffd")
          .doesNotContainPattern("\\p{Cs}");
    }
  }
}
