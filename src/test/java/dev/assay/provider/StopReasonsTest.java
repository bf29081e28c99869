package dev.assay.provider;

import static dev.assay.provider.Outcomes.ORDER;
import static dev.assay.provider.Outcomes.errorOf;
import static dev.assay.provider.Outcomes.parts;
import static dev.assay.provider.Wire.GOOD;
import static dev.assay.provider.Wire.json;
import static dev.assay.support.ModelServer.chatMessage;
import static dev.assay.support.ModelServer.ok;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.internal.support.json.Json;
import dev.assay.support.ModelServer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class StopReasonsTest {
  record Kit(List<Part> parts, String memo) {}

  @ParameterizedTest
  @EnumSource
  void whitespaceUntilTheCapIsNeitherClosedNorReplayed(Wire wire) {
    try (var server = ModelServer.start(wire.isCutOff("{\"name\":" + "\n".repeat(3_000)))) {
      HttpProvider provider = wire.at(server);

      Extraction<Part> result = parts(provider).withMaxAttempts(10).extract(ORDER);

      assertThat(errorOf(result).kind()).isEqualTo(ExtractionError.Kind.TRUNCATED);
      assertThat(server.requests()).noneMatch(request -> request.body().contains("\\n".repeat(9)));
      assertThat(server.requests())
          .extracting(request -> capOf(request.json()))
          .allMatch(cap -> cap <= provider.capabilities().outputCeiling());
    }
  }

  private static int capOf(JsonNode body) {
    return Stream.of("max_tokens", "max_output_tokens", "maxOutputTokens", "num_predict")
        .flatMap(name -> body.findValues(name).stream())
        .findFirst()
        .orElseThrow()
        .intValue();
  }

  @ParameterizedTest
  @EnumSource
  void aCutOffReplyThatWouldPassIsNoValue(Wire wire) {
    try (var server =
        ModelServer.start(wire.isCutOff("{\"parts\":[" + GOOD + "],\"memo\":\"\"}"))) {
      Extraction<Kit> result =
          Extractor.of(Kit.class)
              .withProvider(wire.at(server))
              .extract("six hinges, a latch, a pin, two bolts and a hook");

      assertThat(errorOf(result).kind()).isEqualTo(ExtractionError.Kind.TRUNCATED);
    }
  }

  @Test
  void aRefusalEndsAfterOneRequest() {
    var refusal = chatMessage(json("{'content':null,'refusal':'Declined.'}"), "stop");
    try (var server = ModelServer.start(refusal)) {
      ExtractionError error = errorOf(parts(server.provider()).extract(ORDER));

      assertThat(error.kind()).isEqualTo(ExtractionError.Kind.REFUSED);
      assertThat(error.lastRawOutput()).contains("Declined.");
      assertThat(server.requests()).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"thinking", "reasoning", "reasoning_content"})
  void aDraftInTheReasoningFieldIsNoAnswer(String field) {
    var message = Json.object().put("content", "").put(field, "probably " + GOOD);
    try (var server = ModelServer.start(chatMessage(message, "stop"))) {
      ExtractionError error = errorOf(parts(server.provider()).extract(ORDER));

      assertThat(error.kind()).isEqualTo(ExtractionError.Kind.INVALID_OUTPUT);
      assertThat(error.message()).contains("empty", "reasoning field \"" + field + "\"");
    }
  }

  @Test
  void onlyAnswerBlocksAreJoined() {
    String body =
        """
        {"stop_reason":"end_turn","content":[{"type":"redacted_thinking","data":"eA"},
          {"type":"thinking","thinking":"{\\"name\\":\\"latch\\",\\"qty\\":1}","signature":"eA"},
          {"type":"text","text":"{\\"name\\":\\"hin"},{"type":"text","text":"ge\\",\\"qty\\":6}"}]}
        """;
    try (var server = ModelServer.start(ok(body))) {
      assertThat(parts(Wire.ANTHROPIC.at(server)).extract(ORDER).orElseThrow())
          .isEqualTo(Part.HINGES);
    }
  }

  @Test
  void aServerThatDropsPartOfTheDocumentGivesNoPlainSuccess() {
    String body =
        """
        {"choices":[{"message":{"content":%s},"finish_reason":"stop"}],
         "usage":{"prompt_tokens":2050,"completion_tokens":12}}
        """
            .formatted(Json.quote(GOOD));
    try (var server = ModelServer.start(ok(body))) {
      String prose = "The order was read again by the clerks. ".repeat(2_000);

      assertThat(errorOf(parts(server.provider()).extract(prose)).kind())
          .isEqualTo(ExtractionError.Kind.INPUT_TOO_LARGE);
    }
  }

  @ParameterizedTest
  @EnumSource
  void anUnknownStopReasonIsNoValue(Wire wire) {
    try (var server = ModelServer.start(wire.stops(GOOD, "novel"))) {
      assertThat(errorOf(parts(wire.at(server)).extract(ORDER)).kind())
          .isEqualTo(ExtractionError.Kind.PROVIDER_FAILED);
    }
  }
}
