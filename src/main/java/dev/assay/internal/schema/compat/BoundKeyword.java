package dev.assay.internal.schema.compat;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A lower or upper limit on a number or a size.
 *
 * @param direction 1 for a lower limit, -1 for an upper one
 */
record BoundKeyword(String keyword, BigDecimal limit, int direction) {
  private static final Comparator<BoundKeyword> BY_TIGHTNESS =
      Comparator.comparing(BoundKeyword::signedLimit).thenComparing(BoundKeyword::isExclusive);

  /** The tightest of these keywords that the schema has. */
  static Optional<BoundKeyword> in(JsonNode schema, List<String> keywords, int direction) {
    return keywords.stream()
        .filter(keyword -> schema.path(keyword).isNumber())
        .map(keyword -> new BoundKeyword(keyword, schema.get(keyword).decimalValue(), direction))
        .max(BY_TIGHTNESS);
  }

  private BigDecimal signedLimit() {
    return direction > 0 ? limit : limit.negate();
  }

  private boolean isExclusive() {
    return keyword.startsWith("exclusive");
  }

  boolean admits(BigDecimal value) {
    int order = direction * value.compareTo(limit);
    return order > 0 || (order == 0 && !isExclusive());
  }

  /** Positive if this admits less than the other, among whole numbers or among all. */
  int compareTightness(BoundKeyword other, boolean whole) {
    return whole ? firstWhole().compareTo(other.firstWhole()) : BY_TIGHTNESS.compare(this, other);
  }

  private BigDecimal firstWhole() {
    return isExclusive()
        ? signedLimit().setScale(0, RoundingMode.FLOOR).add(BigDecimal.ONE)
        : signedLimit().setScale(0, RoundingMode.CEILING);
  }

  @Override
  public String toString() {
    return keyword + " " + limit;
  }
}
