package dev.assay.internal.evidence.texts;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The values that a text was read to hold, with the stretches of each. */
public final class Readings<V> {
  /** Equal values may differ in form, as 65 and 65.00 do. The first form is kept. */
  private record Reading<V>(V value, Matches matches) {}

  private final Map<Object, Reading<V>> readings = new LinkedHashMap<>();
  private final Function<V, Object> key;

  /** The key is the same for values that are to count as equal. */
  public Readings(Function<V, Object> key) {
    this.key = key;
  }

  public void add(V value, int start, int end, boolean weak) {
    readings
        .computeIfAbsent(key.apply(value), unused -> new Reading<>(value, new Matches()))
        .matches()
        .add(start, end, weak);
  }

  public Matches of(V value) {
    Reading<V> found = readings.get(key.apply(value));
    return found == null ? new Matches() : found.matches();
  }

  /** The values in the order of the text. */
  public List<V> values() {
    return readings.values().stream()
        .sorted(Comparator.comparingInt(reading -> reading.matches().start(0)))
        .map(Reading::value)
        .toList();
  }
}
