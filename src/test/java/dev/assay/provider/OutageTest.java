package dev.assay.provider;

import static dev.assay.provider.Outcomes.ORDER;
import static dev.assay.provider.Outcomes.errorOf;
import static dev.assay.provider.Outcomes.parts;
import static dev.assay.provider.Wire.GOOD;
import static dev.assay.support.ModelServer.chat;
import static dev.assay.support.ModelServer.error;
import static dev.assay.support.ModelServer.stall;
import static dev.assay.support.ModelServer.status;
import static dev.assay.support.Watched.chunks;
import static dev.assay.support.Watched.watch;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.ExtractionError.Kind;
import dev.assay.Input;
import dev.assay.support.ModelServer;
import dev.assay.support.ModelServer.Step;
import dev.assay.support.Watched;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Servers that are silent, busy, behind a firewall or gone. */
@Timeout(60)
class OutageTest {
  private static final Duration BRIEF = Duration.ofMillis(200);

  @Test
  void silenceIsRetriedAndNamesItsSetting() {
    try (var server = ModelServer.start(stall())) {
      ExtractionError error =
          errorOf(
              parts(server.provider().withReadTimeout(BRIEF))
                  .withMaxTransportRetries(1)
                  .extract(ORDER));

      assertThat(error.kind()).isEqualTo(Kind.UNAVAILABLE);
      assertThat(error.message()).contains("PT0.2S (withReadTimeout)");
      assertThat(server.requests()).hasSize(2);
    }
  }

