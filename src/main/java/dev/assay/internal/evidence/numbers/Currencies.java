package dev.assay.internal.evidence.numbers;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.assay.internal.evidence.texts.Folding;
import dev.assay.internal.evidence.texts.Gaps;
import dev.assay.internal.evidence.texts.Letters;
import dev.assay.internal.evidence.texts.Matches;
import dev.assay.internal.evidence.texts.PerScript;
import dev.assay.internal.evidence.texts.PlainText;
import dev.assay.internal.evidence.texts.SharedTable;
import dev.assay.internal.evidence.texts.Texts;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a currency by its code, and by the signs and names that the JDK has for it. */
public final class Currencies {
  private static final Set<String> CODES =
      Currency.getAvailableCurrencies().stream()
          .map(Currency::getCurrencyCode)
          .collect(toUnmodifiableSet());

  private static final Map<List<Object>, SharedTable<Set<String>>> SPELLINGS =
      new ConcurrentHashMap<>();

  private static final Pattern NUMBER_BEFORE = Pattern.compile("[0-9](?:[,.]-)?\\h?\\z");
  private static final Pattern NUMBER_AFTER = Pattern.compile("\\.?\\h?-?\\h?[0-9]");
  private static final Pattern CODE_AFTER =
      Pattern.compile(
          "\\.?(?:\\h?-?[0-9][0-9.,'\\h]{0,20}[kKM]?)?\\h?\\(?([A-Z]{3})\\b(?!\\h?[0-9\\p{Sc}])");
  private static final Pattern CODE_BEFORE =
      Pattern.compile("(?<![0-9]\\h?|\\p{L})([A-Z]{3})\\h\\z");

  /** A name may have so many letters more or fewer: "euros", "рублей". */
  private static final int LONGEST_ENDING = 3;

  /** Where a currency's spellings come from, the cheapest to load first. */
  private enum Spellings {
    ENGLISH_SIGN,
    SIGNS_AT_HOME,
    NAMES_AT_HOME,
    SIGNS_ABROAD,
    NAMES_ABROAD;

    Set<String> of(Currency currency) {
      Stream<Locale> locales =
          switch (this) {
            case ENGLISH_SIGN -> Stream.of(Locale.ENGLISH);
            case SIGNS_AT_HOME, NAMES_AT_HOME ->
                Homes.BY_CODE.getOrDefault(currency.getCurrencyCode(), List.of()).stream();
            case SIGNS_ABROAD, NAMES_ABROAD ->
                Stream.of(Locale.getAvailableLocales())
                    .filter(locale -> locale.getCountry().isEmpty());
          };
      return locales
          .map(
              this == NAMES_AT_HOME || this == NAMES_ABROAD
                  ? currency::getDisplayName
                  : currency::getSymbol)
          .distinct()
          .map(PlainText::of)
          .filter(spelling -> !spelling.isEmpty() && !isCode(spelling))
          .collect(toUnmodifiableSet());
    }
  }

  /** The locales of the countries that use each currency. */
  private static final class Homes {
    static final Map<String, List<Locale>> BY_CODE =
        Stream.of(Locale.getAvailableLocales())
            .filter(locale -> !codeOf(locale).isEmpty())
            .collect(groupingBy(Homes::codeOf));

    private static String codeOf(Locale locale) {
      try {
        Currency currency = Currency.getInstance(locale);
        return currency == null ? "" : currency.getCurrencyCode();
      } catch (IllegalArgumentException noCountry) {
        return "";
      }
    }
  }

  private static final SharedTable<Set<String>> USUAL_SIGNS =
      new SharedTable<>(() -> localSigns(PerScript.mostUsed()::contains));
  private static final SharedTable<Set<String>> ALL_SIGNS =
      new SharedTable<>(() -> localSigns(locale -> true));

  private final Letters letters;
  private final Texts texts;

  public Currencies(Letters letters, Texts texts) {
    this.letters = letters;
    this.texts = texts;
  }

  /** Whether this is an ISO 4217 code. */
  public static boolean isCode(String text) {
    return text.length() == 3 && CODES.contains(text);
  }

