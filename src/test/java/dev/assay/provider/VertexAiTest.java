package dev.assay.provider;

import static dev.assay.provider.Outcomes.ORDER;
import static dev.assay.provider.Outcomes.errorOf;
import static dev.assay.provider.Outcomes.modesOf;
import static dev.assay.provider.Outcomes.parts;
import static dev.assay.provider.Wire.GOOD;
import static dev.assay.support.ModelServer.error;
import static dev.assay.support.Watched.watch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Extraction;
import dev.assay.ExtractionError.Kind;
import dev.assay.Input;
import dev.assay.store.ReplyStore;
import dev.assay.support.ModelServer;
import dev.assay.support.ModelServer.Received;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class VertexAiTest {
  private static final String CLAUDE = "claude-haiku-4-5@20251001";
  private static final String GEMINI = "gemini-3.5-flash-lite";
  private static final String TOKEN = "a-dummy-token-of-some-length";

  private static HttpProvider at(ModelServer server, String model) {
    return Providers.vertexAi("p", "eu", model)
        .withBaseUrl(server.url())
        .withBearerTokenSupplier(() -> TOKEN);
  }

  @ParameterizedTest
  @CsvSource({
    "global, aiplatform.googleapis.com",
    "us, aiplatform.us.rep.googleapis.com",
    "eu, aiplatform.eu.rep.googleapis.com",
    "northamerica-northeast1, northamerica-northeast1-aiplatform.googleapis.com"
  })
  void theLocationDecidesTheHost(String location, String host) {
    for (String model : List.of(GEMINI, CLAUDE)) {
      assertThat(Providers.vertexAi("p", location, model))
          .hasToString("HttpProvider[vertex:" + model + " at https://" + host + "/]");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'', eu, g, The project must",
    "projects/p, eu, g, The project must",
    "p, '', g, The location must",
    "p, example.invalid/, g, The location must",
    "eu, my-project, g, The location must",
    "p, eu, '', must be Gemini or Claude",
    "p, eu, meta/llama-4, must be Gemini or Claude"
  })
  void aBadArgumentIsNamed(String project, String location, String model, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Providers.vertexAi(project, location, model))
        .withMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({
    "GEMINI, g@001, v1beta1, google/models/g@001, generateContent, streamGenerateContent?alt=sse",
    "GEMINI, models/g, v1beta1, google/models/g, generateContent, streamGenerateContent?alt=sse",
    "ANTHROPIC, claude-x@1, v1, anthropic/models/claude-x@1, rawPredict, streamRawPredict",
    "ANTHROPIC, publishers/anthropic/models/claude-x, v1, anthropic/models/claude-x, rawPredict,"
        + " streamRawPredict"
  })
  void aWholeReplyAndAStreamEachHaveTheirRoute(
      Wire wire, String model, String version, String resource, String whole, String streamed) {
    var stream = Streams.serve(Streams.events(wire, Mode.STRICT_SCHEMA, GOOD));
    try (var server = ModelServer.start(wire.says(GOOD), stream)) {
      assertThat(parts(at(server, model)).extract(ORDER).orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(watch(parts(at(server, model))).result().orElseThrow()).isEqualTo(Part.HINGES);

      String path = "/" + version + "/projects/p/locations/eu/publishers/" + resource + ":";
      assertThat(server.requests())
          .map(Received::path)
          .containsExactly(path + whole, path + streamed);
      assertThat(server.body(1).has("stream")).isEqualTo(wire == Wire.ANTHROPIC);
    }
  }

  @ParameterizedTest
  @EnumSource(Mode.class)
  void theBodyIsTheMakersButForClaudesModelAndVersion(Mode mode) throws Exception {
    try (var google = ModelServer.start(Wire.GEMINI.says(GOOD));
        var anthropic = ModelServer.start(Wire.ANTHROPIC.says(GOOD))) {
      Request request = Wire.request(mode);
      Providers.gemini(GEMINI).withBaseUrl(google.url()).complete(request);
      at(google, GEMINI).complete(request);
      Providers.anthropic("claude-haiku-5-5").withBaseUrl(anthropic.url()).complete(request);
      at(anthropic, "claude-haiku-5-5@default").complete(request);

      assertThat(google.body(1)).isEqualTo(google.body(0));
      ObjectNode expected = ((ObjectNode) anthropic.body(0)).put("anthropic_version", "2026-10-21");
      expected.remove("model");
      assertThat(anthropic.body(1)).isEqualTo(expected);
      assertThat(anthropic.requests().get(1).header("anthropic-version")).isNull();
    }
  }

  @Test
  void samplingNeedsVertexsOlderVersion() throws Exception {
    try (var server = ModelServer.start(Wire.ANTHROPIC.says(GOOD))) {
      at(server, CLAUDE).withTemperature(0).complete(Wire.request(Mode.PROMPTED));

      assertThat(server.body(0).path("anthropic_version").asText()).isEqualTo("vertex-2023-10-16");
    }
  }

  @Test
  void expressModeHasAKeyAndNoProjectAndNoClaude() {
    try (var server = ModelServer.start(Wire.GEMINI.says(GOOD))) {
      Provider express = Providers.vertexAiExpress("g").withBaseUrl(server.url()).withApiKey("k");

      assertThat(parts(express).extract(ORDER).orElseThrow()).isEqualTo(Part.HINGES);
      Received sent = server.requests().get(0);
      assertThat(sent.path()).isEqualTo("/v1beta1/publishers/google/models/g:generateContent");
      assertThat(sent.header("x-goog-api-key")).isEqualTo("k");
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Providers.vertexAiExpress(CLAUDE))
        .withMessageContaining("need a project");
  }

  @Test
  void eachRequestHasAFreshTokenAndAnEchoedOneIsRemoved() {
    var issued = new AtomicInteger();
    try (var server =
        ModelServer.start(
            Wire.ANTHROPIC.says(Wire.NONE_ORDERED), error(401, "Expired: " + TOKEN + 2))) {
      Provider provider =
          at(server, CLAUDE).withBearerTokenSupplier(() -> TOKEN + issued.incrementAndGet());

      var error = errorOf(parts(provider).extract(ORDER));

      assertThat(server.requests())
          .map(request -> request.header("Authorization"))
          .containsExactly("Bearer " + TOKEN + 1, "Bearer " + TOKEN + 2);
      assertThat(error.kind()).isEqualTo(Kind.ACCESS_DENIED);
      assertThat(error.message()).contains("Expired").doesNotContain(TOKEN);
    }
  }

  @Test
  void anOrganizationThatForbidsStructuredOutputGetsATool() {
    var forbidden =
        error(
            400,
            "Organization Policy constraint constraints/vertexai.allowedPartnerModelFeatures"
                + " violated for `projects/1` attempting to use a disallowed feature"
                + " structured_outputs");
    try (var server = ModelServer.start(forbidden, Wire.ANTHROPIC.callsTwice(GOOD))) {
      Extraction<Part> result = parts(at(server, CLAUDE)).extract(ORDER);

      assertThat(result.orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(modesOf(result)).containsExactly(Mode.TOOL_CALL);
    }
  }

  @Test
  void aCapOverTheModelsRangeIsLowered() {
    var refusal =
        error(
            400,
            "Unable to submit request because it has a maxOutputTokens value of 16384 but the"
                + " supported range is from 1 (inclusive) to 8193 (exclusive).");
    try (var server = ModelServer.start(refusal, Wire.GEMINI.says(GOOD))) {
      assertThat(parts(at(server, GEMINI)).extract(ORDER).orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(server.body(1).at("/generationConfig/maxOutputTokens").asInt()).isEqualTo(8_192);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MISCONFIGURED | 400 | [{"error":{"message":"Publisher Model m is not servable in region eu."}}]
          INPUT_TOO_LARGE | 400 | {"error":{"message":"the input token count is 40000 but model only supports up to 32768"}}
          REFUSED | 200 | {"promptFeedback":{"blockReason":"MODEL_ARMOR"}}
          REFUSED | 200 | {"candidates":[{"finishReason":"MODEL_ARMOR"}]}
          """)
  void itsOwnFailuresHaveTheirKinds(Kind kind, int status, String body) {
    try (var server = ModelServer.start(ModelServer.status(status, body))) {
      assertThat(errorOf(parts(at(server, GEMINI)).extract(ORDER)).kind()).isEqualTo(kind);
    }
  }

  @Test
  void storedRepliesAreKeptApartFromTheMakersOwn(@TempDir Path folder) throws IOException {
    try (var server = ModelServer.start(Wire.GEMINI.says(GOOD));
        var store = ReplyStore.open(folder.resolve("replies.db"))) {
      Provider direct = Providers.gemini(GEMINI).withBaseUrl(server.url());

      assertThat(List.of(direct, at(server, GEMINI), at(server, GEMINI), direct))
          .map(provider -> parts(provider).withReplyStore(store).extract(ORDER))
          .map(result -> result.trace().attempts().get(0).fromStore())
          .containsExactly(false, false, true, true);
    }
  }

  @Test
  void aBatchIsRefusedBeforeAnythingIsSent(@TempDir Path folder) throws IOException {
    try (var server = ModelServer.start(Wire.ANTHROPIC.says(GOOD));
        var store = ReplyStore.open(folder.resolve("replies.db"))) {
      var extractor = parts(at(server, CLAUDE)).withReplyStore(store);

      assertThatIllegalStateException()
          .isThrownBy(() -> extractor.batch("job", List.of(Input.of(ORDER).withId("1"))))
          .withMessageContaining(CLAUDE + " takes no batches");
      assertThat(server.requests()).isEmpty();
    }
  }
}
