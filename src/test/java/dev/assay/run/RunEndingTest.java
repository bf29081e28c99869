package dev.assay.run;

import static dev.assay.run.Tickets.all;
import static dev.assay.run.Tickets.extractor;
import static dev.assay.run.Tickets.forever;
import static dev.assay.run.Tickets.input;
import static dev.assay.run.Tickets.inputs;
import static dev.assay.support.Results.errorOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.assay.DeadLetter;
import dev.assay.DeadLetterSink;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.ExtractionError.Kind;
import dev.assay.ExtractionRun;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.RunOptions;
import dev.assay.RunStoppedException;
import dev.assay.Verdict;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.run.Tickets.Ticket;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** However a run ends, each input that it took has one result, and each failure its letter. */
@Timeout(60)
class RunEndingTest {
  private static final RunOptions FOUR = RunOptions.defaults().withConcurrency(4);

  private final List<Extraction<Ticket>> results = new ArrayList<>();
  private final List<DeadLetter> letters = new CopyOnWriteArrayList<>();

  private RunStoppedException stopOf(ExtractionRun<Ticket> run) {
    try (run) {
      return catchThrowableOfType(RunStoppedException.class, () -> run.forEach(results::add));
    }
  }

  private Extractor<Ticket> stalling(CountDownLatch called) {
    return extractor(
            number -> {
              called.countDown();
              forever();
            })
        .withDeadLetters(letters::add);
  }

  @ParameterizedTest
  @EnumSource(names = {"ACCESS_DENIED", "MISCONFIGURED"})
  void anErrorThatEveryInputWouldGetStopsTheRunAtOnce(ProviderException.Kind kind) {
    Extractor<Ticket> tickets =
        extractor(
                number -> {
                  if (number == 3) {
                    throw ProviderException.of(kind, "HTTP 4xx").withDetail("about Jane Doe");
                  }
                  forever();
                })
            .withDeadLetters(letters::add);

    RunStoppedException stop = stopOf(tickets.extractAll(inputs(1_000), FOUR));

    assertThat(results)
        .extracting(Tickets::outcome)
        .containsExactly("CANCELLED", "CANCELLED", "CANCELLED", kind.name());
    assertThat(letters).hasSize(4);
    assertThat(stop.kind().name()).isEqualTo(kind.name());
    assertThat(stop.finished()).isEqualTo(4);
    assertThat(stop).hasMessage("The run stopped after 4 inputs with " + kind + ": HTTP 4xx");
  }

