package dev.assay.internal.review;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/**
 * The least confidence at which a value goes unflagged, by field. Values that tie share their fate.
 *
 * @param filled for a field that has a value; it has an entry for {@link #OTHERS}
 * @param empty the same for a field left empty
 */
public record Thresholds(Map<String, Double> filled, Map<String, Double> empty) {
  public static final String OTHERS = "*";
  public static final Thresholds ACCEPT_ALL = uniform(0);
  public static final Thresholds FLAG_ALL = uniform(2);

  private static Thresholds uniform(double least) {
    return new Thresholds(Map.of(OTHERS, least), Map.of(OTHERS, least));
  }

  public boolean accepts(ScoredValue value) {
    Map<String, Double> byField = value.empty() ? empty : filled;
    return value.confidence()
        >= requireNonNull(byField.getOrDefault(value.field(), byField.get(OTHERS)));
  }
}
