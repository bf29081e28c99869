package dev.assay.run;

import static dev.assay.run.Tickets.all;
import static dev.assay.run.Tickets.extractor;
import static dev.assay.run.Tickets.input;
import static dev.assay.run.Tickets.inputs;
import static dev.assay.run.Tickets.numberOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Extraction;
import dev.assay.ExtractionRun;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.RunOptions;
import dev.assay.RunProgress;
import dev.assay.run.Tickets.Ticket;
import dev.assay.support.ModelServer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class RunTest {
  private static final RunOptions FOUR = RunOptions.defaults().withConcurrency(4);

  @Test
  void resultsKeepTheOrderOfTheInputsWhileLaterOnesAreWorkedOn() {
    CountDownLatch others = new CountDownLatch(9);
    Extractor<Ticket> firstIsLast =
        extractor(
            number -> {
              if (number == 0) {
                others.await();
              }
              others.countDown();
            });

    assertThat(all(firstIsLast.extractAll(inputs(10), FOUR)))
        .extracting(result -> result.orElseThrow().number())
        .containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
  }

  @Test
  void inOrderOfFinishingASlowInputHoldsUpNoOther() {
    CountDownLatch othersRead = new CountDownLatch(99);
    Extractor<Ticket> firstIsLast =
        extractor(
            number -> {
              if (number == 0) {
                othersRead.await();
              }
            });
    List<Integer> order = new ArrayList<>();

    for (Extraction<Ticket> result :
        firstIsLast.extractAll(inputs(100), FOUR.inOrderOfFinishing())) {
      assertThat(result.orElseThrow().number()).isEqualTo(numberOf(result));
      order.add(numberOf(result));
      othersRead.countDown();
    }

    assertThat(order).hasSize(100).doesNotHaveDuplicates().endsWith(0);
  }

  @Test
  void anEndlessSourceIsReadOnlyAsFarAsThereIsRoomAndOnTheReadersThread() {
    List<Thread> takers = new CopyOnWriteArrayList<>();
    AtomicBoolean closed = new AtomicBoolean();
    Stream<Input> endless =
        Stream.iterate(0, number -> number + 1)
            .map(
                number -> {
                  takers.add(Thread.currentThread());
                  return input(number);
                })
            .onClose(() -> closed.set(true));

    try (ExtractionRun<Ticket> run = extractor(number -> {}).extractAll(endless, FOUR)) {
      Iterator<Extraction<Ticket>> results = run.iterator();
      assertThat(takers).isEmpty();
      for (int read = 1; read <= 500; read++) {
        results.next();
        assertThat(takers.size() - read).isBetween(0, 8 * 4);
      }
    }

    assertThat(takers).containsOnly(Thread.currentThread());
    assertThat(closed).isTrue();
  }

  @Test
  void exactlyAsManyCallsAsWereAskedForReachOneHostAtOnce() {
    CountDownLatch together = new CountDownLatch(50);
    AtomicInteger open = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    try (ModelServer server =
        ModelServer.start(
            (exchange, request) -> {
              most.accumulateAndGet(open.incrementAndGet(), Math::max);
              together.countDown();
              together.await();
              open.decrementAndGet();
              ModelServer.chat(Tickets.answer(1)).respond(exchange, request);
            })) {
      Extractor<Ticket> tickets = Extractor.of(Ticket.class).withProvider(server.provider());

      var results = all(tickets.extractAll(inputs(200), RunOptions.defaults().withConcurrency(50)));

      assertThat(results).hasSize(200).allMatch(Extraction::isSuccess);
      assertThat(most).hasValue(50);
    }
  }

  @Test
  void badDocumentsStopNoOtherAndProgressCountsThemAll() {
    List<RunProgress> told = new ArrayList<>();
    Extractor<Ticket> tickets =
        extractor(
            number -> {
              if (number == 1) {
                throw new IllegalStateException("a bug");
              }
            });
    List<Input> inputs = List.of(input(0), input(1), Input.of(" "), input(3));

    ExtractionRun<Ticket> run = tickets.extractAll(inputs, FOUR.withProgress(told::add));

    assertThat(all(run))
        .extracting(Tickets::outcome)
        .containsExactly("OK", "PROVIDER_FAILED", "EMPTY_INPUT", "OK");
    assertThat(told).extracting(RunProgress::finished).containsExactly(1L, 2L, 3L, 4L);
    assertThat(told.get(3).succeeded()).isEqualTo(2);
    assertThat(told.get(3).toString()).startsWith("4 finished, 2 failed, 140 tokens in, 60 out");
  }

  @Test
  void aProgressListenerThatThrowsCostsNoResult() {
    RunOptions options =
        FOUR.withProgress(
            progress -> {
              throw new IllegalStateException();
            });

    assertThat(all(extractor(number -> {}).extractAll(inputs(3), options))).hasSize(3);
  }

  @Test
  void noInputsGiveNoResultsAndResultsAreReadOnce() {
    ExtractionRun<Ticket> run = extractor(number -> {}).extractAll(List.of());

    assertThat(all(run)).isEmpty();
    assertThatThrownBy(run::iterator).hasMessage("A run's results can be read only once");
  }

  @Test
  void optionsThatCannotWorkAreRefused() {
    assertThatThrownBy(() -> FOUR.withConcurrency(0))
        .hasMessage("inputs must be at least 1, got 0");
    assertThatThrownBy(() -> FOUR.withTokenBudget(0))
        .hasMessage("tokens must be at least 1, got 0");
  }
}
