package dev.assay.integration;

import static dev.assay.support.Part.BAD;
import static dev.assay.support.Part.GOOD;
import static dev.assay.support.Part.HINGE;
import static dev.assay.support.Results.errorOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.ExtractionError.Kind;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.provider.Attachment;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Message;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.StopReason;
import dev.assay.provider.Usage;
import dev.assay.store.ReplyStore;
import dev.assay.support.Invoice;
import dev.assay.support.ModelServer;
import dev.assay.support.Part;
import dev.assay.support.Results;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each of a framework's clients must do behind the adapter, against a server on loopback. */
@ParameterizedClass
@MethodSource("apis")
@Timeout(90)
class EveryClientTest {
  private static final Request ASK =
      Request.of(Mode.PROMPTED, "Extract", List.of(Message.user("x")));
  private static final List<String> PIECES = List.of("{\"name\":\"hin", "ge\",", "\"qty\":6}");

  record Category(String name, List<Category> children) {}

  record Stock(Map<String, Integer> counts) {}

  private final Api api;

  EveryClientTest(Api api) {
    this.api = api;
  }

  static List<Api> apis() {
    return Clients.underTest().apis();
  }

  private Setup at(ModelServer server) {
    return Setup.of(api, server.url());
  }

  private static Extractor<Part> parts(Setup setup) {
    return Extractor.of(Part.class).withProvider(setup.provider());
  }

  private ModelServer.Step answer(String json) {
    return Clients.underTest().strongest(api) == Mode.TOOL_CALL
        ? api.toolCall(json)
        : api.reply(json);
  }

  @Test
  void theStrongestModeIsUsedWithTheModelsOwnOptions() {
    try (var server = ModelServer.start(answer(GOOD))) {
      Extraction<Part> result = parts(at(server).withCap(4321)).extract("Six hinges");

      assertThat(result.orElseThrow()).isEqualTo(HINGE);
      assertThat(result.trace().attempts())
          .extracting(Attempt::mode)
          .containsExactly(Clients.underTest().strongest(api));
      assertThat(result.trace().model()).contains(api.model);
      assertThat(server.body(0).toString()).contains("Six hinges", ":0.25", ":4321", "1234");
      assertThat(result.trace().usage())
          .isEqualTo(Usage.of(30, 7).withCachedTokens(api == Api.OLLAMA ? 0 : 20));
    }
  }

  /** A schema may be refused in a mode, but what reaches the server is all of it, in order. */
  @ParameterizedTest
  @ValueSource(classes = {Invoice.class, Category.class, Stock.class})
  void theSchemaArrivesWhole(Class<?> type) {
    try (var server = ModelServer.start(api.reply("", api.cutOff))) {
      List<Request> sent = new CopyOnWriteArrayList<>();
      Provider adapter = at(server).provider();
      Provider watched =
          new Provider() {
            @Override
            public Reply complete(Request request)
                throws IOException, InterruptedException, ProviderException {
              Reply reply = adapter.complete(request);
              sent.add(request);
              return reply;
            }

            @Override
            public Capabilities capabilities() {
              return adapter.capabilities();
            }
          };

      var result = Extractor.of(type).withProvider(watched).withMaxAttempts(1).extract("x");

      assertThat(errorOf(result).kind()).as(errorOf(result).message()).isEqualTo(Kind.TRUNCATED);
      Request request = sent.get(0);
      if (type == Invoice.class) {
        assertThat(request.mode()).isEqualTo(Clients.underTest().strongest(api));
      }
      if (request.mode() == Mode.STRICT_SCHEMA) {
        var schema = Results.tree(request.schema());
        assertThat(rulesOf(api.schemaIn(server.body(0)))).isEqualTo(rulesOf(schema));
        assertThat(api.schemaIn(server.body(0)).path("properties").fieldNames())
            .toIterable()
            .containsExactlyElementsOf(() -> schema.path("properties").fieldNames());
      } else if (server.requests().get(0).body().contains("#/$defs/")) {
        assertThat(server.requests().get(0).body()).containsPattern("\\$defs\\\\?\" ?:");
      }
    }
  }

  /** Spring AI's client for Gemini writes 1 as 1.0, and does not say that an object is closed. */
  private JsonNode rulesOf(JsonNode schema) {
    return api != Api.GEMINI
        ? schema
        : Results.tree(
            schema.toString().replace(",\"additionalProperties\":false", "").replace(".0,", ","));
  }

