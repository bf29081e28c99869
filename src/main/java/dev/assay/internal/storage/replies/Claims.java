package dev.assay.internal.storage.replies;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;

import dev.assay.internal.support.Workers;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets one caller at a time buy the reply to a request, while the others wait for it. Threads meet
 * in memory. Processes meet at a row without a reply, which lapses unless its owner renews it.
 */
public final class Claims {
  /** How long the requests of a process that has died hold others up. */
  private static final long LAPSE_MILLIS = 5_000;

  private static final long RENEW_MILLIS = 1_000;
  private static final long LONGEST_POLL_MILLIS = 250;
  private static final int KEYS_PER_RENEWAL = 500;

  private static final String INSERT =
      "INSERT INTO assay_replies (written_at, request_key) SELECT ?, ?";
  private static final String RENEW = "UPDATE assay_replies SET written_at = ";
  private static final String OF_KEY = " WHERE reply IS NULL AND request_key";

  private final Database database;
  private final CircuitBreaker breaker;
  private final Map<ReplyKey, Claim> open = new ConcurrentHashMap<>();
  private final AtomicBoolean renewalDue = new AtomicBoolean();

  Claims(Database database, CircuitBreaker breaker) {
    this.database = database;
    this.breaker = breaker;
  }

  /** A claim that is yet to be acquired, and must be closed. */
  public Claim on(ReplyKey key, Supplier<Duration> timeLeft) {
    return new Claim(key, timeLeft);
  }

  /** One caller's turn at one request. */
  public final class Claim implements AutoCloseable {
    private final ReplyKey key;
    private final Supplier<Duration> timeLeft;
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile @Nullable StoredReply reply;
    private volatile boolean hasRow;

    private Claim(ReplyKey key, Supplier<Duration> timeLeft) {
      this.key = key;
      this.timeLeft = timeLeft;
    }

    /** Waits until it is this caller's turn to buy, or gives the reply that another has bought. */
    public Optional<StoredReply> acquire() throws IOException, InterruptedException {
      for (Claim first; reply == null && (first = open.putIfAbsent(key, this)) != null; ) {
        first.ended.await();
        reply = first.reply;
      }
      for (long poll = 1; reply == null; poll = Math.min(2 * poll, LONGEST_POLL_MILLIS)) {
        if (run(this::takeRow)) {
          hasRow = true;
          scheduleRenewal();
          break;
        }
        Thread.sleep(poll);
        reply = run(sql -> ReplyTable.find(sql, key)).orElse(null);
      }
      return Optional.ofNullable(reply);
    }

    /** A row from the future has lapsed too, or a wrong clock would hold others up for hours. */
    private boolean takeRow(Sql sql) throws SQLException {
      long now = System.currentTimeMillis();
      String takeOver = RENEW + "?" + OF_KEY + " = ? AND written_at NOT BETWEEN ? AND ?";
      return database.insertUnflushed(sql, INSERT, now, key.hex())
          || sql.update(takeOver, now, key.hex(), now - LAPSE_MILLIS, now + LAPSE_MILLIS) > 0;
    }

    /** Makes the reply durable, and gives the one that stands: another's, if the claim lapsed. */
    public StoredReply fill(StoredReply bought) throws IOException {
      reply = bought;
      StoredReply first = run(sql -> ReplyTable.put(sql, key, bought));
      reply = first;
      hasRow = false;
      return first;
    }

    private <V> V run(Database.Work<V> work) throws IOException {
      return breaker.run(timeLeft.get(), work);
    }

    @Override
    public void close() {
      try {
        if (hasRow) {
          run(sql -> sql.update("DELETE FROM assay_replies" + OF_KEY + " = ?", key.hex()));
        }
      } catch (IOException e) {
        // It has been logged, and the row will lapse.
      } finally {
        open.remove(key, this);
        ended.countDown();
      }
    }
  }

  private void scheduleRenewal() {
    if (renewalDue.compareAndSet(false, true)) {
      CompletableFuture.delayedExecutor(RENEW_MILLIS, MILLISECONDS, Workers::start)
          .execute(this::renew);
    }
  }

  private void renew() {
    renewalDue.set(false);
    List<String> keys =
        open.values().stream().filter(claim -> claim.hasRow).map(claim -> claim.key.hex()).toList();
    if (!keys.isEmpty()) {
      scheduleRenewal();
    }
    try {
      for (int from = 0; from < keys.size(); from += KEYS_PER_RENEWAL) {
        String some =
            keys.stream().skip(from).limit(KEYS_PER_RENEWAL).collect(joining("','", "('", "')"));
        database.run(
            Duration.ofMillis(LAPSE_MILLIS),
            sql -> sql.execute(RENEW + System.currentTimeMillis() + OF_KEY + " IN " + some));
      }
    } catch (IOException e) {
      // At worst the claims lapse. Their owners will meet the failure, and report it.
    }
  }
}
