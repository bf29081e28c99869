package dev.assay.evaluation;

import java.util.Locale;

/**
 * How a share changed between two runs, with a 95% confidence interval that treats the rows as a
 * sample of your inputs. All figures are shares, so 0.05 is five points. Immutable.
 */
public final class Difference {
  private final PairedInterval interval;

  Difference(PairedInterval interval) {
    this.interval = interval;
  }

  /** The share in the baseline, on the rows that both runs have. */
  public double before() {
    return interval.before();
  }

  /** The share in the new run, on the rows that both runs have. */
  public double after() {
    return interval.after();
  }

  /** {@link #after()} less {@link #before()}. */
  public double change() {
    return after() - before();
  }

  /** The lower end of the interval. Above zero, the share rose beyond chance. */
  public double low() {
    return interval.low();
  }

  /** The upper end of the interval. Below zero, the share fell beyond chance. */
  public double high() {
    return interval.high();
  }

  boolean isWithinChance() {
    return low() <= 0 && high() >= 0;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%.1f%% to %.1f%%, %+.1f points (95%% interval %+.1f to %+.1f)",
        100 * before(),
        100 * after(),
        100 * change(),
        100 * low(),
        100 * high());
  }
}
