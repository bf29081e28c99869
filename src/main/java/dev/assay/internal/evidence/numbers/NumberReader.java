package dev.assay.internal.evidence.numbers;

import dev.assay.internal.evidence.numbers.Scales.Scale;
import dev.assay.internal.evidence.texts.Folding;
import dev.assay.internal.evidence.texts.Gaps;
import dev.assay.internal.evidence.texts.Lazy;
import dev.assay.internal.evidence.texts.Letters;
import dev.assay.internal.evidence.texts.Readings;
import java.lang.Character.UnicodeScript;
import java.math.BigDecimal;
import java.math.MathContext;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One reading of all the numbers in a text: each figure or word, with its scale and its sign. */
public final class NumberReader {
  /** How much a reading knows. Each step reads more, and costs more to load. */
  public enum Depth {
    /** Figures, English words, and the scales and signs of the most used languages. */
    USUAL,
    /** The words and scales of every language, and abbreviations that are as often units. */
    EVERY_LANGUAGE,
    /** Also every currency's sign, which matters to negative numbers alone. */
    EVERY_SIGN
  }

  private static final Pattern PERCENT = Pattern.compile("\\h?(?:%|‰|(?i:per\\h?cent)\\b)");
  private static final Pattern PERCENT_BEFORE = Pattern.compile("(?<![0-9]\\h?)%\\h?-?\\z");
  private static final Pattern EXPONENT =
      Pattern.compile("(?:[eE]|\\h?[x×]\\h?10\\^)([-+]?[0-9]{1,2})(?![\\p{L}0-9])");
  private static final Pattern CENTS = Pattern.compile("\\p{Sc}([0-9]{2})(?![0-9]|[.,][0-9])");
  private static final Pattern FRACTION =
      Pattern.compile(
          "(?=[0-9¼-¾⅐-⅞])(?<![0-9/.,])(?:([0-9]{1,9})(?:\\h|(?![0-9])))?(?:([¼-¾⅐-⅞])|([1-9]/[1-9][0-9]?)(?![0-9/]))");
  private static final Pattern MIXED_FRACTION =
      Pattern.compile("(?<![0-9/.,])[0-9]{1,3}\\h([1-9]/(?:[2348]|16))(?![0-9/])");
  private static final Pattern FRACTION_WORD_AFTER =
      Pattern.compile("(?i)[\\h-]and[\\h-](?:a|one)[\\h-](?:half|quarter)\\b");
  private static final Pattern FRACTION_WORD_BEFORE =
      Pattern.compile("(?i)(?:half|quarters?|thirds?)[\\h-](?:of\\h)?(?:a[\\h-])?\\z");

  private final Letters letters;
  private final String text;
  private final Depth depth;
  private final boolean thorough;
  private final NumberWords words;
  private final NumberWords unspacedWords;
  private final Lazy<DecimalMarks> marks;
  private final Readings<BigDecimal> readings = new Readings<>(BigDecimal::stripTrailingZeros);

  /** Figures before this offset were pieces of a number that has been read. */
  private int readUpTo;

  private NumberReader(Letters letters, Depth depth) {
    this.letters = letters;
    this.text = letters.text();
    this.depth = depth;
    this.thorough = depth != Depth.USUAL;
    this.words = new NumberWords(letters, thorough);
    this.unspacedWords = new NumberWords(letters, true);
    this.marks = new Lazy<>(() -> new DecimalMarks(letters));
  }

  public static Readings<BigDecimal> read(Letters letters, Depth depth) {
    NumberReader reader = new NumberReader(letters, depth);
    Figures.scan(letters.text(), reader::readFigure);
    reader.readFractions();
    reader.readWords();
    return reader.readings;
  }

  private void readFigure(Figure figure) {
    letters.stopIfInterrupted();
    int start = figure.start();
    int end = figure.end();
    if (start < readUpTo
        || isInCode(start, end)
        || isInMixedFraction(start, end)
        || readSum(figure)) {
      return;
    }
    List<Scale> scales = new ArrayList<>(scalesAfter(start, end));
    if (thorough) {
      scales.addAll(Scales.before(letters, start, end));
    }
    boolean standsAlone = scales.stream().noneMatch(Scale::certain) && !isVulgarFraction(end);
    boolean weak = figure.weak() || isJoined(start, end);
    for (BigDecimal value :
        figure.isAmbiguous() ? marks.get().valuesOf(figure) : List.of(figure.likeliest())) {
      scales.forEach(
          scale ->
              add(
                  value.movePointRight(scale.power()),
                  scale.start(),
                  scale.end(),
                  !scale.certain()));
      if (standsAlone && !readSuffix(value, start, end)) {
        add(value, start, end, weak);
        readPercent(value, start, end);
      }
    }
  }

