package dev.assay.internal.evidence.texts;

import dev.assay.internal.support.Search;
import java.text.Normalizer;
import java.util.stream.IntStream;

/**
 * A text with one character for each that means the same: ASCII digits, one minus sign, one width,
 * composed accents, and nothing invisible. Every reader works on this, and so knows no script.
 */
public final class PlainText {
  /** Stands for every space that holds the groups of a number together. */
  public static final char BINDING_SPACE = '\u00A0';

  /** Full-width, it is punctuation as often as it is part of a number. */
  public static final char WIDE_COMMA = '，';

  private final String text;

  /** An offset in the plain text for each character of the original that is gone before it. */
  private final int[] removed;

  public PlainText(String original) {
    StringBuilder out = new StringBuilder(original.length());
    IntStream.Builder gone = IntStream.builder();
    for (int i = 0; i < original.length(); ) {
      int c = original.codePointAt(i);
      int length = out.length();
      if (c < 0x80) {
        out.append((char) c);
      } else if (c == WIDE_COMMA) {
        out.append(isWideDigit(original, i - 1) && isWideDigit(original, i + 1) ? ',' : WIDE_COMMA);
      } else {
        append(out, narrow(c));
      }
      int read = Character.charCount(c);
      for (int kept = out.length() - length; kept < read; kept++) {
        gone.add(out.length());
      }
      i += read;
    }
    this.text = original.contentEquals(out) ? original : out.toString();
    this.removed = gone.build().toArray();
  }

  /** The plain form alone, for a short text whose offsets do not matter. */
  public static String of(String original) {
    return new PlainText(original).text;
  }

  public String text() {
    return text;
  }

  /** Where an offset of the plain text lies in the original. */
  public int originalOffset(int offset) {
    return offset + Search.first(removed.length, i -> removed[i] > offset);
  }

  private static boolean isWideDigit(String text, int index) {
    return index >= 0
        && index < text.length()
        && text.charAt(index) >= '０'
        && text.charAt(index) <= '９';
  }

  private static int narrow(int c) {
    // The small, full-width and half-width forms.
    boolean isVariant = (c >= 0xFE50 && c <= 0xFE6B) || (c >= 0xFF01 && c <= 0xFFE6 && c != '￣');
    return isVariant
        ? Normalizer.normalize(Character.toString(c), Normalizer.Form.NFKC).codePointAt(0)
        : c;
  }

  private static void append(StringBuilder out, int c) {
    int type = Character.getType(c);
    boolean isJamo = c >= 0x1160 && c <= 0x11FF;
    if ((isJamo || Folding.isMark(c)) && composes(out, c)) {
      return;
    }
    if (type == Character.DECIMAL_DIGIT_NUMBER) {
      out.append(Character.digit(c, 10));
    } else if (type != Character.FORMAT && !Folding.isAccent(c)) {
      out.appendCodePoint(usual(c, type));
    }
  }

  private static boolean composes(StringBuilder out, int mark) {
    if (out.isEmpty()) {
      return false;
    }
    int last = out.length() - 1;
    String both =
        Normalizer.normalize(out.charAt(last) + Character.toString(mark), Normalizer.Form.NFC);
    if (both.length() == 1) {
      out.setCharAt(last, both.charAt(0));
    }
    return both.length() == 1;
  }

  private static int usual(int c, int type) {
    return switch (c) {
      case '\u00A0', '\u2007', '\u2009', '\u202F' -> BINDING_SPACE;
      case '−', '⁻', '₋', '˗', '➖', '⁒' -> '-';
      case '’', '‘', 'ʻ', 'ʼ', '´', '٬' -> '\'';
      case '،' -> ',';
      case '٪' -> '%';
      case '⁄' -> '/';
      case '♯' -> '#';
      case '〜' -> '~';
      default ->
          switch (type) {
            case Character.SPACE_SEPARATOR -> ' ';
            case Character.DASH_PUNCTUATION -> c == '—' ? c : '-';
            case Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> '\n';
            default -> c;
          };
    };
  }
}
