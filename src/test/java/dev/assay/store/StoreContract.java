package dev.assay.store;

import static dev.assay.ExtractionError.Kind.CANCELLED;
import static dev.assay.ExtractionError.Kind.TIMEOUT;
import static dev.assay.ExtractionError.Kind.UNAVAILABLE;
import static dev.assay.support.Part.GOOD;
import static dev.assay.support.Part.HINGE;
import static dev.assay.support.Results.errorOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Verdict;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.support.LogCapture;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What holds on every database. Two stores on one database stand for two processes. */
abstract class StoreContract {
  static final String TEXT = "6 hinges";

  final AtomicInteger calls = new AtomicInteger();
  final CountDownLatch called = new CountDownLatch(1);
  final CountDownLatch answer = new CountDownLatch(1);

  /** Gives no reply until it is told to. */
  final Provider slow =
      request -> {
        calls.incrementAndGet();
        called.countDown();
        answer.await();
        return Reply.of(GOOD);
      };

  private final Queue<ReplyStore> opened = new ConcurrentLinkedQueue<>();

  /** Another store on this test's database. */
  abstract ReplyStore newStore() throws IOException;

  abstract Connection connect() throws SQLException;

  ReplyStore open() throws IOException {
    ReplyStore store = newStore();
    opened.add(store);
    return store;
  }

  @AfterEach
  void closeStores() throws IOException {
    for (ReplyStore store : opened) {
      store.close();
    }
  }

  Extractor<Part> partsIn(ReplyStore store) {
    return Extractor.of(Part.class)
        .withReplyStore(store)
        .withProvider(
            request -> {
              calls.incrementAndGet();
              return Reply.of(GOOD);
            });
  }