  private List<Scale> scalesAfter(int start, int end) {
    List<Scale> scales = Scales.after(letters, start, end, thorough);
    int next = letters.indexAt(end);
    if (!scales.isEmpty()
        || next == letters.size()
        || letters.start(next) - end > 1
        || !letters.gapBefore(next).isBlank()) {
      return scales;
    }
    NumberWords reader = Folding.isUnspaced(letters.folded().charAt(next)) ? unspacedWords : words;
    return reader.multiplierAt(next, start).stream().toList();
  }

  /** "1万2800", "3千万", "2 million 300 thousand". */
  private boolean readSum(Figure first) {
    Sum sum = Sum.EMPTY;
    int end = first.start();
    int pieces = 0;
    for (Figure figure = first; figure != null; figure = figureAfter(end)) {
      Optional<Sum> longer = sum.plus(figure.likeliest(), BigDecimal.ZERO);
      int to = figure.end();
      int count = 1;
      for (List<Scale> scales = scalesAfter(figure.start(), to);
          longer.isPresent()
              && !scales.isEmpty()
              && (scales.get(0).certain() || isUnspaced(scales.get(0).end() - 1));
          scales = scalesAfter(figure.start(), to)) {
        BigDecimal multiplier = BigDecimal.TEN.pow(scales.get(0).power());
        longer = longer.get().times(multiplier);
        to = scales.get(0).end();
        count++;
      }
      // Without a scale of its own, a figure is a piece only where words have no spaces.
      if (longer.isEmpty()
          || (count == 1 && (pieces == 0 || !isUnspaced(end - 1) || !isJoinedPiece(end, figure)))) {
        break;
      }
      sum = longer.get();
      end = to;
      pieces += count;
    }
    if (pieces > 2) {
      add(sum.value(), first.start(), end, false);
      if (Character.isDigit(text.charAt(end - 1))
          && Character.isIdeographic(text.charAt(end - 2))) {
        int to = end;
        sum.shortenedValue().ifPresent(value -> add(value, first.start(), to, false));
      }
      readUpTo = end;
    }
    return pieces > 2;
  }

  private boolean isJoinedPiece(int end, Figure figure) {
    return figure.start() == end || UnicodeScript.of(text.charAt(end - 1)) == UnicodeScript.HANGUL;
  }

  private @Nullable Figure figureAfter(int end) {
    return Figures.at(text, text.startsWith(" ", end) ? end + 1 : end).orElse(null);
  }

  /** Reads "12€50" and "1.5e6", of which the first figure alone is no value. */
  private boolean readSuffix(BigDecimal value, int start, int end) {
    Matcher cents = after(CENTS, end);
    if (value.scale() == 0 && !Currencies.endsAt(text, start) && cents.lookingAt()) {
      add(value.add(new BigDecimal(cents.group(1)).movePointLeft(2)), start, cents.end(), false);
      readUpTo = cents.end();
      return true;
    }
    Matcher exponent = after(EXPONENT, end);
    if (exponent.lookingAt()) {
      add(
          value.scaleByPowerOfTen(Integer.parseInt(exponent.group(1))),
          start,
          exponent.end(),
          false);
      readUpTo = exponent.end();
      return true;
    }
    return false;
  }

  private void readPercent(BigDecimal value, int start, int end) {
    Matcher percent = after(PERCENT, end);
    if (percent.lookingAt()) {
      add(value.movePointLeft(percent.group().endsWith("‰") ? 3 : 2), start, percent.end(), false);
    } else if (Gaps.hasAnyOf(text, start - 3, start, "%")
        && PERCENT_BEFORE
            .matcher(text)
            .useTransparentBounds(true)
            .region(Math.max(0, start - 3), start)
            .find()) {
      add(value.movePointLeft(2), start, end, false);
    }
  }

  private void readFractions() {
    for (Matcher fraction = FRACTION.matcher(text); fraction.find(); ) {
      boolean isVulgar = fraction.group(2) != null;
      String written =
          isVulgar
              ? Normalizer.normalize(fraction.group(2), Normalizer.Form.NFKC)
              : fraction.group(3);
      BigDecimal part =
          new BigDecimal(written.substring(0, 1))
              .divide(new BigDecimal(written.substring(2)), MathContext.DECIMAL64);
      if (part.compareTo(BigDecimal.ONE) < 0 && part.scale() < 8) {
        BigDecimal whole =
            fraction.group(1) == null ? BigDecimal.ZERO : new BigDecimal(fraction.group(1));
        add(whole.add(part), fraction.start(), fraction.end(), !isVulgar);
        if (whole.signum() > 0 && !isVulgar) {
          add(part, fraction.start(3), fraction.end(), true);
        }
      }
    }
  }

