package dev.assay.internal.storage.replies;

import dev.assay.store.ReplyStore;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a failing database from holding extractions up. One that is slow to fail is left alone for
 * a while. One that fails at once costs nothing to ask, and so is back in use as soon as it works.
 */
final class CircuitBreaker {
  private static final Logger LOG = LoggerFactory.getLogger(ReplyStore.class);

  private static final Duration SHORTEST_WAIT = Duration.ofSeconds(1);
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);
  private static final Duration BETWEEN_WARNINGS = Duration.ofMinutes(1);

  /** A wait may take a third of the time left, and a pause lasts three times the wait. */
  private static final int RATIO = 3;

  private record Pause(IOException cause, long end) {}

  private final Database database;
  private final AtomicLong nextWarning = new AtomicLong(System.nanoTime());
  private volatile @Nullable Pause pause;

  CircuitBreaker(Database database) {
    this.database = database;
  }

  <V> V run(Duration timeLeft, Database.Work<V> work) throws IOException {
    long start = System.nanoTime();
    Pause last = pause;
    if (last != null && start - last.end < 0) {
      throw last.cause;
    }
    try {
      return database.run(patience(timeLeft), work);
    } catch (IOException e) {
      long now = System.nanoTime();
      if (now - start >= SHORTEST_WAIT.toNanos()) {
        pause = new Pause(e, now + RATIO * (now - start));
      }
      log(e, now);
      throw e;
    }
  }

  private static Duration patience(Duration timeLeft) {
    Duration share = Duration.ofSeconds(timeLeft.toSeconds() / RATIO);
    return Collections.min(List.of(LONGEST_WAIT, Collections.max(List.of(SHORTEST_WAIT, share))));
  }

  /** A driver's words may quote a reply or a password. */
  private void log(IOException failure, long now) {
    LOG.debug("The reply store failed", failure);
    long due = nextWarning.get();
    if (now - due >= 0 && nextWarning.compareAndSet(due, now + BETWEEN_WARNINGS.toNanos())) {
      LOG.warn(
          "The reply store in {} failed{}, so replies may be paid for again; see"
              + " Trace.replyStoreFailure()",
          database,
          failure.getCause() instanceof SQLException e
              ? " with SQL state " + e.getSQLState() + ", code " + e.getErrorCode()
              : "");
    }
  }
}
