package dev.assay.internal.evidence.numbers;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import com.ibm.icu.text.RuleBasedNumberFormat;
import com.ibm.icu.util.ULocale;
import dev.assay.internal.evidence.numbers.NumberWord.Role;
import dev.assay.internal.evidence.texts.Letters;
import dev.assay.internal.evidence.texts.Lexicon;
import dev.assay.internal.evidence.texts.PerScript;
import dev.assay.internal.evidence.texts.PlainText;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Learns a language's number words by having ICU4J spell numbers in it. ICU can parse them too, but
 * only in one language at a time, and far too slowly to try at every word. This is the one class
 * that needs the library.
 */
final class IcuNumerals {
  /** ICU does not list the regions that have words of their own, and trying all is slow. */
  private static final List<Locale> REGIONAL =
      Stream.of("fr-BE", "fr-CH", "pt-PT", "en-IN").map(Locale::forLanguageTag).toList();

  private static final int LAST_ORDINAL = 31;
  private static final int FIRST_YEAR = 1900;
  private static final int LAST_YEAR = 2099;

  private final Lexicon<NumberWord> words;
  private final RuleBasedNumberFormat format;
  private final String language;
  private final Set<List<Object>> added = new HashSet<>();

  /** A count agrees with what it counts, so it may be in the form of another rule set. */
  private final Map<Long, Set<String>> formsOfCount = new HashMap<>();

  private IcuNumerals(Lexicon<NumberWord> words, RuleBasedNumberFormat format, String language) {
    this.words = words;
    this.format = format;
    this.language = language;
  }

  static Lexicon<NumberWord> wordsOf(List<Locale> locales) {
    Lexicon<NumberWord> words = new Lexicon<>();
    Set<String> seen = new HashSet<>();
    Stream.concat(
            PerScript.languagesOf(locales).stream(), REGIONAL.stream().filter(locales::contains))
        .forEach(
            locale -> {
              RuleBasedNumberFormat format =
                  new RuleBasedNumberFormat(locale, RuleBasedNumberFormat.SPELLOUT);
              // A language without rules gets those of the default locale.
              ULocale actual = format.getLocale(ULocale.ACTUAL_LOCALE);
              if (!actual.getLanguage().isEmpty()
                  && (actual.getLanguage().equals(locale.getLanguage())
                      || !actual.getLanguage().equals(ULocale.getDefault().getLanguage()))
                  && seen.add(actual.getName())) {
                new IcuNumerals(words, format, actual.getLanguage()).learn();
              }
            });
    return words;
  }

  /** How sure ICU is, from 0 to 100, that a text is in each of the languages that it can tell. */
  static Map<String, Integer> languagesOf(String sample) {
    Map<String, Integer> confidence = new HashMap<>();
    CharsetDetector detector =
        new CharsetDetector().setText(sample.getBytes(StandardCharsets.ISO_8859_1));
    for (CharsetMatch match : detector.detectAll()) {
      if (match.getName().matches("ISO-8859-[129]|windows-125[024]")) {
        confidence.merge(match.getLanguage(), match.getConfidence(), Math::max);
      }
    }
    return confidence;
  }

  private void learn() {
    List<String> cardinals =
        Stream.of(format.getRuleSetNames())
            .filter(rules -> !rules.matches(".*(ordinal|year|days).*"))
            .toList();
    for (String rules : format.getRuleSetNames()) {
      if (rules.contains("ordinal")) {
        addEach(rules, Role.FINAL, 1, LAST_ORDINAL, 1);
      } else if (rules.endsWith("year")) {
        addEach(rules, Role.FINAL, FIRST_YEAR, LAST_YEAR, 1);
      } else if (cardinals.contains(rules)) {
        addEach(rules, Role.CARDINAL, 0, 99, 1);
        addEach(rules, Role.CARDINAL, 100, 900, 100);
        addEach(rules, Role.CARDINAL, 1_000, 9_000, 1_000);
      }
    }
    for (String rules : cardinals) {
      learnMultipliers(rules);
      learnJoints(rules);
    }
  }

  private void addEach(String rules, Role role, long first, long last, long step) {
    for (long n = first; n <= last; n += step) {
      String spelling = format.format(n, rules);
      add(spelling, role, n);
      if (role == Role.CARDINAL && n <= 5) {
        formsOfCount.computeIfAbsent(n, unused -> new HashSet<>()).add(PlainText.of(spelling));
      }
    }
  }

  /** "thousand" is what is left of "two thousand" without "two". */
  private void learnMultipliers(String rules) {
    for (long power = 100; power <= 1_000_000_000_000L; power *= 10) {
      for (long count : List.of(1L, 2L, 3L, 5L)) {
        String whole = spell(count * power, rules);
        Optional<String> rest =
            formsOfCount.getOrDefault(count, Set.of()).stream()
                .filter(form -> whole.startsWith(form) && whole.length() > form.length())
                .map(form -> whole.substring(form.length()).strip())
                .min((a, b) -> a.length() - b.length());
        String word = count == 1 ? rest.orElse(whole) : rest.orElse("");
        if (!word.contains(" ")) {
          add(word, count == 1 ? Role.MULTIPLIER : Role.PLURAL, power);
        }
      }
    }
  }

  /** "and" is what "one hundred and one" has besides its two numbers. */
  private void learnJoints(String rules) {
    for (long large : List.of(100L, 1_000L)) {
      String head = spell(large, rules);
      for (long small :
          List.of(1L, 2L, 8L, 10L, 11L, 12L, 13L, 14L, 15L, 16L, 17L, 18L, 19L, 80L)) {
        String whole = spell(large + small, rules);
        String tail = spell(small, rules);
        if (whole.startsWith(head)) {
          String rest = whole.substring(head.length());
          if (rest.endsWith(tail) && !Character.isIdeographic(rest.charAt(0))) {
            add(rest.substring(0, rest.length() - tail.length()), Role.CONNECTOR, 0);
          } else {
            add(rest, Role.CONTINUATION, small);
            learnIdeographicJoint(rest, tail, small);
          }
        }
      }
    }
    String two = spell(2, rules);
    String five = spell(5, rules);
    String negative = spell(-2, rules);
    if (negative.endsWith(two)) {
      add(negative.substring(0, negative.length() - two.length()), Role.MINUS, 0);
    }
    String decimal = PlainText.of(format.format(2.5, rules));
    if (decimal.startsWith(two)
        && decimal.endsWith(five)
        && decimal.length() > two.length() + five.length()) {
      add(decimal.substring(two.length(), decimal.length() - five.length()), Role.POINT, 0);
    }
  }

  /** The "零" of "一百零一" joins, but the "一" of "一百一十" is part of the ten. */
  private void learnIdeographicJoint(String rest, String tail, long small) {
    if (small == 2 && rest.endsWith(tail)) {
      add(rest.substring(0, rest.length() - tail.length()), Role.CONNECTOR, 0);
    }
  }

  private String spell(long number, String rules) {
    return PlainText.of(format.format(number, rules));
  }

  private void add(String spelling, Role role, long value) {
    if (added.add(List.of(spelling, role, value))
        && spelling.chars().noneMatch(Character::isDigit)) {
      Letters letters = Letters.of(spelling.strip());
      words.add(letters, NumberWord.of(language, role, value, letters.text()));
    }
  }
}
