package dev.assay.internal.evidence.texts;

import java.lang.Character.UnicodeScript;
import java.text.Normalizer;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What is left of a letter when case and accents do not count. */
public final class Folding {
  private static final Set<UnicodeScript> UNSPACED =
      EnumSet.of(
          UnicodeScript.HAN,
          UnicodeScript.HIRAGANA,
          UnicodeScript.KATAKANA,
          UnicodeScript.HANGUL,
          UnicodeScript.THAI,
          UnicodeScript.LAO,
          UnicodeScript.KHMER,
          UnicodeScript.MYANMAR,
          UnicodeScript.TIBETAN);

  /** Unicode does not take ł, ø or œ apart, but their names do. */
  private static final Pattern LATIN_NAME =
      Pattern.compile("LATIN CAPITAL (?:LETTER|LIGATURE) ([A-Z]{1,2})(?: WITH .*)?");

  private static final Pattern UMLAUT = Pattern.compile("(?i)([aou])\u0308");
  private static final Map<Integer, String> FOLDED = new ConcurrentHashMap<>();

  private Folding() {}

  /** Whether this is a letter of a script in which a word may end after any letter. */
  public static boolean isUnspaced(int c) {
    return c >= 0xE00 && (c == 'ー' || UNSPACED.contains(UnicodeScript.of(c)));
  }

  static boolean isMark(int c) {
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
  }

  /** A mark that writers may leave out. The vowel signs of Indic scripts and Thai are not such. */
  static boolean isAccent(int c) {
    boolean isInOptionalBlock = c < 0x7C0 || (c >= 0xFE00 && c <= 0xFE2F) || c >= 0xE0100;
    return c == 'ـ' || (isInOptionalBlock && isMark(c));
  }

  static void append(StringBuilder out, int c) {
    if (c < 0x80) {
      out.append(Character.toUpperCase((char) c));
    } else if (isUnspaced(c)) {
      out.appendCodePoint(c);
    } else {
      out.append(FOLDED.computeIfAbsent(c, Folding::fold));
    }
  }

  private static String fold(int letter) {
    StringBuilder out = new StringBuilder();
    Normalizer.normalize(Character.toString(letter), Normalizer.Form.NFKD)
        .codePoints()
        .filter(c -> !isAccent(c) && (Character.isLetterOrDigit(c) || isMark(c)))
        .flatMap(
            c -> Character.toString(Character.toLowerCase(c)).toUpperCase(Locale.ROOT).codePoints())
        .forEach(c -> out.append(base(c)));
    return out.toString();
  }

  private static String base(int c) {
    if (c >= 0x80 && UnicodeScript.of(c) == UnicodeScript.LATIN) {
      Matcher name = LATIN_NAME.matcher(String.valueOf(Character.getName(c)));
      if (name.matches()) {
        return name.group(1);
      }
    }
    // Arabic and Persian keyboards give different characters for the same letters.
    return Character.toString(
        switch (c) {
          case 'ی', 'ى' -> 'ي';
          case 'ک' -> 'ك';
          case 'ة' -> 'ه';
          default -> c;
        });
  }

  /** The text as it is typed without umlauts: "Maerz" for "März". */
  public static String withUmlautsSpelledOut(String text) {
    return UMLAUT.matcher(Normalizer.normalize(text, Normalizer.Form.NFD)).replaceAll("$1e");
  }
}