  @Test
  void aSpentBudgetStopsTheRunWhichCanGoOnFromThere() {
    Extractor<Ticket> tickets = extractor(number -> {});

    RunStoppedException stop = stopOf(tickets.extractAll(inputs(100), FOUR.withTokenBudget(2_000)));

    assertThat(stop.kind()).isEqualTo(Kind.BUDGET_EXHAUSTED);
    assertThat(stop).hasMessageContaining("The run's budget of 2000 tokens");
    assertThat(results).hasSize(20).allMatch(Extraction::isSuccess);

    results.addAll(all(tickets.extractAll(inputs(100).skip(stop.finished()))));
    assertThat(results)
        .extracting(Tickets::numberOf)
        .hasSize(100)
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @Test
  void aBudgetThatLastsToTheLastInputStopsNothing() {
    assertThat(all(extractor(number -> {}).extractAll(inputs(5), FOUR.withTokenBudget(500))))
        .hasSize(5)
        .allMatch(Extraction::isSuccess);
  }

  @Test
  void theLastReplyWithinTheBudgetIsNotCutShort() {
    FakeProvider fake = FakeProvider.replying(Tickets.answer(0));

    all(
        Extractor.of(Ticket.class)
            .withProvider(fake)
            .extractAll(inputs(1), FOUR.withTokenBudget(20)));

    assertThat(fake.requests().get(0).maxOutputTokens())
        .isEqualTo(fake.capabilities().outputTokens());
  }

  @Test
  void repairsCountAgainstTheRunsBudget() {
    Extractor<Ticket> hopeless =
        Extractor.of(Ticket.class).withProvider(request -> Reply.of("{}").withUsage(Tickets.COST));

    stopOf(hopeless.extractAll(inputs(9), FOUR.withConcurrency(1).withTokenBudget(500)));

    assertThat(results)
        .extracting(Tickets::outcome)
        .containsExactly("INVALID_OUTPUT", "BUDGET_EXHAUSTED");
    assertThat(errorOf(results.get(1)).attemptCount()).isEqualTo(2);
  }

  @SuppressWarnings("unchecked")
  private static <E extends Exception> void throwAsScalaDoes(Exception undeclared) throws E {
    throw (E) undeclared;
  }

  @Test
  void aSourceThatThrowsDoesSoAfterTheResultsBeforeIt() {
    IOException broken = new IOException("bad sector");
    Stream<Input> source =
        IntStream.range(0, 9)
            .mapToObj(
                number -> {
                  if (number == 3) {
                    throwAsScalaDoes(broken);
                  }
                  return input(number);
                });
    ExtractionRun<Ticket> run = extractor(number -> {}).extractAll(source);

    assertThatThrownBy(() -> run.forEach(results::add)).isSameAs(broken);
    assertThat(results).extracting(Tickets::outcome).containsExactly("OK", "OK", "OK");
  }

  @Test
  void aNullInputIsNamed() {
    ExtractionRun<Ticket> run = extractor(number -> {}).extractAll(Arrays.asList(input(0), null));

    assertThatThrownBy(() -> run.forEach(results::add)).hasMessage("Input number 2 is null");
    assertThat(results).hasSize(1);
  }

  @Test
  void leavingEarlyWaitsForTheLettersOfWhatWasUnderWay() {
    Extractor<Ticket> tickets =
        extractor(
                number -> {
                  if (number > 0) {
                    forever();
                  }
                })
            .withDeadLetters(letters::add);

    try (ExtractionRun<Ticket> run = tickets.extractAll(inputs(1_000), FOUR)) {
      assertThat(run.iterator().next().isSuccess()).isTrue();
    }

    assertThat(letters)
        .extracting(letter -> letter.input().id().orElseThrow())
        .containsExactlyInAnyOrder("1", "2", "3", "4");
  }

  @Test
  void anotherThreadMayCloseTheRun() throws Exception {
    CountDownLatch called = new CountDownLatch(4);
    ExtractionRun<Ticket> run = stalling(called).extractAll(inputs(1_000), FOUR);
    var reading = CompletableFuture.supplyAsync(() -> all(run), work -> new Thread(work).start());
    called.await();

    run.close();

    assertThat(reading.get()).extracting(Tickets::outcome).hasSize(4).containsOnly("CANCELLED");
  }

  @Test
  void anInterruptStopsTheRunAndStays() throws Exception {
    CountDownLatch called = new CountDownLatch(4);
    ExtractionRun<Ticket> run = stalling(called).extractAll(inputs(1_000), FOUR);
    CompletableFuture<String> ending = new CompletableFuture<>();
    Thread reader =
        new Thread(() -> ending.complete(stopOf(run).kind() + " " + Thread.interrupted()));
    reader.start();
    called.await();

    reader.interrupt();

    assertThat(ending.get()).isEqualTo("CANCELLED true");
    assertThat(results).hasSize(4);
    assertThat(letters).hasSize(4);
  }

  @Test
  void aShutdownHookWaitsForTheLetters() throws Exception {
    CountDownLatch called = new CountDownLatch(7);
    DeadLetterSink slow =
        letter -> {
          LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
          letters.add(letter);
        };
    ExtractionRun<Ticket> run = stalling(called).withDeadLetters(slow).extractAll(inputs(7));
    new Thread(() -> all(run)).start();
    called.await();

    run.close();

    assertThat(letters).hasSize(7);
  }

  @Test
  @Timeout(5)
  void aProviderMayCloseItsOwnRun() {
    CompletableFuture<ExtractionRun<Ticket>> run = new CompletableFuture<>();
    run.complete(extractor(number -> run.join().close()).extractAll(inputs(1_000), FOUR));

    assertThat(all(run.join())).hasSizeBetween(1, 4);
  }

  @Test
  void anErrorThatEscapesOneInputComesAfterTheOthersResults() {
    AtomicInteger calls = new AtomicInteger();
    Extractor<Ticket> tickets =
        extractor(number -> calls.incrementAndGet())
            .withCheck(
                (ticket, input) -> {
                  if (input.id().orElseThrow().equals("30")) {
                    throw new OutOfMemoryError("in a check");
                  }
                  return Verdict.pass();
                });

    assertThatThrownBy(() -> tickets.extractAll(inputs(50)).forEach(results::add))
        .isInstanceOf(OutOfMemoryError.class);

    assertThat(results)
        .hasSize(calls.get() - 1)
        .hasSizeGreaterThanOrEqualTo(30)
        .allMatch(Extraction::isSuccess);
  }

  @Test
  void firstInputsThatAllGetOneRejectionStopTheRun() {
    RunStoppedException stop =
        stopOf(
            rejecting(number -> "Unknown field 'x' (request r-" + number + ")")
                .extractAll(inputs(200), FOUR));

    assertThat(stop.kind()).isEqualTo(ExtractionError.Kind.REQUEST_REJECTED);
    assertThat(results)
        .extracting(Tickets::outcome)
        .hasSizeBetween(10, 13)
        .containsOnly("REQUEST_REJECTED");
  }

  @Test
  void rejectionsThatDifferOrFollowAValueStopNothing() {
    assertThat(all(rejecting(number -> number % 2 == 0 ? "even" : "odd").extractAll(inputs(40))))
        .hasSize(40);
    assertThat(all(rejecting(number -> number == 2 ? null : "no").extractAll(inputs(40))))
        .hasSize(40);
    assertThat(all(rejecting(number -> "no").extractAll(inputs(10)))).hasSize(10);
  }

  private static Extractor<Ticket> rejecting(IntFunction<String> words) {
    return extractor(
        number -> {
          if (words.apply(number) != null) {
            throw ProviderException.of(ProviderException.Kind.REQUEST_REJECTED, "HTTP 400")
                .withDetail(words.apply(number));
          }
        });
  }

  @Test
  void aFakesAssertionEscapes() {
    Extractor<Ticket> unscripted = Extractor.of(Ticket.class).withProvider(FakeProvider.replying());

    assertThatThrownBy(() -> all(unscripted.extractAll(inputs(3))))
        .isInstanceOf(AssertionError.class);
  }
}
