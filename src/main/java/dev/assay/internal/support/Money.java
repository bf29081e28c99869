package dev.assay.internal.support;

import java.math.BigDecimal;
import java.util.Optional;

/** Exact amounts of money. An empty one is unknown, and so is any sum that holds it. */
public final class Money {
  public static final Optional<BigDecimal> ZERO = Optional.of(BigDecimal.ZERO);

  private Money() {}

  /** Without trailing zeros after the point, so that the same amounts are {@code equals}. */
  public static BigDecimal normal(BigDecimal amount) {
    BigDecimal stripped = amount.stripTrailingZeros();
    return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
  }

  public static String text(BigDecimal amount) {
    return normal(amount).toPlainString();
  }

  public static Optional<BigDecimal> plus(Optional<BigDecimal> one, Optional<BigDecimal> other) {
    return one.flatMap(amount -> other.map(amount::add)).map(Money::normal);
  }

  /**
   * To append to a list of figures: {@code ", cost 0.25"}, or nothing if none is known to be due.
   */
  public static String suffix(Optional<BigDecimal> cost) {
    return cost.filter(amount -> amount.signum() > 0)
        .map(amount -> ", cost " + text(amount))
        .orElse("");
  }
}
