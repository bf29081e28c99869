package dev.assay.internal.engine.run;

import dev.assay.internal.engine.Budget;
import dev.assay.provider.ProviderException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Slows a run's calls to one provider together. A rate limit pauses them all, and takes one off the
 * number that may be in flight; a full round of other answers raises that by an eighth, and one
 * more.
 */
final class Throttle {
  private static final Duration UNSTATED_PAUSE = Duration.ofMillis(500);

  /** After this the server is asked again, so that one absurd header cannot hang a run. */
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);

  private static final int REGAINED_PART = 8;

  private final int concurrency;
  private int limit;
  private int inFlight;
  private int answersThisRound;
  private long pauseEnd = System.nanoTime();

  Throttle(int concurrency) {
    this.concurrency = concurrency;
    this.limit = concurrency;
  }

  /** How many calls may be in flight now. */
  synchronized int room() {
    return pauseLeft() > 0 ? 0 : limit;
  }

  /**
   * Waits for a turn, and says whether it came in time. If so, {@link #leave} must follow.
   *
   * @throws ProviderException at once, if a pause will outlast the deadline
   */
  synchronized boolean enter(Budget budget) throws InterruptedException, ProviderException {
    for (long pause = pauseLeft(); pause > 0 || inFlight >= limit; pause = pauseLeft()) {
      long timeLeft = budget.timeLeft().toNanos();
      if (timeLeft <= 0) {
        return false;
      }
      if (pause >= timeLeft) {
        throw ProviderException.of(
                ProviderException.Kind.RATE_LIMITED, "A rate limit holds back the run's calls")
            .withRetryAfter(Duration.ofNanos(pause));
      }
      TimeUnit.NANOSECONDS.timedWait(this, pause > 0 ? pause : timeLeft);
    }
    inFlight++;
    return true;
  }

  /** Ends a turn, with what the call threw if it did. */
  synchronized void leave(@Nullable Throwable failure) {
    inFlight--;
    if (failure instanceof ProviderException declined
        && declined.kind() == ProviderException.Kind.RATE_LIMITED) {
      slowDown(declined.retryAfter().orElse(UNSTATED_PAUSE));
    } else if (limit < concurrency && ++answersThisRound >= limit) {
      limit += Math.min(1 + limit / REGAINED_PART, concurrency - limit);
      answersThisRound = 0;
    }
    notifyAll();
  }

  private void slowDown(Duration wait) {
    long pause = Collections.min(List.of(wait, LONGEST_PAUSE)).toNanos();
    pauseEnd = System.nanoTime() + Math.max(pause, pauseLeft());
    limit = Math.max(1, limit - 1);
  }

  private long pauseLeft() {
    return Math.max(0, pauseEnd - System.nanoTime());
  }
}
