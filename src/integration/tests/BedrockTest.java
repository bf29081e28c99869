package dev.assay.integration;

import static dev.assay.support.Results.errorOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extraction;
import dev.assay.ExtractionError.Kind;
import dev.assay.Extractor;
import dev.assay.provider.Message;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.StopReason;
import dev.assay.provider.ToolCall;
import dev.assay.support.ModelServer;
import dev.assay.support.Part;
import dev.assay.support.Results;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Bedrock's recorded exchanges, served on loopback, and the endings that nobody has recorded. */
@EnabledIf("hasClient")
@Timeout(90)
class BedrockTest {
  private static final Request ASK =
      Request.of(Mode.PROMPTED, "Extract", List.of(Message.user("x")));

  record City(String city, String country, int population) {}

  record Reading(String city, LocalDate date, String temperature) {}

  static boolean hasClient() {
    return Clients.underTest().apis().contains(Api.BEDROCK);
  }

  private static Provider at(ModelServer server) {
    return Setup.of(Api.BEDROCK, server.url()).provider();
  }

  @ParameterizedTest
  @CsvSource({
    "throttlingException, RATE_LIMITED",
    "serviceUnavailableException, UNAVAILABLE",
    "validationException, REQUEST_REJECTED"
  })
  void anErrorInAStreamGetsItsKind(String type, ProviderException.Kind kind) {
    EventStream stream =
        new EventStream()
            .event("messageStart", "{\"role\":\"assistant\"}")
            .exception(type, "{\"message\":\"No more\"}");
    try (var server = ModelServer.start(stream.response())) {
      assertThatThrownBy(() -> at(server).stream(ASK, piece -> {}))
          .isInstanceOfSatisfying(
              ProviderException.class,
              e -> assertThat(e.kind()).as(e.getMessage() + e.detail()).isEqualTo(kind));
    }
  }

  @ParameterizedTest
  @CsvSource({"model_context_window_exceeded, TRUNCATED", "malformed_model_output, MALFORMED"})
  void aRareStopReasonIsKept(String word, StopReason reason) throws Exception {
    try (var server = ModelServer.start(Api.BEDROCK.reply(Part.GOOD, word))) {
      assertThat(at(server).complete(ASK).stopReason()).isEqualTo(reason);
    }
  }

  @Test
  void missingCredentialsAreDeniedAccess() {
    try (var server = ModelServer.replying("")) {
      Provider provider = Setup.of(Api.BEDROCK, server.url()).withKey("").provider();

      assertThat(errorOf(Extractor.of(Part.class).withProvider(provider).extract("x")).kind())
          .isEqualTo(Kind.ACCESS_DENIED);
      assertThat(server.requests()).isEmpty();
    }
  }

  @Nested
  @EnabledIfSystemProperty(named = "assay.shared", matches = ".+")
  class Recorded {
    static Stream<Recording> wholeReplies() throws IOException {
      return Recording.all().stream().filter(each -> each.status() == 200 && !each.isStream());
    }

    static Stream<Recording> streams() throws IOException {
      return Recording.all().stream().filter(each -> each.status() == 200 && each.isStream());
    }

    @ParameterizedTest
    @MethodSource("wholeReplies")
    void aReplyKeepsItsTextCallsStopReasonAndUsage(Recording recorded) throws Exception {
      JsonNode body = recorded.json();
      JsonNode blocks = body.at("/output/message/content");
      try (var server = ModelServer.start(recorded.response())) {
        Reply reply = recorded.at(server).provider().complete(ASK);

        List<String> texts = new ArrayList<>();
        blocks.forEach(block -> texts.add(block.path("text").asText()));
        assertThat(reply.text()).isEqualTo(String.join("", texts));
        assertThat(reply.toolCalls())
            .map(call -> Results.tree(call.arguments()))
            .isEqualTo(blocks.findValues("input"));
        assertThat(reply.stopReason())
            .isEqualTo(
                body.get("stopReason").asText().equals("max_tokens")
                    ? StopReason.TRUNCATED
                    : StopReason.COMPLETE);
        assertThat(reply.usage().totalTokens()).isEqualTo(body.at("/usage/totalTokens").asLong());
        assertThat(reply.usage().outputTokens()).isEqualTo(body.at("/usage/outputTokens").asLong());
      }
    }

