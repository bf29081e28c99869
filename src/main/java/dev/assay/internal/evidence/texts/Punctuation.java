package dev.assay.internal.evidence.texts;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Says whether a text that has the letters of a value also has its meaning. Most punctuation does
 * not count; that of {@code C#}, {@code AB-}, {@code 1,5 mg} and an email address does.
 */
final class Punctuation {
  /** From so many digits on, they are a code, whose grouping is the writer's choice. */
  private static final int DIGITS_OF_A_CODE = 5;

  /** A sign after a word of at most this length is part of it, as in C++ or BBB-. */
  private static final int LONGEST_GRADE = 3;

  private static final Pattern ADDRESS = Pattern.compile("\\S+@\\S+\\.\\S+|\\w+://\\S+");
  private static final Pattern SIGN = Pattern.compile("[\\p{Sc}\\p{No}%‰+<>≤≥±]");
  private static final Pattern GRADE = Pattern.compile("^(?:\\++|#|-(?=[\\h,;.)/]|\\R|$))");
  private static final Pattern COMPARISON = Pattern.compile("[<>≤≥±]=?(?=\\h?$)");
  private static final Pattern DECIMAL_MARK = Pattern.compile("[.,٫]");
  private static final Pattern NUMBER_GOES_ON =
      Pattern.compile("(?<=[0-9])(?:[.٫][0-9]|['\\u00A0][0-9]{3}(?![0-9])|,[0-9]{1,3}(?![0-9]))");
  private static final Pattern IN_A_ROW =
      Pattern.compile("\\p{L},[\\p{L}0-9]|[0-9],\\p{L}|,[0-9]{1,2},|,[0-9]{4}");

  private final Letters value;
  private final Letters text;
  private final int at;

  private Punctuation(Letters value, Letters text, int at) {
    this.value = value;
    this.text = text;
    this.at = at;
  }

  /** Whether the value is what the text says from the index {@code at}, which has its letters. */
  static boolean agrees(Letters value, Letters text, int at) {
    Punctuation both = new Punctuation(value, text, at);
    for (int i = 1; i < value.size(); i++) {
      if ((value.hasGapBefore(i) || text.hasGapBefore(at + i)) && !both.agreesWithin(i)) {
        return false;
      }
    }
    return both.agreesAtStart() && both.agreesAtEnd() && both.agreesAsAddress();
  }

  private boolean agreesWithin(int index) {
    String own = value.gapBefore(index);
    String other = text.gapBefore(at + index);
    if (own.equals(other)) {
      return true;
    }
    return (!value.isDigit(index - 1)
            || !value.isDigit(index)
            || partDigitsAlike(index, own, other))
        && hasSigns(
            own, other + (value.isDigit(index) ? text.gapBefore(endOfFigure(at + index)) : ""))
        && gradesAgree(index)
        && (!value.isDigit(index)
            || (first(COMPARISON, own).equals(first(COMPARISON, other)) && minusAgrees(index)));
  }

  private boolean agreesAtStart() {
    String own = value.gapBefore(0);
    String after = text.isDigit(at) ? text.gapBefore(endOfFigure(at)) : "";
    return hasSigns(own, text.gapBefore(at) + after)
        && !cutsNumber(at)
        && (!value.isDigit(0)
            || (minusAgrees(0) && hasBarePoint(value, 0) == hasBarePoint(text, at)));
  }

  private boolean agreesAtEnd() {
    int end = value.size();
    return hasSigns(value.gapBefore(end), text.gapBefore(at + end) + text.gapBefore(at))
        && gradesAgree(end)
        && !cutsNumber(at + end);
  }

  /** In an address every point counts, and a piece of it is another address. */
  private boolean agreesAsAddress() {
    if (!ADDRESS.matcher(value.text().strip()).matches()) {
      return true;
    }
    int end = at + value.size();
    String written = text.written(at, end).replaceAll("\\h*\\R\\h*", "");
    return written.equalsIgnoreCase(value.written(0, value.size()))
        && (at == 0 || !(Gaps.isOneOf(text.gapBefore(at), "._+-") || joins(at)))
        && (end == text.size() || !(Gaps.isOneOf(text.gapBefore(end), "._/-") || joins(end)));
  }

  private boolean joins(int index) {
    return !text.hasGapBefore(index)
        && text.folded().charAt(index) < 0x80
        && text.folded().charAt(index - 1) < 0x80;
  }

  private static boolean hasSigns(String own, String other) {
    return own.isEmpty()
        || SIGN.matcher(own).results().allMatch(sign -> other.contains(sign.group()));
  }

  /** The index past the digits, and any decimals or further groups, that start at an index. */
  private int endOfFigure(int index) {
    int end = text.wordEnd(index);
    while (text.isDigit(end) && end - index < 40 && text.gapBefore(end).length() == 1) {
      end = text.wordEnd(end);
    }
    return end;
  }

  private boolean gradesAgree(int index) {
    String own = gradeBefore(value, index);
    String other = gradeBefore(text, at + index);
    // "PO# 12" is "PO 12": there the sign belongs to the number.
    boolean numbers = text.isDigit(at + index) && (own + other).equals("#") && index < value.size();
    return own.equals(other)
        || numbers
        || (other.isEmpty() && text.gapBefore(at + index).startsWith(own + " "));
  }

  /** The sign that ends the short word before an index, if there is one. */
  private static String gradeBefore(Letters letters, int index) {
    if (!letters.hasGapBefore(index) || letters.isDigit(index - 1)) {
      return "";
    }
    String gap = letters.gapBefore(index);
    String grade = first(GRADE, index == letters.size() ? gap : gap + "x");
    if (grade.isEmpty()) {
      return "";
    }
    String word = letters.written(letters.wordStart(index - 1), index);
    boolean isShort = word.length() <= LONGEST_GRADE && !Folding.isUnspaced(word.codePointAt(0));
    boolean joinsWords = gap.equals(grade) && index < letters.size() && !grade.equals("++");
    boolean isHyphen =
        grade.equals("-")
            && (word.chars().anyMatch(Character::isLowerCase)
                || (word.length() == 3
                    && gap.contains("\n")
                    && word.chars().distinct().count() > 1));
    return isShort && !joinsWords && !isHyphen ? grade : "";
  }

  private boolean minusAgrees(int index) {
    int other = at + index;
    if (hasMinus(value, index)) {
      return text.gapBefore(other).contains("-");
    }
    // At the start of a line it may be a bullet.
    return !hasMinus(text, other)
        || value.gapBefore(index).contains("-")
        || text.gapBefore(other).matches(other == 0 ? "(?s)(.*\\n)?\\h*-" : "(?s).*\\n\\h*-")
        || text.isDigit(other - 1);
  }

  private static boolean hasMinus(Letters letters, int index) {
    String gap = letters.gapBefore(index);
    return gap.contains("-")
        && gap.matches(index == 0 ? "(?s)(.*[\\s\\h(])?-\\p{Sc}?" : "(?s).*[\\s\\h(]-\\p{Sc}?");
  }

  /** As in ".5 mg". */
  private static boolean hasBarePoint(Letters letters, int index) {
    String gap = letters.gapBefore(index);
    return gap.endsWith(" .") || (index == 0 && gap.equals("."));
  }

  /** "1,5" is "1.5" and not "15", but "1,500" is "1500" and "555-0100" is "5550100". */
  private boolean partDigitsAlike(int index, String own, String other) {
    boolean ownIsDecimal = isDecimalMark(value, index);
    boolean otherIsDecimal = isDecimalMark(text, at + index);
    if (own.isEmpty() || other.isEmpty()) {
      Letters parted = own.isEmpty() ? text : value;
      int cut = own.isEmpty() ? at + index : index;
      boolean isThousands =
          parted.wordEnd(cut) - cut == 3 && Gaps.isOneOf(own + other, Gaps.SPACES + ".,'");
      return isThousands
          || (!ownIsDecimal && !otherIsDecimal && digitsAround(index) >= DIGITS_OF_A_CODE);
    }
    // A list of "1, 5" is not the number "1,5", and "1-2" is not "1.2".
    return ownIsDecimal == otherIsDecimal || digitsAround(index) >= DIGITS_OF_A_CODE;
  }

  /** Whether the gap is the last point or comma of a number, with one or two decimals after it. */
  private static boolean isDecimalMark(Letters letters, int index) {
    String gap = letters.gapBefore(index);
    if (!DECIMAL_MARK.matcher(gap).matches()) {
      return false;
    }
    int start = letters.wordStart(index - 1);
    int end = letters.wordEnd(index);
    boolean repeats =
        (letters.isDigit(start - 1) && letters.gapBefore(start).equals(gap))
            || (letters.isDigit(end) && letters.gapBefore(end).equals(gap));
    return !repeats && (end - index <= 2 || !gap.equals(","));
  }

  private int digitsAround(int index) {
    int from = index;
    int to = index;
    while (value.isDigit(from - 1) && index - from < DIGITS_OF_A_CODE) {
      from--;
    }
    while (value.isDigit(to) && to - index < DIGITS_OF_A_CODE) {
      to++;
    }
    return to - from;
  }

  /** Whether a number of the text goes on across an index. */
  private boolean cutsNumber(int index) {
    if (!text.isDigit(index) || !text.isDigit(index - 1)) {
      return false;
    }
    String plain = text.text();
    int gap = text.end(index);
    if (!NUMBER_GOES_ON
        .matcher(plain)
        .useTransparentBounds(true)
        .region(gap, plain.length())
        .lookingAt()) {
      return false;
    }
    Matcher row =
        IN_A_ROW.matcher(plain).region(Math.max(0, gap - 12), Math.min(plain.length(), gap + 12));
    return plain.charAt(gap) != ',' || !row.find();
  }

  private static String first(Pattern pattern, String gap) {
    Matcher matcher = pattern.matcher(gap);
    return matcher.find() ? matcher.group() : "";
  }
}
