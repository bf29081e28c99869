package dev.assay;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * How long to wait before a call is made again. Jitter keeps many callers from returning at once.
 */
final class Backoff {
  private static final long FIRST_MILLIS = 500;
  private static final int MOST_DOUBLINGS = 4;

  private Backoff() {}

  /** The wait, or nothing if even the shortest allowed would use up the time left. */
  static Optional<Duration> before(
      int earlierRetries, Optional<Duration> statedWait, Duration timeLeft) {
    Duration least =
        statedWait.orElse(
            Duration.ofMillis((FIRST_MILLIS << Math.min(earlierRetries, MOST_DOUBLINGS)) / 2));
    if (least.compareTo(timeLeft) >= 0) {
      return Optional.empty();
    }
    long spread =
        Math.min(
            statedWait.isPresent() ? least.toMillis() / 10 : least.toMillis(),
            timeLeft.minus(least).toMillis() / 2);
    return Optional.of(least.plusMillis(ThreadLocalRandom.current().nextLong(spread + 1)));
  }
}
