package dev.assay.internal.evidence.numbers;

import dev.assay.internal.evidence.texts.Gaps;
import dev.assay.internal.evidence.texts.Letters;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Whether a number is negative, by what stands around it.
 *
 * @param start where the number starts with its minus
 */
record Sign(Sign.Polarity polarity, int start) {
  enum Polarity {
    POSITIVE,
    NEGATIVE,
    EITHER
  }

  private static final int REACH = 12;

  /** What may be a currency, or the percent sign that Turkish puts first. */
  private static final String UNIT = "(?<unit>[^\\s\\h0-9()-]{1,7}(?:\\h[A-Z]{2,3})?)\\h?";

  private static final Pattern MINUS = Pattern.compile("(?<!-)-(?:" + UNIT + ")?\\z");
  private static final Pattern MINUS_IN_WORDS = Pattern.compile("(?i)(?<!\\p{L})minus\\h\\z");
  private static final Pattern WORD = Pattern.compile("[^\\s\\h0-9(-]{1,7}\\z");

  /** A dash may be no minus, brackets no credit, and a triangle may point up. */
  private static final Pattern PERHAPS_BEFORE =
      Pattern.compile("(?:(?<![0-9]\\h?)-\\h|[—▲△]\\h?)(?:" + UNIT + ")?\\z");

  private static final Pattern OPENING = Pattern.compile("\\(\\h?(?:" + UNIT + ")?\\z");
  private static final Pattern CLOSING = Pattern.compile("\\h?[^\\s\\h0-9()]{0,7}\\h?\\)");
  private static final Pattern PERHAPS_AFTER =
      Pattern.compile(
          "(?:\\h?\\p{Sc})?-(?![\\p{L}\\p{N}\\p{Sc}])|\\h?(?:\\p{Sc}\\h?)?(?:CR|Cr)\\b");
  private static final Pattern COUNTS_A_THING = Pattern.compile("[0-9]+\\h?\\p{L}");

  /**
   * Reads the sign of the number between two offsets. A plain minus leaves no positive reading, so
   * a credit of -40 is no evidence for 40.
   *
   * @param thorough whether to load the signs of all currencies for a second reading, as to tell
   *     "kr-40" from "INV-40"
   */
  static Sign of(Letters letters, int start, int end, boolean thorough) {
    String text = letters.text();
    Predicate<String> isLocalSign = word -> thorough && Currencies.isLocalSign(word, letters, true);
    if (Gaps.hasAnyOf(text, start - REACH, start, "-")) {
      Matcher minus = before(MINUS, text, start);
      if (minus.find()) {
        Polarity polarity = ofMinusAt(text, minus.start(), end, isLocalSign);
        if (polarity != Polarity.POSITIVE
            && isUnit(
                minus,
                polarity == Polarity.NEGATIVE
                    ? word ->
                        Currencies.isLocalSign(word, letters, thorough || isAbbreviation(word))
                    : isLocalSign)) {
          return new Sign(polarity, polarity == Polarity.NEGATIVE ? minus.start() : start);
        }
      }
    }
    if (Gaps.hasAnyOf(text, start - 2, start, "sS") && before(MINUS_IN_WORDS, text, start).find()) {
      return new Sign(Polarity.NEGATIVE, start - "minus ".length());
    }
    int minusWord = NumberWords.minusBefore(letters, start);
    if (minusWord >= 0) {
      return new Sign(ofMinusWord(letters, minusWord, start), letters.start(minusWord));
    }
    return new Sign(
        mayBeNegative(text, start, end, isLocalSign) ? Polarity.EITHER : Polarity.POSITIVE, start);
  }

  /** Other words after a dash are mostly the items of a list, and not worth loading every sign. */
  private static boolean isAbbreviation(String word) {
    return word.length() <= 3 || word.endsWith(".");
  }

  /** A word of one letter may end a longer one, as "负" does in "自负500元". */
  private static Polarity ofMinusWord(Letters letters, int word, int start) {
    boolean mayBeEnding =
        word > 0 && letters.indexAt(start) - word == 1 && !letters.hasGapBefore(word);
    return mayBeEnding || letters.isDigit(word - 1) ? Polarity.EITHER : Polarity.NEGATIVE;
  }

