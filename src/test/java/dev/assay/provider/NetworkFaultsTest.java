package dev.assay.provider;

import static dev.assay.provider.FaultyServer.write;
import static dev.assay.provider.Outcomes.ORDER;
import static dev.assay.provider.Outcomes.errorOf;
import static dev.assay.provider.Outcomes.parts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.internal.wire.http.Transport;
import dev.assay.provider.FaultyServer.Fault;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The timeout only turns a hang into a failure: every fault here would otherwise last for ever. */
@Timeout(60)
class NetworkFaultsTest {
  private static final String OK = "HTTP/1.1 200 OK\r\n";
  private static final Fault STALL = socket -> {};

  private static Fault repeating(String start, String piece, int pauseMillis) {
    return socket -> {
      write(socket, start);
      while (true) {
        write(socket, piece);
        Thread.sleep(pauseMillis);
      }
    };
  }

  private static Fault hangingUpAfter(String text, boolean reset) {
    return socket -> {
      write(socket, text);
      socket.setSoLinger(reset, 0);
      socket.close();
    };
  }

  private static Fault tooManyRequests(String wait) {
    return socket ->
        write(
            socket, "HTTP/1.1 429 Slow\r\nRetry-After: " + wait + "\r\nContent-Length: 0\r\n\r\n");
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(10);
    }
  }

  private static void awaitNothingLeft(FaultyServer server) throws InterruptedException {
    await(() -> server.openConnections() == 0);
    await(
        () ->
            Thread.getAllStackTraces().values().stream()
                .flatMap(Stream::of)
                .noneMatch(frame -> frame.getClassName().equals(Transport.class.getName())));
    assertThat(Thread.getAllStackTraces().keySet())
        .filteredOn(thread -> thread.getName().matches("(assay|OkHttp|Okio).*"))
        .isNotEmpty()
        .allMatch(Thread::isDaemon);
  }

  static Stream<Named<Fault>> silences() {
    return Stream.of(
        Named.of("no answer", STALL),
        Named.of("no body", socket -> write(socket, OK + "Content-Length: 9\r\n\r\n")),
        Named.of("trickling headers", repeating(OK + "X: ", "x", 10)),
        Named.of("trickling body", repeating(OK + "\r\n", " ", 10)));
  }

  @ParameterizedTest
  @MethodSource("silences")
  void aResponseThatNeverEndsMeetsTheDeadline(Fault fault) throws Exception {
    try (var server = new FaultyServer(fault)) {
      Extraction<Part> result =
          parts(server.provider()).withTimeout(Duration.ofMillis(500)).extract(ORDER);

      assertThat(errorOf(result).kind()).isEqualTo(ExtractionError.Kind.TIMEOUT);
      assertThat(server.requests()).isLessThanOrEqualTo(1);
      awaitNothingLeft(server);
    }
  }

  static Stream<Named<Fault>> floods() {
    return Stream.of(
        Named.of("endless", repeating(OK + "\r\n", " ".repeat(1 << 20), 0)),
        Named.of("announced", socket -> write(socket, OK + "Content-Length: 99999999999\r\n\r\n")));
  }

  @ParameterizedTest
  @MethodSource("floods")
  void anOversizedResponseIsDroppedAtTheLimit(Fault fault) throws Exception {
    try (var server = new FaultyServer(fault)) {
      ExtractionError error = errorOf(parts(server.provider()).extract(ORDER));

      assertThat(error.kind()).isEqualTo(ExtractionError.Kind.PROVIDER_FAILED);
      assertThat(error.message()).contains("16777216 bytes");
      assertThat(server.requests()).isEqualTo(1);
      awaitNothingLeft(server);
    }
  }

  static Stream<Named<Fault>> breaks() {
    return Stream.of(
        Named.of("reset", hangingUpAfter("", true)),
        Named.of("closed", hangingUpAfter("", false)),
        Named.of("half a body", hangingUpAfter(OK + "Content-Length: 99\r\n\r\n{", false)),
        Named.of("not HTTP", socket -> write(socket, "Who is sk-0123456789abcdef?\r\n")));
  }

  @ParameterizedTest
  @MethodSource("breaks")
  void aBrokenConnectionIsRetriedByAssayAlone(Fault fault) throws Exception {
    try (var server = new FaultyServer(fault)) {
      Provider provider = server.provider().withApiKey("sk-0123456789abcdef");

      ExtractionError error = errorOf(parts(provider).withMaxTransportRetries(1).extract(ORDER));

      assertThat(error.kind()).isEqualTo(ExtractionError.Kind.UNAVAILABLE);
      assertThat(error.message() + error.cause()).doesNotContain("0123456789abcdef");
      assertThat(server.requests()).isEqualTo(2);
      awaitNothingLeft(server);
    }
  }

  @Test
  void aStormOfRateLimitsUsesUpTheRetriesOnOneConnection() throws Exception {
    try (var server = new FaultyServer(tooManyRequests("0"))) {
      Extraction<Part> result = parts(server.provider()).withMaxTransportRetries(2).extract(ORDER);

      assertThat(errorOf(result).kind()).isEqualTo(ExtractionError.Kind.RATE_LIMITED);
      assertThat(server.requests()).isEqualTo(3);
      assertThat(server.openConnections()).isLessThanOrEqualTo(1);
      awaitNothingLeft(server);
    }
  }

  @Test
  void aWaitPastTheDeadlineIsNotSatOut() throws Exception {
    try (var server = new FaultyServer(tooManyRequests("3600"))) {
      ExtractionError error = errorOf(parts(server.provider()).extract(ORDER));

      assertThat(error.kind()).isEqualTo(ExtractionError.Kind.RATE_LIMITED);
      assertThat(error.retryAfter()).contains(Duration.ofHours(1));
      assertThat(server.requests()).isEqualTo(1);
    }
  }

  @Test
  void anInterruptStopsTheCallInFlight() throws Exception {
    Thread caller = Thread.currentThread();
    try (var server = new FaultyServer(socket -> caller.interrupt())) {
      Extraction<Part> result = parts(server.provider()).extract(ORDER);

      assertThat(Thread.interrupted()).isTrue();
      assertThat(errorOf(result).kind()).isEqualTo(ExtractionError.Kind.CANCELLED);
      awaitNothingLeft(server);
    }
  }
}
