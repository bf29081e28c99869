package dev.assay.monitoring;

import static java.util.stream.Collectors.joining;

import dev.assay.ExtractionError;
import dev.assay.Issue;
import dev.assay.Trace;
import dev.assay.internal.support.Money;
import dev.assay.provider.Usage;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** How some extractions went. Immutable. While there are none, every rate and time is zero. */
public final class Tally {
  private static final int MOST_FIELDS_SHOWN = 5;

  private final long firstTry;
  private final long repaired;
  private final long failed;
  private final long flagged;
  private final Map<ExtractionError.Kind, Long> kinds;
  private final Map<String, Long> fields;
  private final Map<String, Long> flaggedFields;
  private final Usage usage;
  private final Optional<BigDecimal> cost;
  private final Duration time;
  private final Latencies latencies;

  Tally(Counts counts) {
    this.firstTry = counts.outcomes.getOrDefault(ResultKind.FIRST_TRY, 0L);
    this.repaired = counts.outcomes.getOrDefault(ResultKind.REPAIRED, 0L);
    this.failed = counts.outcomes.getOrDefault(ResultKind.FAILED, 0L);
    this.flagged = counts.flagged;
    this.kinds = mostFirst(counts.kinds);
    this.fields = mostFirst(counts.fields.counts());
    this.flaggedFields = mostFirst(counts.flaggedFields.counts());
    this.usage = counts.usage;
    this.cost = counts.cost;
    this.time = counts.time;
    this.latencies = counts.latencies.copy();
  }

  private static <K extends Comparable<K>> Map<K, Long> mostFirst(Map<K, Long> counts) {
    Map<K, Long> sorted = new LinkedHashMap<>();
    counts.entrySet().stream()
        .sorted(Map.Entry.<K, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
        .forEachOrdered(entry -> sorted.put(entry.getKey(), entry.getValue()));
    return Collections.unmodifiableMap(sorted);
  }

  /** How many extractions ended, with a value or without. */
  public long count() {
    return firstTry + repaired + failed;
  }

  /** The share, from 0 to 1, that gave a value: at the first try or repaired. */
  public double successRate() {
    return share(firstTry + repaired);
  }

  /** The share that gave a value from the first reply. Retries of the transport do not count. */
  public double firstTryRate() {
    return share(firstTry);
  }

  /** The share that gave a value from a later reply, a fallback's included. */
  public double repairedRate() {
    return share(repaired);
  }

  /** The share that gave no value, for any reason. */
  public double failedRate() {
    return share(failed);
  }

  /** The share that gave a value which {@linkplain Trace#needsReview() needs review}. */
  public double flaggedRate() {
    return share(flagged);
  }

  private double share(long part) {
    return count() == 0 ? 0 : (double) part / count();
  }

  /** How many extractions failed with each kind, most first. */
  public Map<ExtractionError.Kind, Long> kinds() {
    return kinds;
  }

  /**
   * In how many extractions each {@link Issue#field()} was wrong, repaired or not, most first.
   * {@code $} is the reply as a whole. Up to 100 fields are counted exactly; past that the frequent
   * ones stay, with counts that may be low.
   */
  public Map<String, Long> failingFields() {
    return fields;
  }

  /** In how many extractions each field needed review, counted as {@link #failingFields()} are. */
  public Map<String, Long> flaggedFields() {
    return flaggedFields;
  }

  /** The tokens of all attempts, those of failed extractions included. */
  public Usage usage() {
    return usage;
  }

  /**
   * The exact sum of their {@link Trace#cost()}; empty once a model without a price has replied.
   */
  public Optional<BigDecimal> cost() {
    return cost;
  }

  /** The mean time from the start of an extraction to its result. */
  public Duration meanLatency() {
    return count() == 0 ? Duration.ZERO : time.dividedBy(count());
  }

  /**
   * The time that this share of the extractions kept within, to 5%: 0.5 gives the median, and 1 the
   * exact maximum.
   *
   * @throws IllegalArgumentException unless the share is from 0 to 1
   */
  public Duration latency(double quantile) {
    if (!(quantile >= 0 && quantile <= 1)) {
      throw new IllegalArgumentException("quantile must be from 0 to 1, got " + quantile);
    }
    return latencies.quantile(quantile);
  }

  /** One line with the rates, the kinds and the fields that fail most. Safe to log. */
  @Override
  public String toString() {
    return String.format(
            Locale.ROOT,
            "%d extractions: %.1f%% first try, %.1f%% repaired, %.1f%% failed",
            count(),
            100 * firstTryRate(),
            100 * repairedRate(),
            100 * failedRate())
        + (kinds.isEmpty() ? "" : " " + kinds)
        + Money.suffix(cost)
        + (flagged == 0 ? "" : String.format(Locale.ROOT, "; %.1f%% flagged", 100 * flaggedRate()))
        + (fields.isEmpty()
            ? ""
            : fields.entrySet().stream()
                .limit(MOST_FIELDS_SHOWN)
                .map(field -> field.getKey() + " (" + field.getValue() + ")")
                .collect(joining(", ", "; look at ", "")));
  }
}
