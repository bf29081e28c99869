package dev.assay.internal.evidence.numbers;

import dev.assay.internal.evidence.numbers.NumberWord.Role;
import dev.assay.internal.evidence.texts.Folding;
import dev.assay.internal.evidence.texts.Gaps;
import dev.assay.internal.evidence.texts.Lazy;
import dev.assay.internal.evidence.texts.Letters;
import dev.assay.internal.evidence.texts.Lexicon;
import dev.assay.internal.evidence.texts.Lexicon.Hit;
import dev.assay.internal.evidence.texts.PerScript;
import dev.assay.internal.support.OptionalLibrary;
import java.lang.Character.UnicodeScript;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads numbers that are written in words: in English, and with ICU4J in every language it has. */
public final class NumberWords {
  /** The optional library. */
  public static final OptionalLibrary ICU =
      new OptionalLibrary("com.ibm.icu:icu4j", "requires com.ibm.icu;");

  /** Whether it is there. */
  public static final boolean HAS_ICU = ICU.isPresent("com.ibm.icu.text.RuleBasedNumberFormat");

  /** The values of the words from one index up to another. Languages may differ on them. */
  public record Spelled(int from, int to, Set<BigDecimal> values) {}

  // Not a method reference, which would load the class that needs the library.
  @SuppressWarnings("UnnecessaryLambda")
  private static final PerScript<Lexicon<NumberWord>> TABLES =
      new PerScript<>(locales -> IcuNumerals.wordsOf(locales));

  private static final int SAMPLE = 4_000;

  /** From this length on, ICU tells a text's language well. */
  private static final int TELLING_LENGTH = 200;

  private static final int CLEAR_LEAD = 35;
  private static final int MOST_DECIMALS = 12;
  private static final int LONGEST_MINUS = 10;
  private static final Pattern GAP_AFTER_MINUS = Pattern.compile("\\h?\\p{Sc}?");

  private final Letters letters;
  private final boolean everyLanguage;
  private final Lazy<Map<String, Integer>> languages;

  /** A reader of English alone, or of every language that there are words for. */
  public NumberWords(Letters letters, boolean everyLanguage) {
    this.letters = letters;
    this.everyLanguage = everyLanguage && HAS_ICU;
    String text = letters.text();
    this.languages =
        new Lazy<>(
            () -> IcuNumerals.languagesOf(text.substring(0, Math.min(text.length(), SAMPLE))));
  }

  /** The longest number that starts at an index, which must start a word. */
  public Optional<Spelled> at(int from) {
    List<Hit<NumberWord>> hits = wordsAt(from);
    if (hits.isEmpty()) {
      return Optional.empty();
    }
    Longest longest = new Longest(from);
    for (Hit<NumberWord> hit : hits) {
      longest.negative = hit.meaning().role() == Role.MINUS;
      if (longest.negative) {
        next(hit).forEach(first -> longest.read(Sum.EMPTY, first));
      } else {
        longest.read(Sum.EMPTY, hit);
      }
    }
    return longest.values.isEmpty()
        ? Optional.empty()
        : Optional.of(new Spelled(from, longest.to, longest.values));
  }

  /**
   * The index of a word for minus that stands before an offset, or -1. Latin script is left out,
   * where the word mostly means "less" too: "au moins 5", "al menos 5".
   */
  static int minusBefore(Letters letters, int offset) {
    int to = letters.indexAt(offset);
    for (int from = to - 1; HAS_ICU && from >= Math.max(0, to - LONGEST_MINUS); from--) {
      if (letters.isDigit(from) || letters.scriptAt(from) == UnicodeScript.LATIN) {
        break;
      }
      if (letters.isBoundary(from)
          && TABLES.at(letters, from).at(letters, from).stream()
              .anyMatch(hit -> hit.to() == to && hit.meaning().role() == Role.MINUS)
          && GAP_AFTER_MINUS.matcher(letters.gapBefore(to)).matches()) {
        return from;
      }
    }
    return -1;
  }

