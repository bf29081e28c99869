package dev.assay.monitoring;

import java.time.Duration;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Durations in buckets that each span 9%, so that a percentile is within 5% in fixed space. */
final class Latencies {
  private static final double LOG_STEP = Math.log(2) / 8;

  private final NavigableMap<Integer, Long> buckets = new TreeMap<>();
  private Duration longest = Duration.ZERO;
  private long count;

  void add(Duration duration) {
    buckets.merge(
        (int) (Math.log((double) Math.max(1, duration.toNanos())) / LOG_STEP), 1L, Long::sum);
    longest = duration.compareTo(longest) > 0 ? duration : longest;
    count++;
  }

  Latencies copy() {
    Latencies copy = new Latencies();
    copy.buckets.putAll(buckets);
    copy.longest = longest;
    copy.count = count;
    return copy;
  }

  Duration quantile(double share) {
    long rank = (long) Math.ceil(share * count);
    long seen = 0;
    for (Map.Entry<Integer, Long> bucket : buckets.entrySet()) {
      seen += bucket.getValue();
      if (seen >= rank && rank < count) {
        long middle = Math.round(Math.exp((bucket.getKey() + 0.5) * LOG_STEP));
        return Duration.ofNanos(Math.min(middle, longest.toNanos()));
      }
    }
    return longest;
  }
}
