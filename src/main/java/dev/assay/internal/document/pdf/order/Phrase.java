package dev.assay.internal.document.pdf.order;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Words that stand together on a line: a cell of a table, or a line of a column. On a page that is
 * read from the right, left and right are mirrored, so that one set of rules serves.
 *
 * @param string the number of the first string that drew it
 */
record Phrase(
    List<PrintedWord> words,
    String text,
    Content content,
    float left,
    float right,
    float baseline,
    float size,
    int string)
    implements Baselines.Item {
  /** Room for a currency or a unit beside a number. */
  private static final int LETTERS_OF_A_FIGURE = 3;

  /** Two decimals that end a number, which those of 04.03.26 do not. */
  private static final Pattern AMOUNT =
      Pattern.compile(
          "\\d(?:(?<!\\.\\d\\d)\\.|(?<!,\\d\\d),)\\d\\d(?![.,\\d])",
          Pattern.UNICODE_CHARACTER_CLASS);

  private static final int WORDS_OF_A_LABEL = 4;
  private static final int UNSPACED_CHARACTERS_OF_A_LABEL = 8;

  /** What a phrase holds. */
  enum Content {
    /** A number with decimals. */
    AMOUNT,
    /** Another number, a date, a code or a sign. */
    FIGURE,
    /** A few words, and no figure unless they end in a colon. */
    LABEL,
    TEXT
  }

  static Phrase of(Runs.Run run, Direction direction, boolean mirrored) {
    List<PrintedWord> words = WordBreaks.of(run.glyphs(), direction, mirrored);
    StringBuilder text = new StringBuilder();
    for (PrintedWord word : words) {
      text.append(word.joined() || text.isEmpty() ? "" : " ").append(word.text());
    }
    float right = run.glyphs().get(run.glyphs().size() - 1).right();
    return new Phrase(
        words,
        text.toString(),
        contentOf(text.toString(), words),
        mirrored ? -right : run.left(),
        mirrored ? -run.left() : right,
        run.baseline(),
        run.size(),
        run.glyphs().get(0).string());
  }

  private static Content contentOf(String text, List<PrintedWord> words) {
    int letters = 0;
    int digits = 0;
    int spaces = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      // A Chinese character says as much as a short word.
      letters += Character.isLetter(c) ? (Character.isIdeographic(c) ? 2 : 1) : 0;
      digits += Character.isDigit(c) ? 1 : 0;
      spaces += c == ' ' ? 1 : 0;
    }
    if (letters > 0 && endsInColon(text)) {
      return Content.LABEL;
    } else if (letters == 0
        || (digits > 0 && (letters <= LETTERS_OF_A_FIGURE || words.size() == 1))) {
      return letters <= LETTERS_OF_A_FIGURE && AMOUNT.matcher(text).find()
          ? Content.AMOUNT
          : Content.FIGURE;
    }
    return digits == 0
            && spaces < WORDS_OF_A_LABEL
            && words.size() <= UNSPACED_CHARACTERS_OF_A_LABEL
        ? Content.LABEL
        : Content.TEXT;
  }

  boolean isFigure() {
    return content == Content.AMOUNT || content == Content.FIGURE;
  }

  boolean endsInColon() {
    return endsInColon(text);
  }

  private static boolean endsInColon(String text) {
    return text.endsWith(":") || text.endsWith("：");
  }

  /** Whether it is such as "Serial number: 12". */
  boolean startsWithLabel() {
    int colon = Math.max(text.indexOf(": "), text.indexOf('：'));
    return colon > 0 && Character.isLetter(text.charAt(0));
  }

  boolean isHeading() {
    return content == Content.LABEL && !endsInColon();
  }

  boolean sharesBaseline(Phrase other) {
    return Math.abs(baseline - other.baseline) <= 0.2f * size;
  }

  /** Whether it is aligned with the other: on the left, on the right or in the middle. */
  boolean isStackedUnder(Phrase other) {
    float leftward = left - other.left;
    float rightward = right - other.right;
    return Math.abs(leftward) < size
        || Math.abs(rightward) < size
        || Math.abs(leftward + rightward) < size;
  }

  /** How wide a stretch the two share; below 0, how far apart they are. */
  float overlap(Phrase other) {
    return Math.min(right, other.right) - Math.max(left, other.left);
  }

  /** Whether the first word of the next line would have passed a margin on this one. */
  boolean hasNoRoomFor(Phrase next, float margin) {
    float letter = (next.right - next.left) / next.text.length();
    return right + letter * (next.words.get(0).text().length() + 1) > margin;
  }
}
