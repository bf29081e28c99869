package dev.assay.provider;

import static dev.assay.provider.Wire.GOOD;
import static dev.assay.provider.Wire.request;
import static dev.assay.support.ModelServer.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.ProviderException.Kind;
import dev.assay.support.ModelServer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpProviderTest {
  private static final String KEY = "sk-test/0123456789abcdef";
  private static final Request REQUEST = request(Mode.PROMPTED);

  private static ProviderException failure(HttpProvider provider) {
    return catchThrowableOfType(ProviderException.class, () -> provider.complete(REQUEST));
  }

  @ParameterizedTest
  @CsvSource({
    "CHAT, /v1/chat/completions, Authorization, Bearer k",
    "RESPONSES, /v1/responses, Authorization, Bearer k",
    "ANTHROPIC, /v1/messages, x-api-key, k",
    "GEMINI, /v1beta/models/m:generateContent, x-goog-api-key, k",
    "OLLAMA, /api/chat, Authorization, Bearer k"
  })
  void routeAndKeyHeader(Wire wire, String path, String header, String value) throws Exception {
    try (var server = ModelServer.start(wire.says(GOOD))) {
      wire.at(server).withApiKey(" k\n").complete(REQUEST);

      assertThat(server.requests().get(0).path()).isEqualTo(path);
      assertThat(server.requests().get(0).header(header)).isEqualTo(value);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'', /openai/v1/responses",
    "/openai/, /openai/v1/responses",
    "/openai/v1/, /openai/v1/responses",
    "/gateway?api-version=preview, /gateway/openai/v1/responses?api-version=preview"
  })
  void aBaseUrlMayHoldTheStartOfTheRoute(String base, String path) throws Exception {
    try (var server = ModelServer.start(Wire.RESPONSES.says(GOOD))) {
      Providers.azureOpenAi(server.url() + base, "d").withApiKey("k").complete(REQUEST);

      assertThat(server.requests().get(0).path()).isEqualTo(path);
      assertThat(server.requests().get(0).header("api-key")).isEqualTo("k");
    }
  }

  @Test
  void aTokenIsAskedForOnEveryCallAndReplacesTheKey() throws Exception {
    var issued = new AtomicInteger();
    try (var server = ModelServer.start(Wire.ANTHROPIC.says(GOOD))) {
      HttpProvider provider =
          Wire.ANTHROPIC
              .at(server)
              .withApiKey("k")
              .withBearerTokenSupplier(() -> "t" + issued.incrementAndGet());

      provider.complete(REQUEST);
      provider.complete(REQUEST);

      assertThat(server.requests())
          .extracting(r -> r.header("Authorization"), r -> r.header("x-api-key"))
          .containsExactly(tuple("Bearer t1", null), tuple("Bearer t2", null));
    }
  }

  @Test
  void anUnusableSuppliedKeyMakesNoCall() {
    try (var server = ModelServer.replying(GOOD)) {
      for (String key : Arrays.asList(null, " ", KEY + "\r\nx: y")) {
        ProviderException failure = failure(server.provider().withApiKeySupplier(() -> key));

        assertThat(failure.kind()).isEqualTo(Kind.MISCONFIGURED);
        assertThat(failure).hasMessageNotContaining(KEY);
      }
      assertThat(server.requests()).isEmpty();
    }
  }

  @Test
  void badSettingsThrowWithoutQuotingSecrets() {
    HttpProvider provider = Providers.openAi("m").withApiKey(KEY).withHeader("x-token", KEY);
    List<Supplier<HttpProvider>> settings =
        List.of(
            () -> provider.withApiKey(KEY + "é"),
            () -> provider.withHeader("x", KEY + "\nx: y"),
            () -> provider.withHeader("x: " + KEY, ""),
            () -> provider.withBaseUrl(KEY),
            () -> provider.withExtraBody("{\"key\":" + KEY),
            () -> provider.withTemperature(Double.NaN),
            () -> provider.withTopP(1.5),
            () -> provider.withReasoningEffort(" "),
            () -> provider.withMaxResponseBytes(0),
            () -> Providers.ollama(" "));

    assertThat(settings)
        .allSatisfy(
            setting ->
                assertThatIllegalArgumentException()
                    .isThrownBy(setting::get)
                    .withMessageNotContaining(KEY));
    assertThat(provider.toString()).doesNotContain(KEY);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"error\":{\"message\":\"Bad key sk-test/0123456789abcdef\"}}",
        "{\"error\":{\"message\":\"Bad key sk\\u002dtest\\/0123456789abcdef\"}}",
        "{\"seen\":\"sk\\u002dtest\\/0123456789abcdef\"}",
        "<p>Bearer sk-test/0123456789abcdef</p>"
      })
  void anEchoedKeyIsRedactedFromErrors(String body) {
    for (int status : new int[] {200, 401}) {
      try (var server = ModelServer.start(status(status, body))) {
        assertThat(
                List.of(
                    server.provider().withApiKey(KEY), server.provider().withHeader("X-Auth", KEY)))
            .map(provider -> failure(provider).detail())
            .allSatisfy(detail -> assertThat(detail).contains("[redacted]").doesNotContain("0123"));
      }
    }
  }

  @Test
  void anEchoedKeyIsRedactedFromAReplyUnlessTheModelCouldHaveReadIt() throws Exception {
    JsonNode message = Json.object().put("content", "test " + KEY).put("reasoning", KEY);
    try (var server = ModelServer.start(ModelServer.chatMessage(message, "stop"))) {
      Reply echoed = server.provider().withApiKey(KEY).complete(REQUEST);
      Reply quoted =
          server.provider().withApiKey(KEY).complete(request(Mode.PROMPTED, Message.user(KEY)));
      Reply placeholder = server.provider().withApiKey("test").complete(REQUEST);

      assertThat(echoed.text()).isEqualTo("test [redacted]");
      assertThat(echoed.state().orElseThrow()).doesNotContain(KEY);
      assertThat(List.of(quoted.text(), placeholder.text())).containsOnly("test " + KEY);
    }
    try (var server = ModelServer.replying(KEY)) {
      assertThat(server.provider().withApiKey(KEY).complete(REQUEST).text())
          .isEqualTo("[redacted]");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {301, 302, 303, 307, 308})
  void noRedirectIsFollowedWhateverTheClient(int status) {
    try (var other = ModelServer.replying(GOOD);
        var server = ModelServer.start(status(status, "").withHeader("Location", other.url()))) {
      HttpProvider shared = server.provider().withApiKey(KEY);

      for (var provider :
          List.of(shared, shared.withHttpClient(OkHttpAdapter.of(new OkHttpClient())))) {
        ProviderException failure = failure(provider);

        assertThat(failure.kind()).isEqualTo(Kind.MISCONFIGURED);
        assertThat(failure).hasMessageContaining("redirect");
      }
      assertThat(other.requests()).isEmpty();
    }
  }

  @Test
  void theUsersClientIsUsedWithoutItsReadTimeout() throws Exception {
    OkHttpClient client =
        new OkHttpClient.Builder()
            .readTimeout(Duration.ofMillis(1))
            .addInterceptor(
                chain ->
                    chain.proceed(
                        chain
                            .request()
                            .newBuilder()
                            .header("timeout", "" + chain.readTimeoutMillis())
                            .build()))
            .build();
    try (var server = ModelServer.replying(GOOD)) {
      server.provider().withHttpClient(OkHttpAdapter.of(client)).complete(REQUEST);

      assertThat(server.requests().get(0).header("timeout")).isEqualTo("0");
    }
  }

  @Test
  void theResponseLimitCountsDecompressedBytes() throws Exception {
    byte[] body = ("{\"message\":{\"content\":\"" + "a".repeat(10_000) + "\"}}").getBytes(UTF_8);
    ModelServer.Step gzipped =
        (exchange, request) -> {
          exchange.sendResponseHeaders(200, 0);
          try (var out = new GZIPOutputStream(exchange.getResponseBody())) {
            out.write(body);
          }
        };
    try (var server = ModelServer.start(gzipped.withHeader("Content-Encoding", "gzip"))) {
      HttpProvider provider = Wire.OLLAMA.at(server);

      assertThat(provider.withMaxResponseBytes(body.length).complete(REQUEST).text())
          .hasSize(10_000);
      assertThat(failure(provider.withMaxResponseBytes(body.length - 1)))
          .hasMessageContaining("limit of " + (body.length - 1) + " bytes");
    }
  }

  @Test
  void callsToOneHostAreNotQueued() throws Exception {
    int calls = 24;
    var arrived = new CountDownLatch(calls);
    ModelServer.Step onceAllHaveArrived =
        (exchange, request) -> {
          arrived.countDown();
          arrived.await();
          ModelServer.chat(GOOD).respond(exchange, request);
        };
    ExecutorService callers = Executors.newFixedThreadPool(calls);
    try (var server = ModelServer.start(onceAllHaveArrived)) {
      Callable<Reply> call = () -> server.provider().complete(REQUEST);

      for (Future<Reply> reply :
          callers.invokeAll(Collections.nCopies(calls, call), 30, TimeUnit.SECONDS)) {
        assertThat(reply.get().text()).isEqualTo(GOOD);
      }
    } finally {
      callers.shutdownNow();
    }
  }

  static Stream<Arguments> models() {
    return Stream.of(
        arguments(Providers.openAi("unheard-of"), Mode.STRICT_SCHEMA, true),
        arguments(Providers.openAi("gpt-4o-mini"), Mode.STRICT_SCHEMA, true),
        arguments(Providers.openAi("ft:gpt-3.5-turbo:acme"), Mode.TOOL_CALL, false),
        arguments(Providers.groq("llama-3.3-70b-versatile"), Mode.TOOL_CALL, false),
        arguments(Providers.deepSeek("deepseek-flash"), Mode.TOOL_CALL, false),
        arguments(Providers.ollama("gpt-oss:120b-cloud"), Mode.TOOL_CALL, false),
        arguments(Providers.ollama("gemma3:1b"), Mode.STRICT_SCHEMA, false),
        arguments(Providers.ollama("qwen2.5vl:7b"), Mode.STRICT_SCHEMA, true));
  }

  @ParameterizedTest
  @MethodSource("models")
  void theTableGivesEachModelItsStrongestMode(HttpProvider provider, Mode mode, boolean sees) {
    assertThat(provider.capabilities().modes()).first().isEqualTo(mode);
    assertThat(provider.capabilities().mediaTypes().contains("image/png")).isEqualTo(sees);
  }

  @Test
  void aKeyInTheQueryIsRedactedHoweverItIsEchoed() {
    var echo = status(404, "No route ?api-version=v9&apiKey=0123%2B4567, for the key 0123+4567");
    try (var server = ModelServer.start(echo)) {
      HttpProvider provider =
          server.provider().withBaseUrl(server.url() + "?api-version=v9&apiKey=0123%2B4567");

      assertThat(failure(provider).detail())
          .isEqualTo("No route ?api-version=v9&apiKey=[redacted], for the key [redacted]");
    }
  }
}
