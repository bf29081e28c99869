package dev.assay.evaluation;

import static dev.assay.ExtractionError.Kind.ACCESS_DENIED;
import static dev.assay.ExtractionError.Kind.CANCELLED;
import static dev.assay.ExtractionError.Kind.REQUEST_REJECTED;
import static dev.assay.evaluation.Runs.PARTS;
import static dev.assay.support.Part.GOOD;
import static dev.assay.support.Results.lastMessage;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.assay.Extractor;
import dev.assay.Verdict;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.store.ReplyStore;
import dev.assay.support.ModelServer;
import dev.assay.support.Part;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What makes an evaluation quick and cheap to run again: concurrency, and a reply store. */
class RepeatedEvaluationTest {
  @TempDir Path folder;

  @Test
  void aChangePaysOnlyForWhatChanged() throws IOException {
    Evaluation evaluation = Runs.hinges(folder, 10).withConcurrency(4);
    try (ModelServer server = ModelServer.replying(GOOD);
        ReplyStore store = ReplyStore.open(folder.resolve("replies.db"))) {
      Extractor<Part> parts =
          Extractor.of(Part.class).withProvider(server.provider()).withReplyStore(store);
      EvaluationResult first = evaluation.run(parts);
      EvaluationResult moreRows = Runs.hinges(folder, 12).run(parts);
      EvaluationResult checked =
          evaluation.run(
              parts
                  .withMaxAttempts(2)
                  .withCheck(
                      (part, input) ->
                          input.text().endsWith("3")
                              ? Verdict.repair("qty", "no")
                              : Verdict.pass()));
      EvaluationResult reworded = evaluation.run(parts.withInstructions("Be brief."));

      assertThat(List.of(first, moreRows, checked, reworded))
          .extracting(result -> result.calls() + " + " + result.storedReplies())
          .containsExactly("10 + 0", "2 + 10", "1 + 10", "10 + 0");
      assertThat(server.requests()).hasSize(23);
      assertThat(checked.validRate()).isEqualTo(0.9);
      checked.save(folder.resolve("saved.json"));
      checked.writeHtml(folder.resolve("report.html"));
      assertThat(EvaluationResult.load(folder.resolve("saved.json")).toString())
          .contains("1 calls and 10 stored replies");
      assertThat(folder.resolve("report.html")).content().contains("10 stored replies");
    }
  }

  @Test
  void rowsRunAtOnceAndAreReportedInOrderOnTheCallingThread() throws IOException {
    CountDownLatch together = new CountDownLatch(4);
    Provider model =
        request -> {
          together.countDown();
          together.await();
          return Reply.of(lastMessage(request).contains("of 2\n") ? GOOD.replace('6', '7') : GOOD);
        };
    Thread caller = Thread.currentThread();
    List<String> told = new ArrayList<>();

    EvaluationResult result =
        Runs.hinges(folder, 20)
            .withConcurrency(4)
            .withProgress(
                progress ->
                    told.add(Thread.currentThread().equals(caller) ? progress.row().id() : ""))
            .run(PARTS.withProvider(model));

    assertThat(told).isEqualTo(IntStream.range(0, 20).mapToObj(String::valueOf).toList());
    assertThat(result.rows())
        .filteredOn(row -> !row.misses().isEmpty())
        .extracting(RowResult::id)
        .containsExactly("2");
  }

  @Test
  void aStopNamesItsCauseAndNotTheRowsThatItCancelled() throws IOException {
    Provider model =
        request -> {
          if (!lastMessage(request).contains("of 3\n")) {
            new CountDownLatch(1).await();
          }
          throw ProviderException.of(ProviderException.Kind.ACCESS_DENIED, "No key");
        };

    assertThat(stopOf(model).error().orElseThrow().kind()).isEqualTo(ACCESS_DENIED);
  }

  @Test
  void anInterruptStopsIt() throws IOException {
    Evaluation evaluation = Runs.hinges(folder, 20).withConcurrency(4);
    Thread.currentThread().interrupt();

    EvaluationStoppedException stopped =
        catchThrowableOfType(
            EvaluationStoppedException.class,
            () -> evaluation.run(PARTS.withProvider(request -> Reply.of(GOOD))));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(stopped.error().orElseThrow().kind()).isEqualTo(CANCELLED);
  }

  @Test
  void rejectedRowsFailAloneAsTheyDoInTurn() throws IOException {
    Provider model =
        request -> {
          throw ProviderException.of(ProviderException.Kind.REQUEST_REJECTED, "No");
        };

    assertThat(Runs.hinges(folder, 30).withConcurrency(4).run(PARTS.withProvider(model)).rows())
        .hasSize(30)
        .allMatch(row -> row.errorKind().orElseThrow() == REQUEST_REJECTED);
  }

  private EvaluationStoppedException stopOf(Provider model) throws IOException {
    Evaluation evaluation = Runs.hinges(folder, 20).withConcurrency(4);
    return catchThrowableOfType(
        EvaluationStoppedException.class, () -> evaluation.run(PARTS.withProvider(model)));
  }
}
