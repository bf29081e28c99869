package dev.assay.run;

import static dev.assay.run.Tickets.all;
import static dev.assay.run.Tickets.extractor;
import static dev.assay.run.Tickets.inputs;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extraction;
import dev.assay.ExtractionError.Kind;
import dev.assay.ExtractionEvent;
import dev.assay.ExtractionListener;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.RunOptions;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.run.Tickets.Ticket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class RateLimitTest {
  private static ProviderException tooMany(Duration wait) {
    return ProviderException.of(ProviderException.Kind.RATE_LIMITED, "HTTP 429")
        .withRetryAfter(wait);
  }

  @Test
  void oneRateLimitHoldsBackTheOtherWorkers() {
    Duration wait = Duration.ofMillis(400);
    CompletableFuture<Long> refused = new CompletableFuture<>();
    CountDownLatch heard = new CountDownLatch(1);
    List<Long> laterCalls = new CopyOnWriteArrayList<>();
    Extractor<Ticket> tickets =
        extractor(
                number -> {
                  if (number == 3 && refused.complete(System.nanoTime())) {
                    throw tooMany(wait);
                  }
                  if (number >= 3) {
                    laterCalls.add(System.nanoTime());
                  }
                  heard.await();
                })
            .withListener(
                new ExtractionListener() {
                  @Override
                  public void onCallEnd(ExtractionEvent.CallEnded event) {
                    heard.countDown();
                  }
                });

    var results = all(tickets.extractAll(inputs(20), RunOptions.defaults().withConcurrency(4)));

    assertThat(results).hasSize(20).allMatch(Extraction::isSuccess);
    assertThat(laterCalls).hasSize(17).allMatch(time -> time - refused.join() >= wait.toNanos());
  }

  @Test
  void aRunSettlesAtWhatTheServerTakesAndLosesNothing() {
    Semaphore slots = new Semaphore(3);
    AtomicInteger refusals = new AtomicInteger();
    Extractor<Ticket> tickets =
        extractor(
                number -> {
                  if (!slots.tryAcquire()) {
                    refusals.incrementAndGet();
                    throw tooMany(Duration.ofMillis(5));
                  }
                  Thread.sleep(5);
                  slots.release();
                })
            .withMaxTransportRetries(10);

    var results = all(tickets.extractAll(inputs(300), RunOptions.defaults().withConcurrency(50)));

    assertThat(results).hasSize(300).allMatch(Extraction::isSuccess);
    // 47 to come down from 50, and then one for each round of 3 that raises the limit.
    assertThat(refusals).hasValueLessThanOrEqualTo(47 + 300 / 3);
  }

  @Test
  void aWaitLongerThanTheTimeoutCostsOneInputAndNotAllThatFollow() {
    Extractor<Ticket> tickets =
        extractor(
                number -> {
                  if (number == 1) {
                    throw tooMany(Duration.ofMillis(1_500));
                  }
                })
            .withTimeout(Duration.ofSeconds(1));

    assertThat(all(tickets.extractAll(inputs(4), RunOptions.defaults().withConcurrency(1))))
        .extracting(Tickets::outcome)
        .containsExactly("OK", "RATE_LIMITED", "OK", "OK");
  }

  @Test
  void aRunWithNoInputLeftDoesNotSitOutThePause() {
    Extractor<Ticket> tickets =
        extractor(
            number -> {
              throw tooMany(Duration.ofHours(1));
            });

    assertThat(all(tickets.extractAll(inputs(1), RunOptions.defaults().withConcurrency(1))))
        .extracting(Tickets::outcome)
        .containsExactly("RATE_LIMITED");
  }

  @Test
  void aRunRegainsItsWidthAfterABurstOfRateLimits() {
    CountDownLatch refused = new CountDownLatch(64);
    CountDownLatch together = new CountDownLatch(64);
    Extractor<Ticket> tickets =
        extractor(
            number -> {
              if (refused.getCount() > 0) {
                refused.countDown();
                refused.await();
                throw tooMany(Duration.ofMillis(1));
              }
              if (number >= 1_000) {
                together.countDown();
                together.await();
              }
            });

    assertThat(all(tickets.extractAll(inputs(1_064), RunOptions.defaults().withConcurrency(64))))
        .hasSize(1_064)
        .allMatch(Extraction::isSuccess);
  }

  @Test
  void waitingForATurnPastTheDeadlineIsNoRateLimit() {
    Extractor<Ticket> tickets =
        Extractor.of(Ticket.class)
            .withProvider(
                request -> {
                  Thread.sleep(request.timeLeft().plusSeconds(1).toMillis());
                  return Reply.of("{}");
                })
            .withPartLength(200)
            .withTimeout(Duration.ofMillis(200));
    List<Input> one = List.of(Input.of("A ticket. ".repeat(70)));

    var result = all(tickets.extractAll(one, RunOptions.defaults().withConcurrency(1))).get(0);

    assertThat(result.trace().parts().stream().flatMap(part -> part.errorKind().stream()))
        .containsOnly(Kind.TIMEOUT);
  }

  @Test
  void aFallbackGoesOnWhileTheFirstModelIsLeftAlone() {
    AtomicInteger calls = new AtomicInteger();
    Extractor<Ticket> tickets =
        extractor(
                number -> {
                  calls.incrementAndGet();
                  throw tooMany(Duration.ofHours(1));
                })
            .withTimeout(Duration.ofMinutes(1))
            .withFallbacks(Tickets.model(number -> {}));

    var results = all(tickets.extractAll(inputs(20), RunOptions.defaults().withConcurrency(1)));

    assertThat(results).hasSize(20).allMatch(Extraction::isSuccess);
    assertThat(calls).hasValue(1);
    assertThat(results.get(19).trace().fallbacks().get(0)).contains("A rate limit holds back");
  }
}