  private static Polarity ofMinusAt(
      String text, int minus, int end, Predicate<String> isLocalSign) {
    char previous = minus == 0 ? '\n' : text.charAt(minus - 1);
    if (Character.isDigit(previous) || previous == '%' || previous == ')') {
      return Polarity.POSITIVE;
    }
    if (!Character.isLetter(previous) && Character.getType(previous) != Character.CURRENCY_SYMBOL) {
      return isBullet(text, minus, end) ? Polarity.EITHER : Polarity.NEGATIVE;
    }
    Matcher word = before(WORD, text, minus);
    if (!word.find() || followsFigure(text, word.start(), word.group())) {
      return Polarity.POSITIVE;
    }
    if (Currencies.endsAt(text, minus)) {
      return Character.isLetter(previous) ? Polarity.EITHER : Polarity.NEGATIVE;
    }
    boolean needsNoSpace =
        Character.isIdeographic(previous) || (previous >= 'ぁ' && previous <= 'ヺ');
    if (needsNoSpace) {
      return Polarity.NEGATIVE;
    }
    boolean hasCents = end - minus > 4 && ".,".indexOf(text.charAt(end - 3)) >= 0;
    return hasCents || isLocalSign.test(word.group()) ? Polarity.EITHER : Polarity.POSITIVE;
  }

  /** As in the ranges "5€-10€" and "5円-10円". */
  private static boolean followsFigure(String text, int wordStart, String word) {
    int last = wordStart > 0 && text.charAt(wordStart - 1) == ' ' ? wordStart - 2 : wordStart - 1;
    return last >= 0
        && Character.isDigit(text.charAt(last))
        && (word.length() == 1 || (word.length() <= 3 && last == wordStart - 1));
  }

  /** "-2 ropes" in a list. */
  private static boolean isBullet(String text, int minus, int end) {
    int lineStart = minus;
    while (lineStart > 0 && " \t".indexOf(text.charAt(lineStart - 1)) >= 0) {
      lineStart--;
    }
    if ((lineStart > 0 && text.charAt(lineStart - 1) != '\n')
        || !COUNTS_A_THING.matcher(text).region(minus + 1, text.length()).lookingAt()
        || Currencies.startsAt(text, end)) {
      return false;
    }
    String around = text.substring(Math.max(0, minus - 200), Math.min(text.length(), end + 200));
    return around
            .lines()
            .filter(line -> line.strip().startsWith("-") || line.strip().endsWith(":"))
            .count()
        > 1;
  }

  private static boolean mayBeNegative(
      String text, int start, int end, Predicate<String> isLocalSign) {
    if (Gaps.hasAnyOf(text, start - REACH, start, "-—▲△")) {
      Matcher dash = before(PERHAPS_BEFORE, text, start);
      if (dash.find() && isUnit(dash, isLocalSign)) {
        return true;
      }
    }
    if (Gaps.hasAnyOf(text, start - REACH, start, "(") && after(CLOSING, text, end)) {
      Matcher bracket = before(OPENING, text, start);
      if (bracket.find() && isUnit(bracket, isLocalSign)) {
        return true;
      }
    }
    return Gaps.hasAnyOf(text, end, end + 4, "-C") && after(PERHAPS_AFTER, text, end);
  }

  private static boolean isUnit(Matcher match, Predicate<String> isLocalSign) {
    String unit = match.group("unit");
    return unit == null
        || unit.equals("%")
        || Currencies.isCodeOrSymbol(unit)
        || isLocalSign.test(unit);
  }

  private static Matcher before(Pattern pattern, String text, int offset) {
    return pattern
        .matcher(text)
        .region(Math.max(0, offset - REACH), offset)
        .useTransparentBounds(true);
  }

  private static boolean after(Pattern pattern, String text, int offset) {
    return pattern.matcher(text).region(offset, text.length()).lookingAt();
  }
}
