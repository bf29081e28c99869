package dev.assay.monitoring;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The values of the keys that were last asked for, up to a limit. Not thread-safe. */
final class Recent<K, V> {
  static final int CAPACITY = 1_000;

  private final Map<K, V> values = new LinkedHashMap<>(16, 0.75f, true);

  V get(K key, Supplier<V> fresh) {
    V value = values.computeIfAbsent(key, absent -> fresh.get());
    if (values.size() > CAPACITY) {
      values.remove(values.keySet().iterator().next());
    }
    return value;
  }

  Map<K, V> all() {
    return values;
  }
}
