package dev.assay;

import dev.assay.internal.support.Money;
import dev.assay.provider.Usage;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Optional;

/** How far a run had come at one moment. Immutable. */
public final class RunProgress {
  static final RunProgress NONE = new RunProgress(0, 0, Usage.NONE, Money.ZERO, Duration.ZERO);

  private final long succeeded;
  private final long failed;
  private final Usage usage;
  private final Optional<BigDecimal> cost;
  private final Duration elapsed;

  private RunProgress(
      long succeeded, long failed, Usage usage, Optional<BigDecimal> cost, Duration elapsed) {
    this.succeeded = succeeded;
    this.failed = failed;
    this.usage = usage;
    this.cost = cost;
    this.elapsed = elapsed;
  }

  RunProgress plus(Extraction<?> result, Duration now) {
    int success = result.isSuccess() ? 1 : 0;
    return new RunProgress(
        succeeded + success,
        failed + 1 - success,
        usage.plus(result.trace().usage()),
        Money.plus(cost, result.trace().cost()),
        now);
  }

  /** How many inputs have a result. In the inputs' order, some may still wait to be read. */
  public long finished() {
    return succeeded + failed;
  }

  /** How many of the results are values. */
  public long succeeded() {
    return succeeded;
  }

  /** How many of the results are errors. */
  public long failed() {
    return failed;
  }

  /** The tokens of all those results, as the servers reported them. */
  public Usage usage() {
    return usage;
  }

  /**
   * The exact sum of their {@link Trace#cost()}; empty once a model without a price has replied.
   */
  public Optional<BigDecimal> cost() {
    return cost;
  }

  /** The time from the start of the iteration to the latest result. */
  public Duration elapsed() {
    return elapsed;
  }

  /** One line that is safe to log, such as {@code 120 finished, 3 failed, 9000 tokens in, …}. */
  @Override
  public String toString() {
    return finished()
        + " finished, "
        + failed
        + " failed, "
        + usage
        + Money.suffix(cost)
        + ", "
        + elapsed.toSeconds()
        + " s";
  }
}
