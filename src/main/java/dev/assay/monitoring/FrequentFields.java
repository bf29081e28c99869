package dev.assay.monitoring;

import java.util.HashMap;
import java.util.Map;

/**
 * Counts fields in fixed space, after Misra and Gries: when a new one finds no room, all counts
 * drop by one. A count is then short by at most a hundredth of all that was counted.
 */
final class FrequentFields {
  static final int CAPACITY = 100;

  private final Map<String, Long> counts = new HashMap<>();

  void add(String field) {
    counts.merge(field, 1L, Long::sum);
    if (counts.size() > CAPACITY) {
      counts.replaceAll((name, count) -> count - 1);
      counts.values().removeIf(count -> count == 0);
    }
  }

  Map<String, Long> counts() {
    return counts;
  }
}
