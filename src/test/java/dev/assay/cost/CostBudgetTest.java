package dev.assay.cost;

import static dev.assay.ExtractionError.Kind.BUDGET_EXHAUSTED;
import static dev.assay.ExtractionError.Kind.CANCELLED;
import static dev.assay.ExtractionError.Kind.MISCONFIGURED;
import static dev.assay.cost.Billing.capOf;
import static dev.assay.cost.Billing.inputs;
import static dev.assay.cost.Billing.money;
import static dev.assay.cost.Billing.price;
import static dev.assay.cost.Billing.priced;
import static dev.assay.cost.Billing.says;
import static dev.assay.support.Part.BAD;
import static dev.assay.support.Part.GOOD;
import static dev.assay.support.Results.errorOf;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.ExtractionRun;
import dev.assay.Extractor;
import dev.assay.RunOptions;
import dev.assay.RunStoppedException;
import dev.assay.store.ReplyStore;
import dev.assay.support.ModelServer;
import dev.assay.support.ModelServer.Step;
import dev.assay.support.Part;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CostBudgetTest {
  private static final Extractor<Part> PARTS = Extractor.of(Part.class);
  private static final int WITHOUT_END = Integer.MAX_VALUE;

  private final List<Extraction<Part>> results = new ArrayList<>();

  private RunStoppedException stopOf(ExtractionRun<Part> run) {
    try (run) {
      return catchThrowableOfType(RunStoppedException.class, () -> run.forEach(results::add));
    }
  }

  private BigDecimal spent() {
    return results.stream()
        .map(result -> result.trace().cost().orElseThrow())
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  @Test
  void aModelThatWritesWithoutEndStaysWithinTheBudget() {
    try (var server = ModelServer.start(says(GOOD, WITHOUT_END))) {
      Extraction<Part> result =
          PARTS.withProvider(priced(server)).withCostBudget(money("5")).extract("six hinges");

      assertThat(errorOf(result).kind()).isEqualTo(BUDGET_EXHAUSTED);
      assertThat(errorOf(result).toString()).contains("The budget of 5 (withCostBudget)");
      assertThat(result.trace().cost().orElseThrow()).isBetween(money("4.5"), money("5"));
      assertThat(server.requests()).hasSize(1);
    }
  }

  @Test
  void aReplyThatTheBudgetCutOffSaysSo() {
    try (var server = ModelServer.start(says(GOOD, WITHOUT_END))) {
      Extractor<Part> once = PARTS.withProvider(priced(server)).withMaxAttempts(1);

      assertThat(errorOf(once.withCostBudget(money("5")).extract("six hinges")).toString())
          .startsWith("TRUNCATED")
          .contains("the budget allowed no more");
    }
  }

  @Test
  void anInputThatCostsMoreThanTheBudgetIsNotSent() {
    try (var server = ModelServer.start(says(GOOD, 10))) {
      Extraction<Part> result =
          PARTS
              .withProvider(priced(server))
              .withCostBudget(money("5"))
              .extract("six hinges ".repeat(2_000));

      assertThat(errorOf(result).toString())
          .startsWith("BUDGET_EXHAUSTED")
          .contains("0 is spent, and that call is estimated at 7.");
      assertThat(server.requests()).isEmpty();
    }
  }

  @Test
  void aBudgetWithRoomChangesNoRequest() {
    try (var server = ModelServer.start(says(GOOD, 10))) {
      Extractor<Part> parts = PARTS.withProvider(priced(server));

      parts.extract("six hinges").orElseThrow();
      parts.withCostBudget(money("1000")).extract("six hinges").orElseThrow();

      assertThat(server.body(1)).isEqualTo(server.body(0));
    }
  }

  @Test
  void fallbacksShareTheBudgetEachAtItsOwnPrice() {
    try (var cheap = ModelServer.start(says(BAD, 90));
        var dear = ModelServer.start(says(GOOD, 20))) {
      Extractor<Part> parts =
          PARTS
              .withProvider(priced(cheap))
              .withFallbacks(dear.provider().withPrice(price("0", "100000")))
              .withMaxAttempts(1);

      Extraction<Part> enough = parts.withCostBudget(money("4")).extract("six hinges");
      Extraction<Part> tooLittle = parts.withCostBudget(money("2.5")).extract("six hinges");

      assertThat(enough.trace().attempts())
          .map(attempt -> attempt.cost().orElseThrow())
          .containsExactly(money("1"), money("2"));
      assertThat(capOf(dear.body(0))).isEqualTo(30);
      assertThat(errorOf(tooLittle).kind()).isEqualTo(BUDGET_EXHAUSTED);
      assertThat(dear.requests()).hasSize(1);
    }
  }

  @Test
  void aFreeFallbackAnswersWithWhateverIsLeft() {
    try (var paid = ModelServer.start(says(BAD, 90));
        var free = ModelServer.start(says(GOOD, 2_000))) {
      Extraction<Part> result =
          PARTS
              .withProvider(priced(paid))
              .withFallbacks(free.provider().withPrice(price("0", "0")))
              .withMaxAttempts(1)
              .withCostBudget(money("1.5"))
              .extract("six hinges");

      assertThat(result.orElseThrow()).isEqualTo(Part.HINGE);
      assertThat(result.trace().cost()).hasValue(money("1"));
    }
  }

  @Test
  void partsThatAreReadSideBySideCannotPassItTogether() {
    try (var server = ModelServer.start(says(GOOD, 90))) {
      Extraction<Part> result =
          PARTS
              .withProvider(priced(server))
              .withPartLength(200)
              .withMaxConcurrentParts(16)
              .withCostBudget(money("5"))
              .extract("Six hinges are wanted. ".repeat(200));

      assertThat(errorOf(result).kind()).isEqualTo(BUDGET_EXHAUSTED);
      assertThat(result.trace().cost().orElseThrow()).isBetween(money("4"), money("5"));
      assertThat(server.requests()).hasSameSizeAs(result.trace().attempts());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 64})
  void aRunStaysWithinItsBudgetAtAnyConcurrency(int concurrency) {
    try (var server = ModelServer.start(says(GOOD, 90))) {
      Extractor<Part> parts = PARTS.withProvider(priced(server)).withMaxOutputTokens(200);
      RunOptions options =
          RunOptions.defaults().withConcurrency(concurrency).withCostBudget(money("20"));

      RunStoppedException stop = stopOf(parts.extractAll(inputs(500), options));

      assertThat(stop.kind()).isEqualTo(BUDGET_EXHAUSTED);
      assertThat(stop).hasMessageContaining("The run's budget of 20 (withCostBudget)");
      assertThat(spent()).isBetween(money("19"), money("20"));
      assertThat(results).filteredOn(Extraction::isSuccess).hasSize(19);
      assertThat(results).hasSize((int) stop.finished()).hasSizeLessThan(20 + 2 * concurrency);
    }
  }

  @Test
  void aBudgetWithRoomLeavesTheCallsSideBySide() {
    CountDownLatch together = new CountDownLatch(4);
    Step whenAllHaveCome =
        (exchange, request) -> {
          together.countDown();
          says(together.await(60, SECONDS) ? GOOD : BAD, 10).respond(exchange, request);
        };
    try (var server = ModelServer.start(whenAllHaveCome);
        var run =
            PARTS
                .withProvider(priced(server))
                .withMaxAttempts(1)
                .extractAll(inputs(4), RunOptions.defaults().withCostBudget(money("1000")))) {
      run.forEach(results::add);

      assertThat(results).hasSize(4).allMatch(Extraction::isSuccess);
    }
  }

  @Test
  void aCallThatFailsGivesItsMoneyBack() {
    Step outage = ModelServer.error(503, "busy").withHeader("Retry-After", "0");
    try (var server = ModelServer.start(outage, outage, says(GOOD, 10))) {
      Extraction<Part> result =
          PARTS.withProvider(priced(server)).withCostBudget(money("1")).extract("six hinges");

      assertThat(result.trace().cost()).hasValue(money("0.2"));
      assertThat(server.body(2)).isEqualTo(server.body(0));
    }
  }

  @Test
  void closingARunEndsTheWaitForMoney() {
    CountDownLatch called = new CountDownLatch(1);
    Step stalling =
        (exchange, request) -> {
          called.countDown();
          ModelServer.stall().respond(exchange, request);
        };
    try (var server = ModelServer.start(stalling)) {
      ExtractionRun<Part> run =
          PARTS
              .withProvider(priced(server))
              .extractAll(inputs(4), RunOptions.defaults().withCostBudget(money("5")));
      new Thread(
              () -> {
                try (run) {
                  called.await();
                } catch (InterruptedException e) {
                  throw new AssertionError(e);
                }
              })
          .start();

      run.forEach(results::add);

      assertThat(results).isNotEmpty().allMatch(result -> errorOf(result).kind() == CANCELLED);
    }
  }

  @Test
  void aModelWithoutAPriceIsAnErrorBeforeAnyCall() {
    try (var server = ModelServer.start(says(GOOD, 10))) {
      Extractor<Part> first =
          PARTS
              .withProvider(server.provider())
              .withFallbacks(priced(server))
              .withFallbackOn(MISCONFIGURED);
      Extractor<Part> later = PARTS.withProvider(priced(server)).withFallbacks(server.provider());

      for (Extractor<Part> parts : List.of(first, later, first.withPartLength(200))) {
        assertThat(
                errorOf(parts.withCostBudget(money("9")).extract("hinges ".repeat(99))).toString())
            .startsWith("MISCONFIGURED")
            .contains("test-model has no price", "withPrice");
        assertThat(
                stopOf(
                    parts.extractAll(inputs(99), RunOptions.defaults().withCostBudget(money("9")))))
            .hasMessageContaining("MISCONFIGURED: The run's budget is in money");
      }
      assertThat(server.requests()).isEmpty();
    }
  }

  @Test
  void aServerThatReportsNoUsageStillSpendsIt() {
    try (var server = ModelServer.replying(GOOD)) {
      RunOptions options = RunOptions.defaults().withCostBudget(money("3"));

      RunStoppedException stop =
          stopOf(PARTS.withProvider(priced(server)).extractAll(inputs(500), options));

      assertThat(stop.kind()).isEqualTo(BUDGET_EXHAUSTED);
      assertThat(spent()).isBetween(money("2"), money("3"));
    }
  }

  @Test
  void tokensAndMoneyLimitTogether() {
    try (var server = ModelServer.start(says(BAD, 20))) {
      Extractor<Part> parts = PARTS.withProvider(priced(server)).withMaxAttempts(99);

      assertThat(
              errorOf(parts.withTokenBudget(200).withCostBudget(money("9")).extract("hinges"))
                  .toString())
          .contains("withTokenBudget");
      assertThat(
              errorOf(parts.withTokenBudget(9_000).withCostBudget(money("1")).extract("hinges"))
                  .toString())
          .contains("withCostBudget");
    }
  }

  @Test
  void storedRepliesCostNothingWhateverTheBudgetWas(@TempDir Path folder) throws IOException {
    try (var server = ModelServer.start(says(BAD, 20), says(GOOD, 20));
        var store = ReplyStore.open(folder.resolve("replies.db"))) {
      Extractor<Part> parts = PARTS.withProvider(priced(server)).withReplyStore(store);

      Extraction<Part> paid = parts.withCostBudget(money("2")).extract("six hinges");
      Extraction<Part> again = parts.withCostBudget(money("0.0001")).extract("six hinges");

      assertThat(paid.trace().cost()).hasValue(money("0.6"));
      assertThat(again.orElseThrow()).isEqualTo(Part.HINGE);
      assertThat(again.trace().attempts()).hasSize(2).allMatch(Attempt::fromStore);
      assertThat(again.trace().cost()).hasValue(BigDecimal.ZERO);
      assertThat(server.requests()).hasSize(2);
    }
  }

  @Test
  void aRunThatRanOutGoesOnOverItsStoreAndPaysForTheRest(@TempDir Path folder) throws IOException {
    try (var server = ModelServer.start(says(GOOD, 90));
        var store = ReplyStore.open(folder.resolve("replies.db"))) {
      Extractor<Part> parts = PARTS.withProvider(priced(server)).withReplyStore(store);
      RunOptions options = RunOptions.defaults().withCostBudget(money("12"));

      assertThat(stopOf(parts.extractAll(inputs(20), options)).kind()).isEqualTo(BUDGET_EXHAUSTED);
      results.clear();
      try (var run = parts.extractAll(inputs(20), options)) {
        run.forEach(results::add);
      }

      assertThat(results).hasSize(20).allMatch(Extraction::isSuccess);
      assertThat(spent()).isEqualTo(money("9"));
    }
  }

  @Test
  void aBudgetMustBePositive() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PARTS.withCostBudget(money("0.00")))
        .withMessage("amount must be positive, got 0.00");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RunOptions.defaults().withCostBudget(money("-1")));
  }
}
