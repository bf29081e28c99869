package dev.assay.internal.engine;

import java.lang.Character.UnicodeScript;
import java.util.EnumSet;
import java.util.Set;

/**
 * Tells from a server's count of tokens that it cut an input to fit, which some do without a word.
 * No tokenizer averages two words to a token.
 */
final class DroppedInput {
  /** Below this, a count may be a placeholder, or what was left to read after a cached prefix. */
  private static final int SMALLEST_CONTEXT = 1_000;

  /** In these, a word is about two characters, and no space need follow it. */
  private static final Set<UnicodeScript> SHORT_WORDS =
      EnumSet.of(
          UnicodeScript.HAN,
          UnicodeScript.HIRAGANA,
          UnicodeScript.KATAKANA,
          UnicodeScript.HANGUL,
          UnicodeScript.YI);

  /** These leave out spaces too, and spell a word with about five. */
  private static final Set<UnicodeScript> UNSPACED =
      EnumSet.of(
          UnicodeScript.THAI,
          UnicodeScript.LAO,
          UnicodeScript.KHMER,
          UnicodeScript.MYANMAR,
          UnicodeScript.TIBETAN);

  private DroppedInput() {}

  static boolean isShownBy(long tokensRead, String text) {
    return tokensRead >= SMALLEST_CONTEXT
        && tokensRead < text.length() / 4
        && tokensRead < words(text) / 2;
  }

  /** A low count. Punctuation parts words as a space does, so a table without spaces has them. */
  private static long words(String text) {
    long tenths = 0;
    boolean inWord = false;
    boolean afterSpace = true;
    for (int at = 0; at < text.length(); ) {
      int c = text.codePointAt(at);
      at += Character.charCount(c);
      UnicodeScript script = c < 0x80 ? UnicodeScript.LATIN : UnicodeScript.of(c);
      boolean space = Character.isWhitespace(c);
      boolean letter = Character.isLetterOrDigit(c) || (inWord && isMark(c));
      if (SHORT_WORDS.contains(script)) {
        tenths += 5;
      } else if (UNSPACED.contains(script)) {
        tenths += 2;
      } else if (!space && (afterSpace || (letter && !inWord))) {
        tenths += 10;
      }
      inWord = letter || (afterSpace && !space);
      afterSpace = space;
    }
    return tenths / 10;
  }

  private static boolean isMark(int c) {
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
  }
}