  /** Whether a word plainly stands for some currency, as "US$" and "EUR" do. */
  static boolean isCodeOrSymbol(String word) {
    return isCode(word) || word.chars().anyMatch(Currencies::isSymbol);
  }

  /** Whether a word is a country's own sign for its currency, as "kr." is. */
  static boolean isLocalSign(String word, Letters text, boolean ofAnyCountry) {
    String folded = Letters.of(word).folded();
    return !folded.isEmpty() && (ofAnyCountry ? ALL_SIGNS : USUAL_SIGNS).get(text).contains(folded);
  }

  private static Set<String> localSigns(Predicate<Locale> counts) {
    return Homes.BY_CODE.values().stream()
        .flatMap(List::stream)
        .filter(counts)
        .map(locale -> Letters.of(Currency.getInstance(locale).getSymbol(locale)).folded())
        .collect(toUnmodifiableSet());
  }

  /** Whether a code or a symbol ends at an offset, or a space before it. */
  static boolean endsAt(String text, int offset) {
    int end = isSpace(text, offset - 1) ? offset - 1 : offset;
    return (end > 0 && isSymbol(text.charAt(end - 1))) || isCodeAt(text, end - 3);
  }

  /** Whether a code or a symbol starts at an offset, or a space after it. */
  public static boolean startsAt(String text, int offset) {
    int start = isSpace(text, offset) ? offset + 1 : offset;
    return (start < text.length() && isSymbol(text.charAt(start))) || isCodeAt(text, start);
  }

  /** The stretches that stand for the currency with this code, in the first way that it has any. */
  public Matches find(String code) {
    if (!isCode(code)) {
      return new Matches();
    }
    Currency currency = Currency.getInstance(code);
    Matches found = findSign(code, true, code).and(findAfterNumber(code));
    for (Spellings source : Spellings.values()) {
      for (String spelling : spellingsOf(code, source)) {
        found =
            found.and(
                switch (source) {
                  case ENGLISH_SIGN, SIGNS_AT_HOME, SIGNS_ABROAD -> findSign(spelling, code);
                  case NAMES_AT_HOME -> findName(spelling).and(findWordsOf(spelling, currency));
                  case NAMES_ABROAD ->
                      findName(spelling)
                          .and(
                              spelling.equals(currency.getDisplayName(Locale.ENGLISH))
                                  ? findWordsOf(spelling, currency)
                                  : new Matches());
                });
      }
      if (!found.isEmpty()) {
        break;
      }
    }
    return found;
  }

  private Set<String> spellingsOf(String code, Spellings source) {
    return SPELLINGS
        .computeIfAbsent(
            List.of(code, source),
            key -> new SharedTable<>(() -> source.of(Currency.getInstance(code))))
        .get(letters);
  }

  /** A text may leave out the point of "kr.". */
  private Matches findSign(String sign, String code) {
    return findSign(
        sign.length() > 1 && sign.endsWith(".") ? sign.substring(0, sign.length() - 1) : sign,
        sign.chars().anyMatch(Currencies::isSymbol),
        code);
  }

  /** The "$" of "R$" is a piece of another sign. A sign of letters alone needs a number. */
  private Matches findSign(String sign, boolean standsAlone, String code) {
    Matches found = new Matches();
    String text = letters.text();
    for (int start = text.indexOf(sign); start >= 0; start = text.indexOf(sign, start + 1)) {
      int end = start + sign.length();
      boolean isWhole =
          !isSpacedLetter(text, end)
              && (end == text.length() || !isSymbol(text.charAt(end)) || isCode(sign))
              && (!isSpacedLetter(text, start - 1) || isScaled(text, start));
      if (isWhole && (standsAlone || isBesideNumber(start, end)) && !isAnothers(start, end, code)) {
        found.add(start, end, false);
      }
    }
    return found;
  }

  /** In "$40 CAD", the code says whose sign it is. In "$40 ALL IN", it has no such sign. */
  private boolean isAnothers(int start, int end, String code) {
    String text = letters.text();
    Matcher after = CODE_AFTER.matcher(text).region(end, text.length());
    Matcher before =
        CODE_BEFORE.matcher(text).useTransparentBounds(true).region(Math.max(0, start - 4), start);
    String named = after.lookingAt() ? after.group(1) : before.find() ? before.group(1) : code;
    return !named.equals(code)
        && isCode(named)
        && spellingsOf(named, Spellings.SIGNS_AT_HOME).stream()
            .anyMatch(sign -> sign.contains(text.substring(start, end)));
  }