    @ParameterizedTest
    @MethodSource("streams")
    void aStreamKeepsItsTextWithoutTheReasoning(Recording recorded) throws Exception {
      try (var server = ModelServer.start(recorded.response())) {
        List<String> pieces = new ArrayList<>();

        Reply reply = recorded.at(server).provider().stream(ASK, pieces::add);

        JsonNode events = recorded.json();
        List<String> texts = new ArrayList<>();
        events.forEach(event -> texts.add(event.at("/delta/text").asText()));
        assertThat(String.join("", pieces))
            .isEqualTo(reply.text())
            .isEqualTo(String.join("", texts));
        assertThat(reply.toolCalls())
            .map(ToolCall::id)
            .isEqualTo(events.findValuesAsText("toolUseId"));
        assertThat(reply.stopReason()).isEqualTo(StopReason.COMPLETE);
        assertThat(reply.usage().totalTokens()).isEqualTo(events.findValue("totalTokens").asLong());
      }
    }

    @ParameterizedTest
    @CsvSource({"supported_model", "google", "minimax", "mistral", "nvidia", "qwen", "stream"})
    void nativeOutputIsAskedForAsItWasRecordedAndGivesARecord(String name) throws IOException {
      assumeTrue(Clients.underTest().strongest(Api.BEDROCK) == Mode.STRICT_SCHEMA);
      Recording recorded = Recording.named("native_output_" + name + ".").get(0);
      try (var server = ModelServer.start(recorded.response())) {
        Extractor<City> cities =
            Extractor.of(City.class).withProvider(recorded.at(server).provider());

        Extraction<City> result = recorded.isStream() ? streamed(cities) : cities.extract("Paris");

        assertThat(result.orElseThrow().country()).isEqualTo("France");
        assertThat(server.requests().get(0).path()).isEqualTo(recorded.path());
        assertThat(Api.BEDROCK.schemaIn(server.body(0)).get("required"))
            .isEqualTo(Api.BEDROCK.schemaIn(recorded.request()).get("required"));
      }
    }

    @Test
    void aStreamedToolCallComesAsPieces() throws Exception {
      Recording recorded = Recording.named("iter_stream").get(0);
      Request request =
          Request.of(Mode.TOOL_CALL, "Extract", ASK.messages())
              .withSchema("Part", Extractor.of(Part.class).jsonSchema());
      try (var server = ModelServer.start(recorded.response())) {
        List<String> pieces = new ArrayList<>();

        Reply reply = recorded.at(server).provider().stream(request, pieces::add);

        assertThat(Results.tree(String.join("", pieces)))
            .isEqualTo(Results.tree(reply.toolCalls().get(0).arguments()))
            .isEqualTo(Results.tree(recorded.json().findValue("input").asText()));
      }
    }

    @Test
    void aToolCallThatLacksAFieldIsRepaired() throws IOException {
      List<Recording> turns = Recording.named("model_structured_output");
      try (var server = ModelServer.start(turns.get(0).response(), turns.get(2).response())) {
        Extraction<Reading> result =
            Extractor.of(Reading.class)
                .withProvider(turns.get(0).at(server).provider())
                .withMode(Mode.TOOL_CALL)
                .extract("London");

        assertThat(result.orElseThrow().date()).isEqualTo(LocalDate.of(2022, 1, 1));
        assertThat(server.body(1).findValue("toolResult").get("toolUseId"))
            .isEqualTo(turns.get(0).json().findValue("toolUseId"));
      }
    }

    @ParameterizedTest
    @CsvSource({
      "bedrock_error, MISCONFIGURED",
      "streaming_error, MISCONFIGURED",
      "max_tokens, TRUNCATED"
    })
    void aFailureGetsItsKind(String name, Kind kind) throws IOException {
      Recording recorded = Recording.named(name).get(0);
      try (var server = ModelServer.start(recorded.response())) {
        Extractor<City> cities =
            Extractor.of(City.class).withProvider(recorded.at(server).provider());

        Extraction<City> result = recorded.isStream() ? streamed(cities) : cities.extract("Paris");

        assertThat(errorOf(result).kind()).isEqualTo(kind);
      }
    }

    private static Extraction<City> streamed(Extractor<City> cities) {
      try (var stream = cities.stream("Paris")) {
        return stream.result();
      }
    }
  }
}
