package dev.assay.internal.evidence.numbers;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Digits that are one number, without its sign or scale. {@code 1,234} has two values.
 *
 * @param withPoint the value if a point sets off the decimals
 * @param withComma the value if a comma does
 * @param weak whether the digits are more likely a piece of something else
 */
record Figure(
    int start,
    int end,
    @Nullable BigDecimal withPoint,
    @Nullable BigDecimal withComma,
    boolean weak) {
  private static final int LONGEST = 40;
  private static final Pattern WITH_POINT = notation(",", "[.٫]");
  private static final Pattern WITH_COMMA = notation(".", ",");

  private static Pattern notation(String group, String point) {
    return Pattern.compile(
        "([0-9]*|[1-9][0-9]{0,2}([%s'，\\h])(?:(?:[0-9]{2,3}\\2)*[0-9]{3}|(?<=\\u00A0)(?:[0-9]{2}\\2)*[0-9]{2}))(?:%s([0-9]+))?"
            .formatted(group, point));
  }

  /** The stretch as a figure, if it is one number in either notation. */
  static Optional<Figure> of(String text, int start, int end, boolean weak) {
    if (end - start > LONGEST) {
      return Optional.empty();
    }
    String written = text.substring(start, end);
    if (written.chars().allMatch(c -> c >= '0' && c <= '9')) {
      BigDecimal whole = new BigDecimal(written);
      boolean isPadded = written.length() > 1 && written.charAt(0) == '0';
      return Optional.of(new Figure(start, end, whole, whole, weak || isPadded));
    }
    BigDecimal withPoint = read(WITH_POINT.matcher(written));
    BigDecimal withComma = read(WITH_COMMA.matcher(written));
    return withPoint == null && withComma == null
        ? Optional.empty()
        : Optional.of(new Figure(start, end, withPoint, withComma, weak));
  }

  private static @Nullable BigDecimal read(Matcher number) {
    if (!number.matches()) {
      return null;
    }
    String whole =
        number.group(2) == null ? number.group(1) : number.group(1).replace(number.group(2), "");
    return new BigDecimal("0" + whole + "." + requireNonNullElse(number.group(3), ""));
  }

  boolean isAmbiguous() {
    return withPoint != null && withComma != null && withPoint.compareTo(withComma) != 0;
  }

  /** The only value, or of two the one without decimals. */
  BigDecimal likeliest() {
    return requireNonNullElse(withPoint, BigDecimal.ZERO)
        .max(requireNonNullElse(withComma, BigDecimal.ZERO));
  }
}