  void execute(String sql) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private long count(String rows) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery("SELECT COUNT(*) FROM " + rows)) {
      result.next();
      return result.getLong(1);
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void aReplyIsCommittedBeforeItIsUsed() throws IOException {
    Extraction<Part> result =
        partsIn(open())
            .withCheck(
                (part, input) ->
                    count("assay_replies WHERE reply IS NOT NULL") == 1
                        ? Verdict.pass()
                        : Verdict.reject("", "Not yet stored"))
            .extract(TEXT);

    assertThat(result.orElseThrow()).isEqualTo(HINGE);
  }

  @Test
  void anyTextComesBackAsItWas() throws IOException {
    String odd = "nul \0, half \ud83d, 蝶番 😀\r\n'); DROP TABLE assay_replies; --".repeat(5_000);
    Extractor<Part> once =
        partsIn(open()).withProvider(request -> Reply.of(odd)).withMaxAttempts(1);
    once.extract(TEXT);

    assertThat(once.extract(TEXT).trace().attempts())
        .singleElement()
        .matches(attempt -> attempt.fromStore() && attempt.rawOutput().equals(odd));
  }

  @Test
  void equalRequestsInFlightMakeOneCall() throws Exception {
    List<Extractor<Part>> processes = List.of(partsIn(open()), partsIn(open()));
    List<CompletableFuture<Extraction<Part>>> all =
        IntStream.range(0, 16)
            .mapToObj(i -> processes.get(i % 2).withProvider(slow).extractAsync(TEXT))
            .toList();
    called.await();
    Thread.sleep(100);
    answer.countDown();

    assertThat(all.stream().map(CompletableFuture::join))
        .allMatch(result -> result.orElseThrow().equals(HINGE))
        .allMatch(result -> result.trace().replyStoreFailure().isEmpty())
        .filteredOn(result -> !result.trace().attempts().get(0).fromStore())
        .hasSize(1);
    assertThat(calls).hasValue(1);
  }

  @Test
  void aCallThatFailsOrIsCancelledLeavesNoClaimBehind() throws Exception {
    Extractor<Part> parts = partsIn(open());
    Provider down =
        request -> {
          throw new IOException("down");
        };
    assertThat(errorOf(parts.withProvider(down).withMaxTransportRetries(0).extract(TEXT)).kind())
        .isEqualTo(UNAVAILABLE);
    assertThat(count("assay_replies")).isZero();

    var first = parts.withProvider(slow).extractAsync(TEXT);
    called.await();
    var waiting = List.of(parts.extractAsync(TEXT), partsIn(open()).extractAsync(TEXT));
    first.cancel(true);

    assertThat(waiting).allMatch(each -> each.join().isSuccess());
    assertThat(calls).hasValue(2);
  }

  @Test
  void aWaitForAnothersCallEndsAtTheDeadlineOrOnCancelling() throws Exception {
    Extractor<Part> parts = partsIn(open());
    var first = parts.withProvider(slow).extractAsync(TEXT);
    called.await();

    for (Extractor<Part> waiter : List.of(parts, partsIn(open()))) {
      assertThat(errorOf(waiter.withTimeout(Duration.ofMillis(100)).extract(TEXT)).kind())
          .isEqualTo(TIMEOUT);
      var stream = waiter.stream(TEXT);
      Thread.sleep(50);
      stream.close();
      assertThat(errorOf(stream.result()).kind()).isEqualTo(CANCELLED);
    }
    answer.countDown();
    assertThat(first.join().orElseThrow()).isEqualTo(HINGE);
    assertThat(calls).hasValue(1);
  }

  @Test
  void aReplyThatComesWithAnInterruptIsKept() throws IOException {
    Extractor<Part> parts = partsIn(open());
    parts
        .withProvider(
            request -> {
              Thread.currentThread().interrupt();
              return Reply.of(GOOD);
            })
        .extract(TEXT);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(parts.extract(TEXT).orElseThrow()).isEqualTo(HINGE);
    assertThat(calls).hasValue(0);
  }

  @Test
  void theClaimOfADeadProcessLapses() throws Exception {
    Extractor<Part> parts = partsIn(open());
    parts.extract(TEXT);

    for (String wrongBy : List.of("- 60000", "+ 3600000")) {
      execute("UPDATE assay_replies SET reply = NULL, written_at = written_at " + wrongBy);
      assertThat(parts.extract(TEXT).orElseThrow()).isEqualTo(HINGE);
    }
    assertThat(calls).hasValue(3);
  }

  @Test
  void ifTwoHavePaidBothUseTheFirstReply() throws Exception {
    var late = partsIn(open()).withProvider(slow).extractAsync(TEXT);
    called.await();
    execute("DELETE FROM assay_replies");
    partsIn(open()).withProvider(request -> Reply.of(GOOD.replace('6', '7'))).extract(TEXT);
    answer.countDown();

    assertThat(late.join().orElseThrow().qty()).isEqualTo(7);
  }

  @Test
  void anotherProcessFindsAReplyInTheModeThatWasSteppedDownTo() throws IOException {
    FakeProvider rejecting =
        FakeProvider.replying().thenFail(ProviderException.Kind.MODE_REJECTED).thenReply(GOOD);
    partsIn(open()).withProvider(rejecting).extract(TEXT).orElseThrow();

    Extraction<Part> again = partsIn(open()).withProvider(FakeProvider.replying()).extract(TEXT);

    assertThat(again.orElseThrow()).isEqualTo(HINGE);
  }

  @Test
  void onlyTheOldRepliesExpire() throws Exception {
    ReplyStore store = open();
    Extractor<Part> parts = partsIn(store);
    IntStream.range(0, 20).forEach(i -> parts.extract("old " + i));
    execute("UPDATE assay_replies SET written_at = written_at - 2 * 86400000");
    parts.extract("new");

    assertThat(store.expireOlderThan(Duration.ofSeconds(Long.MAX_VALUE))).isZero();
    assertThat(store.expireOlderThan(Duration.ofDays(1))).isEqualTo(20);
    assertThat(parts.extract("new").trace().attempts().get(0).fromStore()).isTrue();
    assertThat(parts.extract("old 0").trace().attempts().get(0).fromStore()).isFalse();
    assertThat(store.expireOlderThan(Duration.ZERO)).isEqualTo(2);
    assertThat(store.size()).isZero();
  }

  @Test
  void whenTheStoreFailsTheExtractionGoesOnAndSaysSo() throws Exception {
    Extractor<Part> parts = partsIn(open());
    execute("ALTER TABLE assay_replies RENAME TO elsewhere");

    try (LogCapture log = new LogCapture()) {
      for (int i = 0; i < 3; i++) {
        Extraction<Part> result = parts.extract(TEXT);
        assertThat(result.orElseThrow()).isEqualTo(HINGE);
        assertThat(result.trace().replyStoreFailure()).containsInstanceOf(IOException.class);
        assertThat(result.trace().render()).containsIgnoringCase("assay_replies");
      }
      assertThat(log.warnings())
          .singleElement()
          .asString()
          .contains("paid for again")
          .doesNotContain("hinge");
    }
    execute("ALTER TABLE elsewhere RENAME TO assay_replies");
    assertThat(parts.extract(TEXT).trace().replyStoreFailure()).isEmpty();
  }

  @Test
  void aDamagedReplyIsReportedAndReplaced() throws Exception {
    Extractor<Part> parts = partsIn(open());
    parts.extract(TEXT);
    execute("UPDATE assay_replies SET reply = '{\"text\":'");

    assertThat(parts.extract(TEXT).trace().render()).contains("A stored reply is not JSON");
    assertThat(parts.extract(TEXT).orElseThrow()).isEqualTo(HINGE);
    assertThat(calls).hasValue(2);
  }

  @Test
  void aClosedStoreIsPassedOver() throws IOException {
    ReplyStore store = open();
    store.close();

    Extraction<Part> result = partsIn(store).extract(TEXT);

    assertThat(result.orElseThrow()).isEqualTo(HINGE);
    assertThat(result.trace().replyStoreFailure().orElseThrow()).hasMessageEndingWith("is closed");
  }

  @Test
  void aNewerFormatIsRefused() throws Exception {
    open();
    execute("UPDATE assay_format SET version = 2");

    assertThatIOException()
        .isThrownBy(this::open)
        .withMessageContainingAll("format version 2", "upgrade Assay");
  }

  @Test
  void manyMaySetUpOneDatabaseAtOnce() throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    for (Future<ReplyStore> store :
        Stream.generate(() -> threads.submit(this::open)).limit(8).toList()) {
      assertThat(partsIn(store.get()).extract(TEXT).orElseThrow()).isEqualTo(HINGE);
    }
    threads.shutdown();
    assertThat(calls).hasValue(1);
  }
}