  @Test
  void everyModeOnOfferWorks() {
    try (var server = ModelServer.start(api.reply(GOOD));
        var calling = ModelServer.start(api.toolCall(GOOD))) {
      for (Mode mode : at(server).provider().capabilities().modes()) {
        ModelServer used = mode == Mode.TOOL_CALL ? calling : server;

        assertThat(parts(at(used)).withMode(mode).extract("x").orElseThrow()).isEqualTo(HINGE);

        String body = used.body(used.requests().size() - 1).toString();
        assertThat(body.matches(".*(json_object|application/json|\"format\":\"json\").*"))
            .as("%s asks for JSON: %s", mode, body)
            .isEqualTo(mode == Mode.JSON_MODE || (mode == Mode.STRICT_SCHEMA && api == Api.GEMINI));
        assertThat(body.contains("\"tools\":[{")).as(body).isEqualTo(mode == Mode.TOOL_CALL);
      }
    }
  }

  @Test
  void aToolCallIsRepaired() {
    try (var server = ModelServer.start(api.toolCall(BAD), api.toolCall(GOOD))) {
      assertThat(parts(at(server)).withMode(Mode.TOOL_CALL).extract("x").orElseThrow())
          .isEqualTo(HINGE);

      assertThat(server.body(1).toString())
          .contains("greater than or equal to 1")
          .containsPattern(
              api == Api.GEMINI
                  ? "\"role\":\"model\""
                  : "\"role\":\"tool\"|tool_result|toolResult");
    }
  }

  @Test
  void aRejectedModeLeadsToTheNext() {
    var rejection = api.error(400, "This model supports neither structured output nor tool use");
    try (var server = ModelServer.start(rejection, api.reply(GOOD))) {
      Extraction<Part> result = parts(at(server)).extract("x");

      assertThat(result.orElseThrow()).isEqualTo(HINGE);
      assertThat(result.trace().stepDowns()).isNotEmpty();
    }
  }

  @Test
  void aReplyThatWasCutOffIsNotAcceptedAndTheModelsCapStays() {
    try (var server = ModelServer.start(api.reply(GOOD, api.cutOff))) {
      assertThat(errorOf(parts(at(server).withCap(4321)).extract("x")).kind())
          .isEqualTo(Kind.TRUNCATED);
      assertThat(server.requests()).allMatch(request -> request.body().contains("4321"));
    }
  }

  @Test
  void aRefusalEndsTheExtraction() {
    assumeTrue(!api.refused.isEmpty());
    try (var server = ModelServer.start(api.reply(GOOD, api.refused))) {
      assertThat(errorOf(parts(at(server)).extract("x")).kind()).isEqualTo(Kind.REFUSED);
      assertThat(server.requests()).hasSize(1);
    }
  }

  @Test
  void aRefusalWithoutContentIsNotSentAgain() {
    assumeTrue(api == Api.ANTHROPIC || api == Api.GEMINI);
    String body =
        api == Api.GEMINI
            ? "{'modelVersion':'m','promptFeedback':{'blockReason':'PROHIBITED_CONTENT'},"
                + "'usageMetadata':{'promptTokenCount':30,'totalTokenCount':30}}"
            : "{'id':'1','type':'message','role':'assistant','model':'m','content':[],"
                + "'stop_reason':'refusal','usage':{'input_tokens':30,'output_tokens':0}}";
    try (var server = ModelServer.start(ModelServer.ok(Results.json(body)))) {
      assertThat(errorOf(parts(at(server)).extract("x")).kind()).isEqualTo(Kind.REFUSED);
      assertThat(server.requests()).hasSize(1);
    }
  }

  @Test
  void aToolCallThatUsedUpTheCapIsNotAccepted() {
    try (var server = ModelServer.start(api.toolCall(GOOD, api.cutOff))) {
      var result = parts(at(server).withCap(7)).withMode(Mode.TOOL_CALL).extract("x");

      assertThat(errorOf(result).kind()).isEqualTo(Kind.TRUNCATED);
    }
  }

