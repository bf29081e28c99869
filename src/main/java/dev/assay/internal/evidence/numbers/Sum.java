package dev.assay.internal.evidence.numbers;

import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A number that is written in pieces of falling size, such as "two hundred and six" or "1万2800".
 *
 * @param before the larger pieces
 * @param last the last piece
 * @param room what a further piece must stay below: 100 after "two hundred"
 */
record Sum(@Nullable Sum before, BigDecimal last, BigDecimal room) {
  /** No pieces yet. */
  static final Sum EMPTY = new Sum(null, BigDecimal.ZERO, BigDecimal.TEN.pow(40));

  Optional<Sum> plus(BigDecimal piece, BigDecimal roomAfter) {
    return piece.compareTo(room) < 0
        ? Optional.of(new Sum(this, piece, roomAfter))
        : Optional.empty();
  }

  /** A word such as "thousand" multiplies the smaller pieces before it, or else stands for one. */
  Optional<Sum> times(BigDecimal multiplier) {
    Sum larger = this;
    BigDecimal count = BigDecimal.ZERO;
    while (larger.before != null && larger.room.compareTo(multiplier) < 0) {
      count = count.add(larger.last);
      larger = larger.before;
    }
    return larger.plus(
        (count.signum() == 0 ? BigDecimal.ONE : count).multiply(multiplier), multiplier);
  }

  /** In Chinese, a bare last digit takes the next lower unit: "三万五" is 35,000. */
  Optional<BigDecimal> shortenedValue() {
    return before != null && !before.isEmpty() && last.precision() == 1 && last.scale() == 0
        ? Optional.of(before.value().add(last.multiply(before.room.divide(BigDecimal.TEN))))
        : Optional.empty();
  }

  boolean isEmpty() {
    return before == null;
  }

  BigDecimal value() {
    return before == null ? last : before.value().add(last);
  }
}