  private void readWords() {
    for (int from = 0; from < letters.size(); ) {
      letters.stopIfInterrupted();
      NumberWords.Spelled number = words.at(from).orElse(null);
      // The "million" of "5 million" is no number by itself.
      if (number != null && !followsFigure(from) && !followsFraction(from)) {
        for (BigDecimal value : number.values()) {
          add(value, letters.start(number.from()), letters.end(number.to()), false);
          readPercent(value, letters.start(number.from()), letters.end(number.to()));
        }
      }
      from = number == null ? letters.wordEnd(from) : number.to();
    }
  }

  private boolean followsFigure(int index) {
    return letters.isDigit(index - 1)
        && letters.gapBefore(index).length() <= 1
        && words.multiplierAt(index, 0).isPresent();
  }

  /** Nor is the "million" of "half a million". */
  private boolean followsFraction(int index) {
    int start = letters.start(index);
    return words.multiplierAt(index, 0).isPresent()
        && FRACTION_WORD_BEFORE.matcher(text).region(Math.max(0, start - 16), start).find();
  }

  /** Whether the figure is above or below the stroke of "2 1/2". */
  private boolean isInMixedFraction(int start, int end) {
    if (!Gaps.hasAnyOf(text, start - 1, end + 1, "/")) {
      return false;
    }
    Matcher mixed =
        MIXED_FRACTION
            .matcher(text)
            .useTransparentBounds(true)
            .region(Math.max(0, start - 6), Math.min(text.length(), end + 3));
    return mixed.find() && mixed.start(1) <= start && end <= mixed.end(1);
  }

  private void add(BigDecimal magnitude, int start, int end, boolean weak) {
    if (Gaps.hasAnyOf(text, end + 1, end + 2, "aA")
        && after(FRACTION_WORD_AFTER, end).lookingAt()) {
      return;
    }
    Sign sign = Sign.of(letters, start, end, depth == Depth.EVERY_SIGN);
    if (sign.polarity() != Sign.Polarity.NEGATIVE) {
      readings.add(magnitude, start, end, weak);
    }
    if (sign.polarity() != Sign.Polarity.POSITIVE) {
      readings.add(magnitude.negate(), sign.start(), end, weak);
    }
  }

  /** Whether the digits lie among capitals, as in the postcodes "SW1A 0AA" and "K1A 0B1". */
  private boolean isInCode(int start, int end) {
    if (!isCapital(end) || Currencies.startsAt(text, end)) {
      return false;
    }
    boolean isBareZero = end - start == 1 && text.charAt(start) == '0';
    return isBareZero
        || (isCapital(start - 1)
            && !Currencies.endsAt(text, start)
            && !Gaps.hasAnyOf(text, start, end, ".,"));
  }

  /** X is left out, as it stands for "times". */
  private boolean isCapital(int offset) {
    char c = offset >= 0 && offset < text.length() ? text.charAt(offset) : ' ';
    return c >= 'A' && c <= 'Z' && c != 'X';
  }

  /** Whether the figure is tied to letters or other figures, as in "A4", "INV-12" or "10:15". */
  private boolean isJoined(int start, int end) {
    int from = letters.indexAt(start);
    int to = letters.indexAt(end);
    return (from > 0
            && isTie(from)
            && !isUnspaced(letters.start(from - 1))
            && !Currencies.endsAt(text, start)
            && (letters.isDigit(from - 1) || !letters.gapBefore(from).equals(":")))
        || (to < letters.size()
            && isTie(to)
            && (letters.isDigit(to)
                || isCapital(letters.start(to))
                || (end - start == 1 && text.charAt(start) == '0'))
            && !Currencies.startsAt(text, end));
  }

  private boolean isTie(int index) {
    return Gaps.isEmptyOrOneOf(letters.gapBefore(index), "-/:_");
  }

  private boolean isUnspaced(int offset) {
    return Folding.isUnspaced(text.charAt(offset));
  }

  private boolean isVulgarFraction(int offset) {
    char c = offset < text.length() ? text.charAt(offset) : ' ';
    return (c >= '¼' && c <= '¾') || (c >= '⅐' && c <= '⅞');
  }

  private Matcher after(Pattern pattern, int offset) {
    return pattern.matcher(text).region(offset, text.length());
  }
}