  @Test
  void aKeyWithALineBreakIsNotQuoted() {
    assumeTrue(api != Api.OLLAMA && api != Api.BEDROCK);
    try (var server = ModelServer.start(answer(GOOD))) {
      var result = parts(at(server).withKey("sk-0123\n456")).extract("x");

      assertThat(errorOf(result).kind())
          .as(errorOf(result).message())
          .isEqualTo(Kind.MISCONFIGURED);
      assertThat(errorOf(result).message()).doesNotContain("sk-0123");
      assertThat(errorOf(result).cause().orElseThrow()).hasNoCause();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"image/png", "application/pdf"})
  void anAttachmentIsSentOrRefusedBeforeAnyCall(String type) {
    byte[] bytes = "the bytes of a file".getBytes(UTF_8);
    try (var server = ModelServer.start(answer(GOOD))) {
      var result =
          parts(at(server)).extract(Input.of("x").withAttachment(Attachment.of(type, bytes)));

      if (api == Api.OLLAMA && type.equals("application/pdf")) {
        assertThat(errorOf(result).kind()).isEqualTo(Kind.REQUEST_REJECTED);
        assertThat(server.requests()).isEmpty();
      } else {
        assertThat(result.orElseThrow()).isEqualTo(HINGE);
        assertThat(server.body(0).toString())
            .contains(Base64.getEncoder().encodeToString(bytes))
            .doesNotContain("\"low\"");
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "429, Slow down, RATE_LIMITED",
    "503, Come back later, UNAVAILABLE",
    "403, The key sk-0123456789abcdefghijklmn may not, ACCESS_DENIED",
    "400, The prompt is too long, INPUT_TOO_LARGE"
  })
  void anErrorGetsItsKindWholeOrStreamed(int status, String words, ProviderException.Kind kind) {
    try (var server = ModelServer.start(api.error(status, words))) {
      Provider provider = at(server).provider();

      assertThatThrownBy(() -> provider.complete(ASK))
          .isInstanceOfSatisfying(
              ProviderException.class,
              e -> {
                assertThat(e.kind()).as(e.getMessage() + e.detail()).isEqualTo(kind);
                assertThat(e.detail()).contains(words.substring(0, 7)).doesNotContain("sk-0123");
              });
      assertThatThrownBy(() -> provider.stream(ASK, piece -> {}))
          .isInstanceOfSatisfying(
              ProviderException.class,
              e ->
                  assertThat(e.kind())
                      .as("streamed: " + e.getMessage() + e.detail())
                      .isEqualTo(kind));
    }
  }

  @Test
  void aConnectionThatClosesIsAnOutage() {
    try (var server = ModelServer.start((exchange, request) -> exchange.close())) {
      var error = errorOf(parts(at(server)).withMaxTransportRetries(0).extract("x"));

      assertThat(error.kind()).as(error.message()).isEqualTo(Kind.UNAVAILABLE);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "429, 0, RATE_LIMITED",
    "503, 0, UNAVAILABLE",
    "429, 1, RATE_LIMITED",
    "503, 1, UNAVAILABLE"
  })
  void eitherTheClientRetriesOrAssayDoes(int status, int clientRetries, Kind kind) {
    try (var server =
        ModelServer.start(api.error(status, "No").withHeader("retry-after-ms", "1"))) {
      Provider provider = at(server).withRetries(clientRetries).provider();
      assertThatThrownBy(() -> provider.complete(ASK)).isInstanceOf(ProviderException.class);
      int ofOneCall = server.requests().size();

      var result =
          Extractor.of(Part.class).withProvider(provider).withMaxTransportRetries(2).extract("x");

      assertThat(errorOf(result).kind()).isEqualTo(kind);
      assertThat(server.requests().size() - ofOneCall).isEqualTo(ofOneCall == 1 ? 3 : ofOneCall);
      assertThat(result.trace().transportRetries()).isEqualTo(ofOneCall == 1 ? 2 : 0);
    }
  }

  @Test
  void aStatedWaitIsPassedOnWhereTheClientKeepsHeaders() {
    assumeTrue(Clients.underTest().keepsHeaders(api));
    try (var server = ModelServer.start(api.error(429, "No").withHeader("retry-after", "7"))) {
      var error = errorOf(parts(at(server)).withMaxTransportRetries(0).extract("x"));

      assertThat(error.retryAfter()).contains(Duration.ofSeconds(7));
    }
  }

  @Test
  void aStreamComesInPieces() throws Exception {
    try (var server = ModelServer.start(api.stream(PIECES, api.finished))) {
      List<String> pieces = new ArrayList<>();

      Reply reply = at(server).provider().stream(ASK, pieces::add);

      assertThat(pieces).isEqualTo(PIECES);
      assertThat(reply.text()).isEqualTo(GOOD);
      assertThat(reply.stopReason()).isEqualTo(StopReason.COMPLETE);
      assertThat(reply.usage().outputTokens()).isEqualTo(7);
      assertThat(reply.usage().inputTokens()).isPositive();
    }
  }

  @Test
  void aStreamThatIsCutOffOrRefusedSaysSo() throws Exception {
    try (var server =
        ModelServer.start(api.stream(PIECES, api.cutOff), api.stream(PIECES, api.refused))) {
      Provider provider = at(server).provider();

      assertThat(provider.stream(ASK, piece -> {}).stopReason()).isEqualTo(StopReason.TRUNCATED);
      assumeTrue(!api.refused.isEmpty());
      assertThat(provider.stream(ASK, piece -> {}).stopReason()).isEqualTo(StopReason.REFUSED);
    }
  }

  @Test
  void halfAnAnswerIsNoValueEvenIfTheClientCallsItFinished() {
    assumeTrue(api == Api.GEMINI);
    try (var server = ModelServer.start(api.stream(List.of("{\"name\":\"hinge\",\"qty\":6"), ""));
        var stream = parts(at(server)).withMaxTransportRetries(0).stream("x")) {
      assertThat(errorOf(stream.result()).kind())
          .isIn(Kind.UNAVAILABLE, Kind.INVALID_OUTPUT, Kind.TRUNCATED);
    }
  }

  @Test
  void aStreamThatEndsEarlyIsAnOutage() {
    assumeTrue(Clients.underTest().reportsAnEarlyEnd(api));
    try (var server = ModelServer.start(api.stream(PIECES, ""));
        var stream =
            parts(at(server)).withMaxTransportRetries(0).withTimeout(Duration.ofSeconds(30)).stream(
                "x")) {
      assertThat(errorOf(stream.result()).kind()).isEqualTo(Kind.UNAVAILABLE);
    }
  }

  @Test
  void theDeadlineHolds() {
    try (var server = ModelServer.start(ModelServer.stall())) {
      Extractor<Part> hurried = parts(at(server)).withTimeout(Duration.ofMillis(500));

      assertThat(errorOf(hurried.extract("x")).kind()).isEqualTo(Kind.TIMEOUT);
      try (var stream = hurried.stream("x")) {
        assertThat(errorOf(stream.result()).kind()).isEqualTo(Kind.TIMEOUT);
      }
    }
  }

  @Test
  void anInterruptCancelsACallInFlight() {
    Thread caller = Thread.currentThread();
    ModelServer.Step interrupting =
        (exchange, request) -> {
          caller.interrupt();
          ModelServer.stall().respond(exchange, request);
        };
    try (var server = ModelServer.start(interrupting)) {
      Extraction<Part> result = parts(at(server)).extract("x");

      assertThat(Thread.interrupted()).isTrue();
      assertThat(errorOf(result).kind()).isEqualTo(Kind.CANCELLED);
    }
  }

  @Test
  void usingAModelDoesNotChangeItsOptions() {
    try (var server = ModelServer.start(answer(GOOD))) {
      Provider provider = at(server).provider();
      String before = provider.capabilities().optionsLabel();

      Extractor.of(Part.class).withProvider(provider).extract("x").orElseThrow();

      assertThat(provider.capabilities().optionsLabel()).isEqualTo(before);
    }
  }

  @Test
  void storedRepliesAreSharedOnlyByTheSameModelAndOptions(@TempDir Path folder) throws IOException {
    try (var server = ModelServer.start(answer(GOOD));
        var store = ReplyStore.open(folder.resolve("replies.db"))) {
      Setup first = at(server);
      List<Setup> setups =
          List.of(
              first,
              first.withKey("rotated").withRetries(1),
              first.withModel(api.model + "x"),
              first.withTemperature(0.5),
              first.withVendorOption(2345));

      assertThat(setups)
          .map(setup -> parts(setup).withReplyStore(store).extract("x"))
          .map(result -> result.trace().attempts().get(0).fromStore())
          .containsExactly(false, true, false, false, false);
      assertThat(first.provider().capabilities().optionsLabel()).doesNotContain("streaming");
    }
  }
}