  /** A word such as "lakh" or "千" that multiplies the figure before an index. */
  Optional<Scales.Scale> multiplierAt(int from, int start) {
    return wordsAt(from).stream()
        .filter(hit -> hit.meaning().multiplies() && letters.isBoundary(hit.to()))
        // "50 cents" is not French for 5,000.
        .filter(
            hit ->
                hit.meaning().value() > 100
                    || isEnglish(hit.meaning())
                    || Folding.isUnspaced(letters.folded().charAt(from)))
        .findFirst()
        .map(
            hit ->
                new Scales.Scale(
                    (int) Math.round(Math.log10((double) hit.meaning().value())),
                    start,
                    letters.end(hit.to()),
                    isSurelyMultiplier(from, hit)));
  }

  /** Not in "3 hundred-dollar bills", nor where the thousand may be the "kilo" of "千克". */
  private boolean isSurelyMultiplier(int from, Hit<NumberWord> hit) {
    return isEnglish(hit.meaning())
        ? !letters.gapBefore(hit.to()).equals("-")
        : hit.to() - from > 1 && letters.scriptAt(from) == UnicodeScript.HAN;
  }

  private List<Hit<NumberWord>> wordsAt(int from) {
    if (from >= letters.size() || letters.isDigit(from)) {
      return List.of();
    }
    Lexicon<NumberWord> words = everyLanguage ? TABLES.at(letters, from) : EnglishNumerals.WORDS;
    List<Hit<NumberWord>> hits = words.at(letters, from);
    return hits.isEmpty() ? hits : hits.stream().filter(hit -> hasItsAccents(from, hit)).toList();
  }

  /** "très" is not "tres". */
  private boolean hasItsAccents(int from, Hit<NumberWord> hit) {
    String spelling = hit.meaning().shortSpelling();
    String written = spelling.isEmpty() ? "" : letters.written(from, hit.to());
    return written.equalsIgnoreCase(spelling)
        || (written.length() > 3 && written.chars().allMatch(c -> c < 0x80));
  }

  /** The words of the same language that follow one. */
  private List<Hit<NumberWord>> next(Hit<NumberWord> word) {
    String gap = letters.gapBefore(word.to());
    boolean goesOn =
        Gaps.isEmptyOrOneOf(gap, Gaps.SPACES + "\n-")
            || gap.equals("\r\n")
            || (word.meaning().value() >= 1_000 && gap.equals(", "));
    return goesOn
        ? wordsAt(word.to()).stream()
            .filter(hit -> hit.meaning().language().equals(word.meaning().language()))
            .toList()
        : List.of();
  }

  private static boolean isEnglish(NumberWord word) {
    return word.language().equals(EnglishNumerals.LANGUAGE);
  }

  /** Tries every way to go on from one index, and keeps the values of those that get furthest. */
  private final class Longest {
    private final int from;
    private final Set<BigDecimal> values = new LinkedHashSet<>();
    private final Set<List<Object>> tried = new HashSet<>();
    private int to;
    private boolean negative;

    Longest(int from) {
      this.from = from;
    }

    void read(Sum before, Hit<NumberWord> hit) {
      Sum sum = added(before, hit.meaning()).orElse(null);
      if (sum == null
          || !tried.add(
              List.of(hit.to(), hit.meaning().language(), negative, sum.value(), sum.room()))) {
        return;
      }
      List<Hit<NumberWord>> following = next(hit);
      // The "three" of "two hundred and three hundred" belongs to what follows.
      boolean isCount =
          hit.meaning().value() < 100
              && !before.isEmpty()
              && following.stream()
                  .anyMatch(next -> next.meaning().multiplies() && letters.isBoundary(next.to()));
      if (!isCount && (negative || !before.isEmpty() || standsAlone(from, hit))) {
        offer(sum.value(), hit.to());
      }
      for (Hit<NumberWord> next :
          hit.meaning().role() == Role.FINAL ? List.<Hit<NumberWord>>of() : following) {
        switch (next.meaning().role()) {
          case CONNECTOR ->
              next(next).stream()
                  .filter(word -> !word.meaning().multiplies())
                  .forEach(word -> read(sum, word));
          case POINT -> readDecimals(sum.value(), next, 1);
          default -> {
            read(sum, next);
            readShortened(sum, hit.to(), next);
          }
        }
      }
    }