  @Test
  void silenceLeavesTheFallbackItsTime() {
    try (var server = ModelServer.start(stall());
        var fallback = ModelServer.replying(GOOD)) {
      Extraction<Part> result =
          parts(server.provider().withReadTimeout(Duration.ofSeconds(3)))
              .withTimeout(Duration.ofSeconds(6))
              .withFallbacks(fallback.provider())
              .extract(ORDER);

      assertThat(result.orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(server.requests()).hasSize(1);
    }
  }

  @Test
  void aSlowStreamIsNoSilenceButOneThatStopsIs() {
    List<String> events = Streams.events(Wire.CHAT, Mode.STRICT_SCHEMA, chunks(GOOD, 1));
    Function<Integer, Step> slowly =
        count ->
            (exchange, request) -> {
              exchange.sendResponseHeaders(200, 0);
              for (String event : events.subList(0, count)) {
                exchange.getResponseBody().write(event.getBytes(UTF_8));
                exchange.getResponseBody().flush();
                Thread.sleep(50);
              }
              stall().respond(exchange, request);
            };
    try (var server = ModelServer.start(slowly.apply(20), slowly.apply(events.size()))) {
      Watched<Part> seen = watch(parts(server.provider().withReadTimeout(Duration.ofSeconds(1))));

      assertThat(seen.result().orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(seen.story()).containsExactly("discard");
    }
  }

  /** The client answers in place of a server, and notes the timeout that it was given. */
  private static Duration readTimeoutOf(HttpProvider provider, int cap, int minutesLeft) {
    AtomicLong millis = new AtomicLong(-1);
    OkHttpClient client =
        new OkHttpClient.Builder()
            .addInterceptor(
                chain -> {
                  millis.set(chain.readTimeoutMillis());
                  throw new IOException("not sent");
                })
            .build();
    Request request =
        Wire.request(Mode.PROMPTED)
            .withMaxOutputTokens(cap)
            .withTimeLeft(Duration.ofMinutes(minutesLeft));
    assertThatIOException()
        .isThrownBy(() -> provider.withHttpClient(OkHttpAdapter.of(client)).complete(request));
    return Duration.ofMillis(millis.get());
  }

  @Test
  void byDefaultOnlyAHostedModelHasALimit() {
    HttpProvider hosted = Providers.anthropic("m").withBaseUrl("http://127.0.0.1:1");

    assertThat(readTimeoutOf(hosted, 4_096, 10)).hasMinutes(5);
    assertThat(readTimeoutOf(hosted, 16_000, 10)).hasSeconds(450);
    assertThat(readTimeoutOf(hosted, 16_000, 60)).hasMinutes(30);
    assertThat(readTimeoutOf(hosted.withReadTimeout(Duration.ZERO), 4_096, 10)).isZero();
    assertThat(readTimeoutOf(hosted.withReadTimeout(Duration.ofDays(99)), 4_096, 10)).isZero();
    assertThat(readTimeoutOf(Providers.openAiCompatible("https://127.0.0.1:1", "m"), 99, 10))
        .hasMinutes(5);
    assertThat(readTimeoutOf(Providers.openAiCompatible("http://127.0.0.1:1", "m"), 99, 10))
        .isZero();
    assertThat(readTimeoutOf(Providers.ollama("m").withBaseUrl("https://127.0.0.1:1"), 99, 10))
        .isZero();
    assertThatIllegalArgumentException().isThrownBy(() -> hosted.withReadTimeout(BRIEF.negated()));
  }

  @Test
  void aWaitThatIsOnlyInTheMessageAndTheResetHeaderIsSatOut() {
    AtomicLong opens = new AtomicLong();
    Step limited =
        (exchange, request) -> {
          opens.set(System.nanoTime() + Duration.ofMillis(900).toNanos());
          error(429, "Rate limit reached. Please try again in 900ms.")
              .withHeader("x-ratelimit-reset-tokens", "900ms")
              .respond(exchange, request);
        };
    Step later =
        (exchange, request) ->
            (System.nanoTime() - opens.get() < 0 ? limited : chat(GOOD)).respond(exchange, request);
    try (var server = ModelServer.start(limited, later)) {
      assertThat(parts(server.provider()).withMaxTransportRetries(1).extract(ORDER).orElseThrow())
          .isEqualTo(Part.HINGES);
    }
  }

  @Test
  void aBlockPageFailsOneInputOfARun() {
    Step firewall =
        (exchange, request) ->
            (request.body().contains("order 5;")
                    ? status(403, "<!DOCTYPE html><h1>Sorry, you have been blocked</h1>")
                    : chat(GOOD))
                .respond(exchange, request);
    List<Input> inputs =
        IntStream.rangeClosed(1, 20).mapToObj(n -> Input.of("order " + n + ";")).toList();
    List<Extraction<Part>> results = new ArrayList<>();
    try (var server = ModelServer.start(firewall);
        var run = parts(server.provider().withApiKey("sk-0123456789abcdef")).extractAll(inputs)) {
      run.forEach(results::add);
    }

    assertThat(results).filteredOn(Extraction::isSuccess).hasSize(19);
    assertThat(results)
        .filteredOn(result -> !result.isSuccess())
        .map(Outcomes::errorOf)
        .singleElement()
        .satisfies(
            error -> {
              assertThat(error.kind()).isEqualTo(Kind.REQUEST_REJECTED);
              assertThat(error.message()).contains("firewall").doesNotContain("key");
            });
  }

  @Test
  void aBrokenConnectionLeavesOtherServersConnectionsAndTheUsersPoolAlone() throws Exception {
    Set<Integer> ports = ConcurrentHashMap.newKeySet();
    Step notingPort =
        (exchange, request) -> {
          ports.add(exchange.getRemoteAddress().getPort());
          chat(GOOD).respond(exchange, request);
        };
    OkHttpClient own = new OkHttpClient();
    Request request = Wire.request(Mode.PROMPTED);
    try (var healthy = ModelServer.start(notingPort);
        var broken = new FaultyServer(socket -> socket.close())) {
      healthy.provider().complete(request);
      assertThatIOException().isThrownBy(() -> broken.provider().complete(request));
      healthy.provider().complete(request);
      assertThat(ports).hasSize(1);

      healthy.provider().withHttpClient(OkHttpAdapter.of(own)).complete(request);
      assertThatIOException()
          .isThrownBy(
              () -> broken.provider().withHttpClient(OkHttpAdapter.of(own)).complete(request));
      assertThat(own.connectionPool().idleConnectionCount()).isEqualTo(1);
    }
  }
}
