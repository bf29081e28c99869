package dev.assay.batch;

import static dev.assay.ExtractionError.Kind.ACCESS_DENIED;
import static dev.assay.ExtractionError.Kind.BUDGET_EXHAUSTED;
import static dev.assay.ExtractionError.Kind.MISCONFIGURED;
import static dev.assay.ExtractionError.Kind.PROVIDER_FAILED;
import static dev.assay.ExtractionError.Kind.RATE_LIMITED;
import static dev.assay.ExtractionError.Kind.UNAVAILABLE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.assay.BatchException;
import dev.assay.BatchJob;
import dev.assay.BatchOptions;
import dev.assay.ExtractionError;
import dev.assay.RunStoppedException;
import dev.assay.batch.LoopbackVendor.Answer;
import dev.assay.batch.LoopbackVendor.Asked;
import dev.assay.batch.LoopbackVendor.Fault;
import dev.assay.batch.LoopbackVendor.Moment;
import dev.assay.internal.support.json.Json;
import dev.assay.store.ReplyStore;
import dev.assay.support.LogCapture;
import dev.assay.support.Part;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BatchFaultsTest extends JobFixture {
  /** Any create call that was cut off has had its time. */
  private static final BatchOptions IMPATIENT = QUICK.withCreateTimeout(Duration.ofMillis(1));

  private static BatchException stops(ExtractionError.Kind kind, ThrowingCallable step) {
    BatchException stop = catchThrowableOfType(BatchException.class, step);
    assertThat(stop).isNotNull();
    assertThat(stop.kind()).as(stop.getMessage()).isEqualTo(kind);
    return stop;
  }

  private void assertFinishesPayingOnce(int orders) throws IOException {
    List<String> results = finish(job(orders, NEVER_LIVE));
    vendor.model = Orders::perfect;
    assertThat(results).isEqualTo(live(orders));
    assertThat(vendor.billed().values()).hasSize(orders).containsOnly(1);
  }

  /** Somebody else's batch on the same account. */
  private void createForeign(int size) {
    Map<String, Asked> requests = new HashMap<>();
    for (int i = 0; i < size; i++) {
      requests.put("theirs-" + i, new Asked("Order 1 of another", 0, true, 99, false));
    }
    vendor.create(requests, Json.object()).finishes = 0;
  }

  @ParameterizedTest
  @EnumSource(names = {"RESPONSES", "ANTHROPIC"})
  void whatExpiredOrHasNoLineOrMetAnOutageGoesInTheNextRound(Api api) throws IOException {
    start(
        api,
        asked ->
            vendor.batches.size() == 2 && !asked.live() && Orders.numberOf(asked) % 2 == 0
                ? Answer.error(500, "Oops.")
                : Orders.perfect(asked));
    vendor.onCreate =
        batch -> {
          if (vendor.batches.size() == 1) {
            batch.loses = 5;
            batch.finishes = 25;
          }
        };

    assertFinishesPayingOnce(60);
    assertThat(vendor.batchSizes()).startsWith(59, 59 - 20 - 1).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource({"RESPONSES, 0", "RESPONSES, 502", "ANTHROPIC, 0", "ANTHROPIC, 500"})
  void aBatchWhoseCreateCallGotNoAnswerIsFoundAmongOthers(Api api, int status) throws IOException {
    start(api, Orders::perfect);
    createForeign(9);
    vendor.failOnce(Moment.AFTER_CREATE, status);
    stops(UNAVAILABLE, () -> job(10, QUICK).advance());
    List.of(9, 3, 9, 4).forEach(this::createForeign);
    vendor.slow = true;

    assertThat(job(10, IMPATIENT).advance().openBatches()).isEqualTo(1);
    vendor.slow = false;
    job(10, IMPATIENT).await(LONG);

    assertFinishesPayingOnce(10);
    assertThat(vendor.batches).hasSize(6);
  }

  @ParameterizedTest
  @EnumSource(names = {"CHAT", "ANTHROPIC"})
  void aCreateCallThatNeverArrivedIsSentAgainOnlyAfterItsTimeAndWithAWarning(Api api)
      throws IOException {
    start(api, Orders::perfect);
    createForeign(9);
    vendor.failOnce(Moment.BEFORE_CREATE, 0);
    stops(UNAVAILABLE, () -> job(10, QUICK).advance());

    try (var log = new LogCapture()) {
      for (int i = 0; i < 3; i++) {
        assertThat(job(10, QUICK).advance().openBatches()).isEqualTo(1);
      }
      assertThat(vendor.batches).hasSize(1);
      assertThat(log.warnings()).hasSize(3).allMatch(line -> line.contains("may exist"));
      // The time to create the next batch is as short, so that one is kept from being sent.
      vendor.failOnce(Moment.LIVE_CALL, 401);
      stops(ACCESS_DENIED, () -> job(10, IMPATIENT).advance());
      assertThat(log.warnings().get(3)).contains("lists no such batch");
    }
    assertFinishesPayingOnce(10);
  }

  @Test
  void withoutTheListALostCreateIsNeverSentAgain() throws IOException {
    start(Api.ANTHROPIC, Orders::perfect);
    vendor.failOnce(Moment.AFTER_CREATE, 0);
    stops(UNAVAILABLE, () -> job(10, QUICK).advance());
    vendor.failOnce(Moment.LISTING, 403);

    stops(ACCESS_DENIED, () -> job(10, IMPATIENT).await(LONG));
    assertFinishesPayingOnce(10);
  }

  @ParameterizedTest
  @CsvSource({
    "RESPONSES, UPLOADING, 0",
    "RESPONSES, BEFORE_CREATE, 429",
    "ANTHROPIC, BEFORE_CREATE, 429",
    "CHAT, POLLING, 503",
    "CHAT, HALF_DOWNLOADED, 0",
    "ANTHROPIC, HALF_DOWNLOADED, 0"
  })
  void aWaitOutlastsAnOutage(Api api, Moment moment, int status) throws IOException {
    start(api, Orders::perfect);
    vendor.failOnce(moment, status);

    try (var log = new LogCapture()) {
      assertFinishesPayingOnce(30);
      assertThat(log.warnings()).filteredOn(line -> line.contains("will try again")).hasSize(1);
    }
    assertThat(vendor.batches).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"401, ACCESS_DENIED", "404, MISCONFIGURED", "503, UNAVAILABLE"})
  void nothingIsSubmittedUnlessTheTrialCallIsAnswered(int status, ExtractionError.Kind kind)
      throws IOException {
    start(Api.ANTHROPIC, asked -> Answer.error(status, "No, " + Api.KEY));

    BatchException stop =
        stops(
            kind, () -> parts().withMaxTransportRetries(0).batch("o", Orders.upTo(100)).advance());

    assertThat(stop).hasMessageContaining("The trial call failed");
    assertThat(stop.detail()).isEqualTo("No, [redacted]");
    assertThat(vendor.liveCalls).hasSize(1);
    assertThat(vendor.batches).isEmpty();
  }

  @Test
  void aFullQueueTakesFurtherRoundsAndStopsTheJobOnlyIfNothingGetsThrough() throws IOException {
    start(Api.RESPONSES, Orders::perfect);
    vendor.onCreate =
        batch -> {
          int queued =
              vendor.batches.stream()
                  .filter(other -> !other.hasEnded() && other.failure == null)
                  .mapToInt(other -> other.requests.size())
                  .sum();
          batch.failure = queued > 10 ? "token_limit_exceeded" : null;
        };

    assertThat(stops(RATE_LIMITED, () -> job(30, QUICK).await(LONG)))
        .hasMessageContaining("withMaxBatchSize");
    assertThat(job(30, NEVER_LIVE.withMaxBatchSize(10)).await(LONG).round()).isEqualTo(4);
    assertFinishesPayingOnce(30);
  }

  @Test
  void aModelThatTheVendorTakesOnlyLiveStopsTheJob() throws IOException {
    start(
        Api.ANTHROPIC,
        asked ->
            asked.live() ? Orders.perfect(asked) : Answer.error(404, "model: not for batches"));

    BatchException stop = stops(MISCONFIGURED, () -> job(50, QUICK).await(LONG));

    assertThat(stop.detail()).contains("not for batches");
    assertThat(vendor.billed()).hasSize(1);
  }

  @Test
  void batchesThatAlwaysExpireEndAtTheLimitOnRounds() throws IOException {
    start(Api.CHAT, Orders::perfect);
    vendor.onCreate = batch -> batch.finishes = 0;

    assertThat(stops(BUDGET_EXHAUSTED, () -> job(50, QUICK.withMaxRounds(2)).await(LONG)))
        .hasMessageContaining("withMaxRounds");
    assertThat(vendor.batches).hasSize(2);
  }

  @Test
  void aBatchThatTheVendorDoesNotKnowIsGivenUpOnlyByCancelling() throws IOException {
    start(Api.CHAT, Orders::perfect);
    job(5, QUICK).advance();
    vendor.at =
        moment -> {
          throw new Fault(404, "No such batch.");
        };

    assertThat(stops(MISCONFIGURED, () -> job(5, QUICK).advance())).hasMessageContaining("batch_0");
    assertThat(job(5, QUICK).cancel().isDone()).isTrue();
  }

  @Test
  void resultsThatTheVendorHasDeletedStopTheJobOnceAndAreThenAskedAgain() throws IOException {
    start(Api.ANTHROPIC, Orders::perfect);
    vendor.failOnce(Moment.BEFORE_DOWNLOAD, 404);

    assertThat(stops(PROVIDER_FAILED, () -> job(30, QUICK).await(LONG)))
        .hasMessageContaining("no longer has the results");
    assertThat(vendor.batches).hasSize(1);
    assertThat(finish(job(30, QUICK))).isEqualTo(live(30));
  }

  @Test
  void aRefusalStandsForItsJobUntilTheStoreExpiresIt() throws IOException {
    start(
        Api.CHAT,
        asked ->
            asked.live() || Orders.numberOf(asked) != 20
                ? Orders.perfect(asked)
                : Answer.error(400, "Not " + asked.text()));

    assertThat(finish(job(20, QUICK)).get(19)).contains("REQUEST_REJECTED", "Not Order 20");
    assertThat(finish(job(20, QUICK)).get(19)).contains("REQUEST_REJECTED");
    assertThat(vendor.liveCalls).hasSize(1);
    store.expireOlderThan(Duration.ZERO);
    store.close();
    assertThat(Files.readString(folder.resolve("replies.db"), ISO_8859_1))
        .doesNotContain("Order 20");
  }

  @Test
  void aCancelThatDidNotArriveIsSentAgain() throws IOException {
    start(Api.ANTHROPIC, Orders::perfect);
    vendor.slow = true;
    job(9, QUICK.withMaxBatchSize(4)).advance();
    vendor.failOnce(Moment.CANCELLING, 503);

    stops(UNAVAILABLE, () -> job(9, QUICK).cancel());
    assertThat(vendor.batches)
        .map(batch -> batch.status)
        .containsExactlyInAnyOrder("in_progress", "cancelling");
    job(9, QUICK).advance();
    assertThat(vendor.batches).map(batch -> batch.status).containsOnly("cancelling");
  }

  @Test
  void aJobBuysNothingWithoutItsStore() throws IOException {
    start(Api.RESPONSES, Orders::perfect);
    BatchJob<Part> job = job(30, QUICK);
    job.await(LONG);
    var results = job.results();
    store.close();

    assertThat(catchThrowableOfType(RunStoppedException.class, () -> Orders.all(results)))
        .hasMessageContaining("is closed");
    stops(UNAVAILABLE, job::advance);
    assertThat(vendor.liveCalls).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"RESPONSES", "ANTHROPIC"})
  void processesThatAdvanceOneJobAtOnceSubmitEachRequestOnce(Api api) throws IOException {
    start(api, Orders::perfect);
    var threads = Executors.newCachedThreadPool();
    try (ReplyStore second = ReplyStore.open(folder.resolve("replies.db"))) {
      List.of(store, second, store).stream()
          .map(
              own ->
                  parts()
                      .withReplyStore(own)
                      .batch("orders", Orders.upTo(200), NEVER_LIVE.withMaxBatchSize(30)))
          .map(job -> CompletableFuture.runAsync(() -> job.await(LONG), threads))
          .toList()
          .forEach(CompletableFuture::join);
    } finally {
      threads.shutdown();
    }

    assertThat(finish(job(200, NEVER_LIVE))).isEqualTo(live(200));
    // One process may try a request live while another puts it in a batch.
    assertThat(vendor.batches.stream().flatMap(batch -> batch.requests.keySet().stream()))
        .doesNotHaveDuplicates();
  }
}