    private void readShortened(Sum before, int at, Hit<NumberWord> digit) {
      if (digit.to() - at == 1 && digit.meaning().language().equals("zh")) {
        added(before, digit.meaning())
            .flatMap(Sum::shortenedValue)
            .ifPresent(value -> offer(value, digit.to()));
      }
    }

    private void readDecimals(BigDecimal value, Hit<NumberWord> last, int place) {
      List<Hit<NumberWord>> following = next(last);
      for (Hit<NumberWord> next : following) {
        if (place > 1 && next.meaning().multiplies()) {
          offer(value.multiply(BigDecimal.valueOf(next.meaning().value())), next.to());
        }
      }
      following.stream()
          .filter(
              digit ->
                  digit.meaning().role() == Role.CARDINAL
                      && digit.meaning().value() < 10
                      && place <= MOST_DECIMALS)
          .findFirst()
          .ifPresent(
              digit -> {
                BigDecimal longer = value.add(BigDecimal.valueOf(digit.meaning().value(), place));
                offer(longer, digit.to());
                readDecimals(longer, digit, place + 1);
              });
    }

    private void offer(BigDecimal value, int end) {
      if (end >= to && letters.isBoundary(end)) {
        if (end > to) {
          values.clear();
        }
        to = end;
        values.add(negative ? value.negate() : value);
      }
    }
  }

  private static Optional<Sum> added(Sum sum, NumberWord word) {
    BigDecimal value = BigDecimal.valueOf(word.value());
    BigDecimal room =
        BigDecimal.valueOf(word.value() >= 1_000 ? 1_000 : word.value() >= 100 ? 100 : 0);
    return switch (word.role()) {
      case CARDINAL ->
          word.value() == 0 && !sum.isEmpty() ? Optional.empty() : sum.plus(value, room);
      case FINAL -> sum.plus(value, BigDecimal.ZERO);
      case CONTINUATION -> sum.isEmpty() ? Optional.empty() : sum.plus(value, room);
      case MULTIPLIER -> sum.times(value);
      case PLURAL -> sum.isEmpty() ? Optional.empty() : sum.times(value);
      case CONNECTOR, POINT, MINUS -> Optional.empty();
    };
  }

  /**
   * Whether one word alone is a number. A short one is often another word of another language:
   * "to", "on" and "due" are Danish, Turkish and Italian numbers.
   */
  private boolean standsAlone(int from, Hit<NumberWord> hit) {
    int to = hit.to();
    if (letters.scriptAt(from) == UnicodeScript.HANGUL) {
      return to - from > 2
          || ((from == 0 || letters.hasGapBefore(from))
              && (to - from > 1 || to == letters.size() || letters.hasGapBefore(to)));
    }
    String spelling = hit.meaning().shortSpelling();
    if (spelling.isEmpty() || isEnglish(hit.meaning()) || !letters.isBoundary(to)) {
      return true;
    }
    Map<String, Integer> confidence = languages.get();
    int own = confidence.getOrDefault(hit.meaning().language(), 0);
    int best = confidence.values().stream().max(Integer::compare).orElse(0);
    int english = confidence.getOrDefault(EnglishNumerals.LANGUAGE, 0);
    boolean isLong = letters.size() >= TELLING_LENGTH;
    if (own > 0 && own == best) {
      return spelling.length() > 3 || isLong || countsSomething(to);
    }
    boolean isAscii = spelling.chars().allMatch(c -> c < 0x80);
    boolean isRuledOut =
        (isLong && best - own >= CLEAR_LEAD)
            || (isAscii && english > 0 && (english >= CLEAR_LEAD || english == best));
    return !isRuledOut
        && (!isAscii || spelling.length() > 3 || (spelling.length() == 3 && countsSomething(to)));
  }

  private boolean countsSomething(int index) {
    return index < letters.size()
        && !letters.isDigit(index)
        && letters.gapBefore(index).equals(" ")
        && letters.wordEnd(index) - index > 2;
  }
}
