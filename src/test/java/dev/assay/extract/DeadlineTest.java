package dev.assay.extract;

import static dev.assay.support.Part.GOOD;
import static dev.assay.support.Results.errorOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.Verdict;
import dev.assay.provider.Provider;
import dev.assay.provider.Reply;
import dev.assay.provider.Usage;
import dev.assay.support.Part;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(30)
class DeadlineTest {
  private static final Duration LIMIT = Duration.ofMillis(300);
  private static final Extractor<Part> PARTS = Extractor.of(Part.class).withTimeout(LIMIT);

  /** Like a client that an interrupt does not stop. */
  private static void outlastTheDeadline() {
    long end = System.nanoTime() + 2 * LIMIT.toNanos();
    while (System.nanoTime() < end) {
      LockSupport.parkNanos(1_000_000);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 1_000})
  void itEndsACheckThatBlocks(int partLength) {
    Extraction<Part> result =
        PARTS
            .withProvider(request -> Reply.of(GOOD))
            .withPartLength(partLength)
            .withCheck(
                (part, input) -> {
                  new CountDownLatch(1).await();
                  return Verdict.pass();
                })
            .extract("6 of hinge. ".repeat(30));

    assertThat(errorOf(result).kind()).isEqualTo(ExtractionError.Kind.TIMEOUT);
    assertThat(Thread.interrupted()).isFalse();
  }

  @Test
  void aReplyThatComesTooLateIsStillCounted() {
    Provider late =
        request -> {
          outlastTheDeadline();
          return Reply.of(GOOD).withUsage(Usage.of(70, 30));
        };

    Extraction<Part> result = PARTS.withProvider(late).extract("6 hinges");

    assertThat(errorOf(result).kind()).isEqualTo(ExtractionError.Kind.TIMEOUT);
    assertThat(result.trace().usage().totalTokens()).isEqualTo(100);
    assertThat(Thread.interrupted()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anInterruptFromBeforeItIsKept(boolean providerThrows) {
    Provider deaf =
        request -> {
          Thread.currentThread().interrupt();
          outlastTheDeadline();
          if (providerThrows && Thread.interrupted()) {
            throw new InterruptedException();
          }
          return Reply.of(GOOD);
        };

    Extraction<Part> result = PARTS.withProvider(deaf).extract("6 hinges");

    assertThat(Thread.interrupted()).isTrue();
    assertThat(result.isSuccess()).isFalse();
  }
}
