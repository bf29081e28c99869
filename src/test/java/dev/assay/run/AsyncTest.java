package dev.assay.run;

import static dev.assay.run.Tickets.extractor;
import static dev.assay.run.Tickets.forever;
import static dev.assay.run.Tickets.input;
import static dev.assay.run.Tickets.outcome;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.DeadLetter;
import dev.assay.Extraction;
import dev.assay.ExtractionError.Kind;
import dev.assay.Extractor;
import dev.assay.Verdict;
import dev.assay.provider.OkHttpAdapter;
import dev.assay.provider.Providers;
import dev.assay.run.Tickets.Ticket;
import dev.assay.support.ModelServer;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class AsyncTest {
  private final CompletableFuture<DeadLetter> letter = new CompletableFuture<>();

  @Test
  void returnsAtOnceAndGivesWhatExtractWould() {
    CountDownLatch returned = new CountDownLatch(1);

    var future = extractor(number -> returned.await()).extractAsync(input(7));
    returned.countDown();

    assertThat(future.join().orElseThrow()).isEqualTo(new Ticket(7));
  }

  @Test
  void aFailureIsAResultAndAnAssertionEscapes() {
    Extractor<Ticket> unscripted = Extractor.of(Ticket.class).withProvider(FakeProvider.replying());

    assertThat(outcome(unscripted.extractAsync(" ").join())).isEqualTo("EMPTY_INPUT");
    assertThatThrownBy(unscripted.extractAsync("text")::join)
        .hasCauseInstanceOf(AssertionError.class);
  }

  @Test
  void cancellingHangsUpAndLeavesADeadLetter() throws Exception {
    CountDownLatch called = new CountDownLatch(1);
    try (ModelServer server =
        ModelServer.start(
            (exchange, request) -> {
              called.countDown();
              forever();
            })) {
      var future =
          Extractor.of(Ticket.class)
              .withProvider(server.provider())
              .withDeadLetters(letter::complete)
              .extractAsync(input(1));
      called.await();

      assertThat(future.cancel(false)).isTrue();

      assertThat(letter.get().error().kind()).isEqualTo(Kind.CANCELLED);
      assertThat(server.requests()).hasSize(1);
    }
  }

  @Test
  void aTimeoutOnTheFutureCancelsToo() throws Exception {
    var future =
        extractor(number -> forever())
            .withDeadLetters(letter::complete)
            .extractAsync(input(1))
            .orTimeout(0, SECONDS);

    assertThatThrownBy(future::join).hasCauseInstanceOf(TimeoutException.class);
    assertThat(letter.get().error().kind()).isEqualTo(Kind.CANCELLED);
  }

  @Test
  void aProviderThatSwallowsTheInterruptIsNotCalledAgain() throws Exception {
    Semaphore calls = new Semaphore(0);
    var future =
        extractor(
                number -> {
                  calls.release();
                  try {
                    forever();
                  } catch (InterruptedException swallowed) {
                    throw new IOException("gone");
                  }
                })
            .withDeadLetters(letter::complete)
            .extractAsync(input(1));
    calls.acquire();

    future.cancel(true);

    assertThat(letter.get().error().kind()).isEqualTo(Kind.CANCELLED);
    assertThat(calls.availablePermits()).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCancelThatMeetsACheckLeavesADeadLetter(boolean interruptible) throws Exception {
    CountDownLatch checking = new CountDownLatch(1);
    CompletableFuture<Verdict> verdict = new CompletableFuture<>();
    var future =
        extractor(number -> {})
            .withCheck(
                (ticket, input) -> {
                  checking.countDown();
                  return interruptible ? new CompletableFuture<Verdict>().get() : verdict.join();
                })
            .withDeadLetters(letter::complete)
            .extractAsync(input(1));
    checking.await();

    future.cancel(true);
    verdict.complete(Verdict.pass());

    assertThat(letter.get().error().kind()).isEqualTo(Kind.CANCELLED);
  }

  @Test
  void aLateCancelDoesNotInterruptTheSink() throws Exception {
    CountDownLatch writing = new CountDownLatch(1);
    CompletableFuture<Void> cancelled = new CompletableFuture<>();
    CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
    var future =
        extractor(number -> {})
            .withDeadLetters(
                unused -> {
                  writing.countDown();
                  cancelled.join();
                  interrupted.complete(Thread.currentThread().isInterrupted());
                })
            .extractAsync("");
    writing.await();

    future.cancel(true);
    cancelled.complete(null);

    assertThat(interrupted.get()).isFalse();
  }

  @Test
  void threadsAreDaemonsWithTheCallersLoaderAndVirtualWhereThatWorks() {
    AtomicReference<Thread> thread = new AtomicReference<>();
    AtomicReference<ClassLoader> loader = new AtomicReference<>();

    extractor(
            number -> {
              thread.set(Thread.currentThread());
              loader.set(Thread.currentThread().getContextClassLoader());
            })
        .extractAsync(input(1))
        .join();

    assertThat(thread.get().isDaemon()).isTrue();
    assertThat(loader.get()).isSameAs(Thread.currentThread().getContextClassLoader());
    assertThat(thread.get().getClass().getSimpleName())
        .isEqualTo(Runtime.version().feature() >= 24 ? "VirtualThread" : "Thread");
  }

  @Test
  void aResolverThatHangsDoesNotOutlastTheDeadline() {
    CompletableFuture<List<InetAddress>> never = new CompletableFuture<>();
    OkHttpClient client =
        new OkHttpClient.Builder().proxy(Proxy.NO_PROXY).dns(host -> never.join()).build();

    Extraction<Ticket> result =
        Extractor.of(Ticket.class)
            .withProvider(
                Providers.openAiCompatible("http://model.invalid/v1", "m")
                    .withHttpClient(OkHttpAdapter.of(client)))
            .withTimeout(Duration.ofMillis(300))
            .extract("text");

    never.cancel(false);
    assertThat(outcome(result)).isEqualTo("TIMEOUT");
  }
}
