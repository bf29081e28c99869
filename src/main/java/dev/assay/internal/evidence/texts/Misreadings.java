package dev.assay.internal.evidence.texts;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Allows for the slips of OCR. A digit may have been read as a letter that looks like it, and a few
 * letters of a word as anything but digits. No digit is ever changed into another, added or lost.
 */
public final class Misreadings {
  /** A text may have one slip for each so many of its letters and digits. */
  private static final int LETTERS_FOR_A_SLIP = 6;

  private static final int LONGEST_TEXT = 300;
  private static final int RUNS_COMPARED = 12;
  private static final int NEVER = 1000;

  /** Each letter, and below it the digit that it stands for. */
  private static final String LOOK_ALIKES = "OoIilSsBb";

  private static final String THEIR_DIGITS = "001115588";

  /**
   * An amount or a date with such letters. Only an O may be at an end, since "S5.00" may be dollars
   * and "1.5l" litres.
   */
  private static final Pattern FIGURE =
      Pattern.compile(
          "(?<![\\d.,])(?:\\d|(?<!\\p{L})O)[\\dOoIlSB]{0,18}+(?:[.,/-][\\dOoIlSB]{1,18}+){1,6}+(?<=[\\dOo])(?!\\p{L})");

  private static final Pattern CODE = Pattern.compile("(?<!\\S)[^\\s\\d]*+\\d\\S*+");

  private final Letters value;
  private final Letters source;

  /**
   * Whether each letter of the value belongs to a code, in which one letter is all the difference.
   */
  private final boolean[] inCode;

  private Misreadings(Letters value, Letters source) {
    this.value = value;
    this.source = source;
    this.inCode = new boolean[value.size()];
    boolean isCode =
        2 * IntStream.range(0, value.size()).filter(value::isDigit).count() >= value.size();
    Arrays.fill(inCode, isCode);
    CODE.matcher(value.text())
        .results()
        .forEach(
            word ->
                Arrays.fill(inCode, value.indexAt(word.start()), value.indexAt(word.end()), true));
  }

  /**
   * The plain text with digits for the letters within its figures, and of the same length.
   *
   * @param scanned whether OCR read an offset
   */
  public static String withDigits(String plain, IntPredicate scanned) {
    char[] text = plain.toCharArray();
    for (Matcher figure = FIGURE.matcher(plain); figure.find(); ) {
      long letters = figure.group().chars().filter(Character::isLetter).count();
      long digits = figure.group().chars().filter(Character::isDigit).count();
      if (letters > 0 && letters <= digits && scanned.test(figure.start())) {
        for (int i = figure.start(); i < figure.end(); i++) {
          text[i] = asDigit(text[i]);
        }
      }
    }
    return new String(text);
  }

  /** The plain text with an S for each section sign, as which OCR often reads a 5. */
  public static String withLetters(String plain) {
    return plain.replace('§', 'S');
  }

  private static char asDigit(char c) {
    int index = LOOK_ALIKES.indexOf(c);
    return index < 0 ? c : THEIR_DIGITS.charAt(index);
  }

  /** The run of whole words that is a text with the fewest slips, if any is within the bound. */
  public static Matches find(String text, Letters source, IntPredicate scanned) {
    Letters value = Letters.of(text);
    int most = value.size() / LETTERS_FOR_A_SLIP;
    Matches found = new Matches();
    if (most > 0 && value.size() <= LONGEST_TEXT) {
      Misreadings of = new Misreadings(value, source);
      Likeness.closest(source, value.folded(), RUNS_COMPARED).stream()
          .filter(run -> IntStream.range(run.from(), run.to()).map(source::start).allMatch(scanned))
          .filter(run -> !of.cutsANumber(run.from()) && !of.cutsANumber(run.to()))
          .min(Comparator.comparingInt(of::slipsIn))
          // With none, the exact search has seen it, and found a difference in its punctuation.
          .filter(run -> of.slipsIn(run) > 0 && of.slipsIn(run) <= most)
          .ifPresent(run -> found.add(source.start(run.from()), source.end(run.to()), false));
    }
    return found;
  }

  private boolean cutsANumber(int index) {
    return source.isDigit(index - 1)
        && source.isDigit(index)
        && source.gapBefore(index).matches("[.,]");
  }

  /** The edit distance, by the edits that OCR may be blamed for. */
  private int slipsIn(Likeness.Run run) {
    int length = run.to() - run.from();
    int[] above = new int[length + 1];
    for (int i = 0; i <= value.size(); i++) {
      int[] row = new int[length + 1];
      for (int j = 0; j <= length; j++) {
        int read = run.from() + j - 1;
        int least = i == 0 && j == 0 ? 0 : NEVER;
        if (i > 0) {
          least = Math.min(least, above[j] + (inCode[i - 1] ? NEVER : 1));
        }
        if (j > 0) {
          least =
              Math.min(least, row[j - 1] + (source.isDigit(read) || isWithinCode(i) ? NEVER : 1));
        }
        if (i > 0 && j > 0) {
          least = Math.min(least, above[j - 1] + costOfReading(i - 1, read));
        }
        row[j] = least;
      }
      above = row;
    }
    return above[length];
  }

  /** Whether a letter added before this index would become part of a code. */
  private boolean isWithinCode(int index) {
    return (index == 0 || inCode[index - 1]) && (index == value.size() || inCode[index]);
  }

  private int costOfReading(int index, int read) {
    char wanted = value.folded().charAt(index);
    char found = source.folded().charAt(read);
    if (value.isDigit(index) && !punctuationAgrees(index, read)) {
      return NEVER;
    }
    boolean isFree = !inCode[index] && !source.isDigit(read);
    return wanted == found ? 0 : isFree || asDigit(wanted) == asDigit(found) ? 1 : NEVER;
  }

  /** The same digits are another amount with another sign, or with a mark elsewhere. */
  private boolean punctuationAgrees(int index, int read) {
    return value.isDigit(index - 1)
        ? value.hasGapBefore(index) == source.hasGapBefore(read)
        : isSign(value.gapBefore(index)) == isSign(source.gapBefore(read));
  }

  private static boolean isSign(String gap) {
    return gap.length() > 1 && gap.endsWith("-");
  }
}
