package dev.assay.internal.evidence.numbers;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.evidence.texts.Letters;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The marks with which a text writes its decimals. If it has one only, that settles 1,234. */
final class DecimalMarks {
  /** One decimal is as often a section or a version, unless a unit follows. */
  private static final Pattern UNIT = Pattern.compile("\\h?(?:%|\\p{Ll}{1,2}(?!\\p{L}))");

  private static final Pattern DAY_AND_MONTH =
      Pattern.compile("0[1-9]\\.|[0-9]{1,2}\\.(?:0[1-9]|1[0-2])\\.");

  private final Letters letters;
  private final Set<Character> ofAll = new HashSet<>();
  private final Set<Character> ofMoney = new HashSet<>();

  DecimalMarks(Letters letters) {
    this.letters = letters;
    Figures.scan(letters.text(), this::count);
  }

  private void count(Figure figure) {
    if (figure.weak() || (figure.withPoint() == null) == (figure.withComma() == null)) {
      return;
    }
    String text = letters.text();
    boolean isMoney = isMoney(figure);
    boolean isDayAndMonth =
        DAY_AND_MONTH.matcher(text).region(figure.start(), text.length()).lookingAt();
    boolean tells =
        isMoney
            || figure.likeliest().precision() > 4
            || (figure.likeliest().scale() > 1 && !isDayAndMonth)
            || UNIT.matcher(text).region(figure.end(), text.length()).lookingAt();
    if (tells) {
      char mark = figure.withPoint() != null ? '.' : ',';
      ofAll.add(mark);
      if (isMoney) {
        ofMoney.add(mark);
      }
    }
  }

  /** The values that an ambiguous figure keeps, the one with a decimal point first. */
  List<BigDecimal> valuesOf(Figure figure) {
    BigDecimal withPoint = requireNonNull(figure.withPoint());
    BigDecimal withComma = requireNonNull(figure.withComma());
    if (ofAll.size() != 1) {
      return List.of(withPoint, withComma);
    }
    BigDecimal settled = ofAll.contains('.') ? withPoint : withComma;
    // A time such as "10.30" is too little to give an amount of money three decimals.
    boolean isDoubtful = settled.scale() > 0 && ofMoney.isEmpty() && isMoney(figure);
    return isDoubtful ? List.of(withPoint, withComma) : List.of(settled);
  }

  private boolean isMoney(Figure figure) {
    return Currencies.endsAt(letters.text(), figure.start())
        || Currencies.startsAt(letters.text(), figure.end());
  }
}
