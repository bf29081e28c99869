package dev.assay.extract;

import static dev.assay.ExtractionError.Kind.ACCESS_DENIED;
import static dev.assay.ExtractionError.Kind.BUDGET_EXHAUSTED;
import static dev.assay.ExtractionError.Kind.CANCELLED;
import static dev.assay.ExtractionError.Kind.EMPTY_INPUT;
import static dev.assay.ExtractionError.Kind.INPUT_TOO_LARGE;
import static dev.assay.ExtractionError.Kind.INVALID_OUTPUT;
import static dev.assay.ExtractionError.Kind.PROVIDER_FAILED;
import static dev.assay.ExtractionError.Kind.RATE_LIMITED;
import static dev.assay.ExtractionError.Kind.TIMEOUT;
import static dev.assay.ExtractionError.Kind.TRUNCATED;
import static dev.assay.ExtractionError.Kind.UNAVAILABLE;
import static dev.assay.support.ModelServer.chat;
import static dev.assay.support.ModelServer.error;
import static dev.assay.support.Part.BAD;
import static dev.assay.support.Part.GOOD;
import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.issuesOf;
import static dev.assay.support.Results.lastMessage;
import static dev.assay.support.Results.once;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.Usage;
import dev.assay.support.ModelServer;
import dev.assay.support.Part;
import dev.assay.support.Zoo;
import dev.assay.testing.FakeProvider;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class BoundsTest {
  private static final ModelServer.Step OUTAGE =
      error(503, "down").withHeader("retry-after-ms", "1");

  private final FakeProvider fake = FakeProvider.replying();
  private final Extractor<Part> parts = Extractor.of(Part.class).withProvider(fake);

  @Test
  void retriesAndRepairsDoNotMultiply() {
    try (var server =
        ModelServer.start(OUTAGE, chat("{"), OUTAGE, chat("{"), OUTAGE, chat("{"), OUTAGE)) {
      Extraction<Part> result = parts.withProvider(server.provider()).extract("six hinges");

      assertThat(errorOf(result).kind()).isEqualTo(INVALID_OUTPUT);
      assertThat(result.trace().attempts())
          .extracting(Attempt::transportRetries)
          .containsExactly(1, 1, 1);
      assertThat(server.requests()).hasSize(6);
    }
  }

  @Test
  void transportRetriesAreCountedOverTheWholeExtraction() {
    try (var server = ModelServer.start(OUTAGE, OUTAGE, OUTAGE, chat(BAD), OUTAGE)) {
      ExtractionError error = errorOf(parts.withProvider(server.provider()).extract("six hinges"));

      assertThat(error.kind()).isEqualTo(UNAVAILABLE);
      assertThat(error.retryable()).isTrue();
      assertThat(error.message()).contains("the limit on retries is 4");
      assertThat(server.requests()).hasSize(1 + 4 + 1);
    }
  }

  @Test
  void aBadKeyCostsOneRequest() {
    try (var server = ModelServer.start(error(401, "bad key"))) {
      assertThat(errorOf(parts.withProvider(server.provider()).extract("six hinges")).kind())
          .isEqualTo(ACCESS_DENIED);
      assertThat(server.requests()).hasSize(1);
    }
  }

  @Test
  void aWaitThatWouldPassTheDeadlineIsNotBegun() {
    try (var server =
        ModelServer.start(error(429, "slow down").withHeader("Retry-After", "3600"))) {
      ExtractionError error = errorOf(parts.withProvider(server.provider()).extract("six hinges"));

      assertThat(error.kind()).isEqualTo(RATE_LIMITED);
      assertThat(error.retryAfter()).contains(Duration.ofHours(1));
      assertThat(server.requests()).hasSize(1);
    }
  }

  @Test
  void aStatedWaitIsObeyed() {
    fake.then(
            request -> {
              throw ProviderException.of(ProviderException.Kind.RATE_LIMITED, "429")
                  .withRetryAfter(Duration.ofMillis(150));
            })
        .thenReply(GOOD);

    assertThat(parts.extract("six hinges").trace().duration())
        .isGreaterThanOrEqualTo(Duration.ofMillis(150));
  }

  @Test
  void theDeadlineStopsAnyProviderAndLeavesTheThreadClean() {
    fake.then(
        request -> {
          Thread.sleep(Long.MAX_VALUE);
          return Reply.of(GOOD);
        });

    ExtractionError error =
        errorOf(parts.withTimeout(Duration.ofMillis(500)).extract("six hinges"));

    assertThat(error.kind()).isEqualTo(TIMEOUT);
    assertThat(error.message()).contains("PT0.5S");
    assertThat(Thread.currentThread().isInterrupted()).isFalse();
  }

  @Test
  void theSoonerOfTimeoutAndDeadlineHolds() {
    fake.thenReply(GOOD).thenReply(GOOD);

    parts.extract(Input.of("six hinges").withDeadline(Instant.now().plusSeconds(30)));
    parts.extract(Input.of("six hinges").withDeadline(Instant.MAX));

    assertThat(fake.requests().get(0).timeLeft()).isLessThanOrEqualTo(Duration.ofSeconds(30));
    assertThat(fake.requests().get(1).timeLeft())
        .isBetween(Duration.ofMinutes(9), Duration.ofMinutes(10));
    assertThat(errorOf(parts.extract(Input.of("six hinges").withDeadline(Instant.MIN))).kind())
        .isEqualTo(TIMEOUT);
  }

  @Test
  void anInterruptStopsTheCallInFlightAndIsKept() {
    Thread caller = Thread.currentThread();
    try (var server =
        ModelServer.start(
            (exchange, request) -> {
              caller.interrupt();
              Thread.sleep(Long.MAX_VALUE);
            })) {
      Extraction<Part> result = parts.withProvider(server.provider()).extract("six hinges");

      assertThat(Thread.interrupted()).isTrue();
      assertThat(errorOf(result).kind()).isEqualTo(CANCELLED);
    }
  }

  @Test
  void anInterruptedThreadMakesNoCall() {
    Thread.currentThread().interrupt();
    Extraction<Part> result = parts.extract("six hinges");

    assertThat(Thread.interrupted()).isTrue();
    assertThat(errorOf(result).kind()).isEqualTo(CANCELLED);
  }

  @Test
  void theTokenBudgetCapsOutputAndEndsRepairs() {
    Reply costly = Reply.of(BAD).withUsage(Usage.of(500, 100));
    fake.thenReply(costly).thenReply(costly);

    Extraction<Part> result = parts.withTokenBudget(1_000).extract("six hinges");

    assertThat(errorOf(result).kind()).isEqualTo(BUDGET_EXHAUSTED);
    assertThat(result.trace().usage()).isEqualTo(Usage.of(1_000, 200));
    assertThat(fake.requests()).extracting(Request::maxOutputTokens).containsExactly(1_000, 400);
  }

  @Test
  void theBudgetHoldsWhereNoUsageIsReported() {
    fake.thenReply(BAD);

    assertThat(errorOf(parts.withTokenBudget(1_000).extract("hinges ".repeat(1_000))).kind())
        .isEqualTo(BUDGET_EXHAUSTED);
  }

  @Test
  void aCutOffRaisesTheCapUpToTheCeilingUnlessTheUserSetIt() {
    IntStream.range(0, 6).forEach(i -> fake.thenCutOff(GOOD));

    ExtractionError error = errorOf(parts.withMaxAttempts(4).extract("six hinges"));
    parts.withMaxAttempts(2).withMaxOutputTokens(50).extract("six hinges");

    assertThat(error.kind()).isEqualTo(TRUNCATED);
    assertThat(fake.requests())
        .extracting(Request::maxOutputTokens)
        .containsExactly(4_096, 8_192, 16_384, 16_384, 50, 50);
    assertThat(fake.requests()).allMatch(request -> request.messages().size() == 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " \r\n\t", "\uFEFF\r\n", "\u00A0\u200B"})
  void blankInputMakesNoCall(String text) {
    assertThat(errorOf(parts.extract(text)).kind()).isEqualTo(EMPTY_INPUT);
  }

  @Test
  void overlongInputMakesNoCall() {
    ExtractionError error = errorOf(parts.extract("x".repeat(4_000_001)));

    assertThat(error.kind()).isEqualTo(INPUT_TOO_LARGE);
    assertThat(error.message()).contains("4000000");
    assertThat(
            errorOf(parts.withMaxInputLength(9).extract(Input.of("hinges").withContext("a shop")))
                .kind())
        .isEqualTo(INPUT_TOO_LARGE);
  }

  @Test
  void nestingAndNumbersAreLimited() {
    assertThat(issuesOf(parts, "{'name':" + "[".repeat(100_000) + "]".repeat(100_000) + "}"))
        .containsExactly("the JSON is nested more than 200 levels deep");
    assertThat(issuesOf(parts.withMaxNumberLength(3), "{'name':'pin','qty':1000}"))
        .containsExactly("qty: a number's digits and exponent are limited to 3");
  }

  @Test
  void theDeepestNestingAllowedFitsTheStack() {
    String chain = "{\"value\":1,\"next\":".repeat(500) + "null" + "}".repeat(500);

    assertThat(once(Extractor.of(Zoo.Chain.class).withMaxNesting(500), chain).isSuccess()).isTrue();
  }

  @Test
  void issuesBeyondTheLimitAreCounted() {
    String many = Stream.generate(() -> BAD).limit(25).collect(joining(",", "[", "]"));
    fake.thenReply(many).thenReply(many);

    Extraction<List<Part>> result =
        Extractor.listOf(Part.class).withProvider(fake).withMaxAttempts(2).extract("hinges");

    assertThat(lastMessage(fake.requests().get(1)))
        .contains("[19].qty", "and 5 more")
        .doesNotContain("[20].qty");
    assertThat(errorOf(result).issues()).hasSize(25);
  }

  @Test
  void aBrokenProviderIsATypedError() {
    IllegalStateException bug = new IllegalStateException("bug");

    assertThat(
            errorOf(
                    parts
                        .withProvider(
                            request -> {
                              throw bug;
                            })
                        .extract("hinges"))
                .cause())
        .containsSame(bug);
    assertThat(errorOf(parts.withProvider(request -> null).extract("hinges")).kind())
        .isEqualTo(PROVIDER_FAILED);
  }

  @Test
  void aSettingThatCannotWorkThrowsAtOnce() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parts.withMaxAttempts(0))
        .withMessage("attempts must be at least 1, got 0");
    assertThatIllegalArgumentException().isThrownBy(() -> parts.withTimeout(Duration.ZERO));
    assertThatIllegalArgumentException().isThrownBy(() -> parts.withMaxNesting(501));
    assertThatIllegalArgumentException().isThrownBy(() -> parts.withFallbackOn(TIMEOUT));
    assertThatNullPointerException()
        .isThrownBy(() -> parts.extract((String) null))
        .withMessage("text");
  }
}
