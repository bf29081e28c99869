package dev.assay.internal.document.pdf.order;

import java.lang.Character.UnicodeScript;
import java.text.Bidi;

/** What differs between writing systems. */
final class Scripts {
  private static final char FIRST_RIGHT_TO_LEFT = '\u0590';
  private static final char FIRST_UNSPACED = '\u2E80';
  private static final String MIRRORED = "()[]{}<>«»";

  private Scripts() {}

  static boolean isRightToLeft(Glyph glyph) {
    if (glyph.text().charAt(0) < FIRST_RIGHT_TO_LEFT) {
      return false;
    }
    byte direction = Character.getDirectionality(glyph.text().codePointAt(0));
    return direction == Character.DIRECTIONALITY_RIGHT_TO_LEFT
        || direction == Character.DIRECTIONALITY_RIGHT_TO_LEFT_ARABIC;
  }

  /** Whether it is Chinese or Japanese, which have no spaces between words. */
  static boolean isUnspaced(Glyph glyph) {
    int first = glyph.text().codePointAt(0);
    if (first < FIRST_UNSPACED) {
      return false;
    }
    UnicodeScript script = UnicodeScript.of(first);
    return script == UnicodeScript.HAN
        || script == UnicodeScript.HIRAGANA
        || script == UnicodeScript.KATAKANA
        || (script == UnicodeScript.COMMON && first != '\uFFFD');
  }

  /**
   * Puts the glyphs of a line, given from left to right, in the order in which they are read.
   * Numbers and Latin words keep the order in which they are printed.
   */
  static void putInReadingOrder(Glyph[] line, boolean mainlyRightToLeft) {
    StringBuilder classes = new StringBuilder(line.length);
    for (Glyph glyph : line) {
      // As Hebrew, since Arabic letters would turn the parts of a date around.
      classes.append(isRightToLeft(glyph) ? 'א' : standIn(glyph.text().charAt(0)));
    }
    Bidi bidi =
        new Bidi(
            classes.toString(),
            mainlyRightToLeft ? Bidi.DIRECTION_RIGHT_TO_LEFT : Bidi.DIRECTION_LEFT_TO_RIGHT);
    byte[] levels = new byte[line.length];
    for (int i = 0; i < line.length; i++) {
      levels[i] = (byte) bidi.getLevelAt(i);
      int bracket = line[i].text().length() == 1 ? MIRRORED.indexOf(line[i].text()) : -1;
      if (bracket >= 0 && levels[i] % 2 == 1) {
        line[i] = line[i].with(String.valueOf(MIRRORED.charAt(bracket ^ 1)), line[i].width());
      }
    }
    Bidi.reorderVisually(levels, 0, line, 0, line.length);
  }

  private static char standIn(char first) {
    return Character.isDigit(first) ? '0' : Character.isSurrogate(first) ? 'a' : first;
  }
}
