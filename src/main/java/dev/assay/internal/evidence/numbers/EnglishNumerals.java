package dev.assay.internal.evidence.numbers;

import dev.assay.internal.evidence.numbers.NumberWord.Role;
import dev.assay.internal.evidence.texts.Lexicon;
import java.text.NumberFormat;
import java.util.Locale;

/**
 * The English number words, which need no library: Unicode's names of characters, such as "CIRCLED
 * NUMBER TWELVE", are in the JDK.
 */
final class EnglishNumerals {
  static final String LANGUAGE = "en";
  static final Lexicon<NumberWord> WORDS = new Lexicon<>();

  private static final int CIRCLED_ONE = 0x2460;
  private static final int AEGEAN_TEN = 0x10110;

  static {
    add(nameOf('0'), Role.CARDINAL, 0);
    for (int n = 1; n < 20; n++) {
      add(nameOf(CIRCLED_ONE + n - 1), Role.CARDINAL, n);
    }
    for (int n = 20; n < 100; n++) {
      String unit = n % 10 == 0 ? "" : "-" + nameOf('0' + n % 10);
      add(nameOf(AEGEAN_TEN + n / 10 - 1) + unit, Role.CARDINAL, n);
    }
    add(nameOf(AEGEAN_TEN + 9), Role.MULTIPLIER, 100);
    NumberFormat compact =
        NumberFormat.getCompactNumberInstance(Locale.US, NumberFormat.Style.LONG);
    for (long n = 1_000; n <= 1_000_000_000_000L; n *= 1_000) {
      add(lastWord(compact.format(n)), Role.MULTIPLIER, n);
    }
    add("and", Role.CONNECTOR, 0);
    add("point", Role.POINT, 0);
  }

  private EnglishNumerals() {}

  private static void add(String spelling, Role role, long value) {
    WORDS.add(spelling, NumberWord.of(LANGUAGE, role, value, spelling));
  }

  private static String nameOf(int character) {
    return lastWord(Character.getName(character));
  }

  private static String lastWord(String phrase) {
    return phrase.substring(phrase.lastIndexOf(' ') + 1);
  }
}