  /** As in "45 k€". */
  private static boolean isScaled(String text, int start) {
    return "kKmM".indexOf(text.charAt(start - 1)) >= 0
        && !isSpacedLetter(text, start - 2)
        && isSymbol(text.charAt(start));
  }

  private Matches findName(String name) {
    Matches found = new Matches();
    String folded = Letters.of(name).folded();
    if (folded.length() > 1 && !isCode(name)) {
      for (int at : texts.wordsStarting(folded)) {
        int to = letters.wordEnd(at + folded.length() - 1);
        String ending = letters.folded().substring(at + folded.length(), to);
        if (ending.isEmpty() || ending.equals("S")) {
          found.add(letters.start(at), letters.end(to), false);
        }
      }
    }
    return found;
  }

  /** Beside a number, "dollars" and "円" are enough of "US Dollar" and "日本円". */
  private Matches findWordsOf(String name, Currency currency) {
    List<String> words = new ArrayList<>(List.of(name.split("[\\h-]+")));
    if (name.equals(currency.getDisplayName(Locale.ENGLISH))) {
      String unit = words.get(words.size() - 1);
      return findName(unit + "s").and(findAfterNumber(Letters.of(unit).folded()));
    }
    if (Character.isIdeographic(name.charAt(name.length() - 1))) {
      words.add(name.substring(name.length() - 1));
    }
    return words.stream()
        .map(word -> Letters.of(word).folded())
        .filter(
            word -> word.length() > 2 || (!word.isEmpty() && Folding.isUnspaced(word.charAt(0))))
        .map(this::findAfterNumber)
        .reduce(new Matches(), Matches::and);
  }

  /** The folded word after a number, with another ending or cut short by a point. */
  private Matches findAfterNumber(String word) {
    Matches found = new Matches();
    String start = word.substring(0, Math.min(word.length(), 3));
    String stem = word.length() > 4 ? word.substring(0, word.length() - 1) : word;
    int longest = word.length() <= 3 ? word.length() : stem.length() + LONGEST_ENDING;
    for (int at : texts.wordsStarting(start)) {
      int to =
          letters.wordEnd(at + (letters.folded().startsWith(stem, at) ? stem : start).length() - 1);
      String written = letters.folded().substring(at, to);
      boolean isForm =
          written.startsWith(stem)
              ? written.length() <= longest
              : word.startsWith(written) && letters.gapBefore(to).startsWith(".");
      boolean followsNumber =
          letters.isDigit(at - 1)
              || (at > 0 && Folding.isUnspaced(word.charAt(0)) && Scales.endsAt(letters, at));
      if (isForm && followsNumber && Gaps.isEmptyOrOneOf(letters.gapBefore(at), Gaps.SPACES)) {
        found.add(letters.start(at), letters.end(to), false);
      }
    }
    return found;
  }

  private boolean isBesideNumber(int start, int end) {
    String text = letters.text();
    return NUMBER_BEFORE.matcher(text).region(Math.max(0, start - 4), start).find()
        || NUMBER_AFTER.matcher(text).region(end, text.length()).lookingAt();
  }

  private static boolean isCodeAt(String text, int start) {
    return start >= 0
        && start + 3 <= text.length()
        && Character.isUpperCase(text.charAt(start))
        && isCode(text.substring(start, start + 3))
        && !isSpacedLetter(text, start - 1)
        && !isSpacedLetter(text, start + 3);
  }

  private static boolean isSymbol(int c) {
    return Character.getType(c) == Character.CURRENCY_SYMBOL;
  }

  private static boolean isSpace(String text, int offset) {
    return offset >= 0 && offset < text.length() && Character.isSpaceChar(text.charAt(offset));
  }

  private static boolean isSpacedLetter(String text, int offset) {
    return offset >= 0
        && offset < text.length()
        && Character.isLetter(text.charAt(offset))
        && !Folding.isUnspaced(text.charAt(offset));
  }
}
