package dev.assay.internal.evidence.numbers;

import dev.assay.internal.evidence.texts.Gaps;
import dev.assay.internal.evidence.texts.Letters;
import dev.assay.internal.evidence.texts.Lexicon;
import dev.assay.internal.evidence.texts.PerScript;
import dev.assay.internal.evidence.texts.PlainText;
import java.lang.Character.UnicodeScript;
import java.math.BigDecimal;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The words that scale a figure, such as "Mio.", "k" and "万", from the JDK's compact formats. */
final class Scales {
  /**
   * A scale in a text.
   *
   * @param certain whether it can be nothing else, so that the figure alone is no value
   */
  record Scale(int power, int start, int end, boolean certain) {}

  /** How a language writes a power of ten, with the space before it and any point after. */
  private record Affix(int power, String written, String language) {
    boolean isEnglish() {
      return language.equals("en");
    }
  }

  private record Table(Lexicon<Affix> suffixes, Lexicon<Affix> prefixes) {}

  private static final PerScript<Table> TABLES = new PerScript<>(Scales::tableOf);

  /** Nearly every text has a word after a figure, so that must not load every language. */
  private static final PerScript<Table> USUAL_TABLES =
      new PerScript<>(locales -> tableOf(usual(locales)));

  private static final Pattern COMPACT =
      Pattern.compile("([^0-9]*)([0-9]+(?:[.,٫][0-9])?)([^0-9]*)");

  /** Away from money, "5 m" and "2 t" are measures. */
  private static final Pattern UNIT = Pattern.compile(" [a-jl-z]");

  private static final int HIGHEST_POWER = 14;

  /** In tenths. With 2, 20 or 200, they give each plural form that some language has. */
  private static final int[] OTHER_COUNTS = {10, 15, 30, 50, 200};

  private static final int LONGEST_ABBREVIATION = 2;
  private static final int SHORTEST_SURE_WORD = 5;

  private Scales() {}

  private static List<Locale> usual(List<Locale> locales) {
    List<Locale> languages =
        locales.stream().filter(locale -> locale.getCountry().isEmpty()).toList();
    return locales.contains(Locale.ENGLISH)
        ? languages.stream().filter(PerScript.mostUsed()::contains).toList()
        : languages;
  }

  private static Table tableOf(List<Locale> locales) {
    Table table = new Table(new Lexicon<>(), new Lexicon<>());
    Set<String> withData = new HashSet<>();
    Set<String> seen = new HashSet<>();
    for (Locale locale : locales) {
      boolean isRegional = !locale.getCountry().isEmpty();
      if (isRegional && !withData.contains(locale.getLanguage())) {
        continue;
      }
      for (NumberFormat.Style style : List.of(NumberFormat.Style.LONG, NumberFormat.Style.SHORT)) {
        NumberFormat format = NumberFormat.getCompactNumberInstance(locale, style);
        String sample = PlainText.of(format.format(200_000) + format.format(2_000_000_000L));
        if (sample.equals("200K2G")) {
          break;
        }
        withData.add(locale.getLanguage());
        if (seen.add(locale.getLanguage() + sample + format.format(2_000_000))) {
          add(table, format, locale.getLanguage());
        }
      }
    }
    if (locales.contains(Locale.ENGLISH)) {
      add(table, NumberFormat.getCompactNumberInstance(Locale.ROOT, NumberFormat.Style.SHORT), "");
      // Usual in English, but in the data of Java 17 it is only a million millions.
      table.suffixes().add("bn", new Affix(9, "bn", "en"));
    }
    return table;
  }

  private static void add(Table table, NumberFormat format, String language) {
    format.setMaximumFractionDigits(1);
    for (int power = 3; power <= HIGHEST_POWER; power++) {
      int shown = power;
      if (IntStream.of(20, 200, 2000)
          .anyMatch(tenths -> add(table, format, language, shown, tenths))) {
        for (int tenths : OTHER_COUNTS) {
          add(table, format, language, power, tenths);
        }
      }
    }
  }

  /** Adds the word of a power, if a count of it is shown with one, and says whether it is. */
  private static boolean add(
      Table table, NumberFormat format, String language, int power, int tenths) {
    Matcher parts =
        COMPACT.matcher(PlainText.of(format.format(tenths * (long) Math.pow(10, power - 1))));
    if (!parts.matches()
        || !parts
            .group(2)
            .replace(',', '.')
            .replace('٫', '.')
            .equals(BigDecimal.valueOf(tenths, 1).stripTrailingZeros().toPlainString())) {
      return false;
    }
    if (parts.group(1).isEmpty()) {
      table.suffixes().add(parts.group(3), new Affix(power, parts.group(3), language));
    } else if (parts.group(3).isEmpty()) {
      table.prefixes().add(parts.group(1), new Affix(power, parts.group(1), language));
    }
    return true;
  }

  /**
   * The readings of the scale that follows a figure, or that follows another scale.
   *
   * @param thorough whether to read the abbreviations that are as often units, such as "m"
   */
  static List<Scale> after(Letters letters, int start, int end, boolean thorough) {
    int from = letters.indexAt(end);
    if (from == letters.size()
        || letters.isDigit(from)
        || !(letters.start(from) == end || Gaps.isOneOf(letters.gapBefore(from), Gaps.SPACES))) {
      return List.of();
    }
    String word = letters.written(from, letters.wordEnd(from));
    boolean isMoney = isMoney(letters, start, from);
    boolean isAbbreviation = isAbbreviation(word);
    if (Currencies.isCode(word) || (isAbbreviation && !isMoney && !thorough)) {
      return List.of();
    }
    List<Lexicon.Hit<Affix>> hits =
        wholeWords((thorough ? TABLES : USUAL_TABLES).at(letters, from).suffixes(), letters, from);
    if (hits.isEmpty()) {
      return List.of();
    }
    int to = hits.get(0).to();
    List<Affix> affixes =
        hits.stream().filter(hit -> hit.to() == to).map(Lexicon.Hit::meaning).toList();
    boolean hasPoint =
        letters.gapBefore(to).startsWith(".")
            && affixes.stream().anyMatch(affix -> affix.written().endsWith("."));
    int scaleEnd = letters.end(to) + (hasPoint ? 1 : 0);
    // Alone, the thousand may be the "kilo" of "千克".
    boolean mayBeKilo = letters.scriptAt(from) == UnicodeScript.HAN && affixes.get(0).power() == 3;
    boolean certain =
        isAbbreviation
            ? isMoney
            : !mayBeKilo
                && isCertain(
                    letters,
                    start,
                    from,
                    to,
                    hasPoint || affixes.stream().map(Affix::language).distinct().count() > 1);
    return meant(affixes, letters.text(), start, end, letters.end(to)).stream()
        .map(Affix::power)
        .distinct()
        .map(power -> new Scale(power, start, scaleEnd, certain))
        .toList();
  }

  /** The readings of a scale that stands before its figure, as in Swahili. */
  static List<Scale> before(Letters letters, int start, int end) {
    int to = letters.indexAt(start);
    List<Scale> scales = new ArrayList<>();
    if (to > 0 && !letters.isDigit(to - 1) && letters.gapBefore(to).length() <= 2) {
      Lexicon<Affix> prefixes = TABLES.at(letters, letters.wordStart(to - 1)).prefixes();
      for (int from = Math.max(0, to - 20); from < to && scales.isEmpty(); from++) {
        for (Lexicon.Hit<Affix> hit :
            letters.isBoundary(from) ? prefixes.at(letters, from) : List.<Lexicon.Hit<Affix>>of()) {
          if (hit.to() == to) {
            scales.add(new Scale(hit.meaning().power(), letters.start(from), end, false));
          }
        }
      }
    }
    return scales;
  }

  /** Whether a scale of one letter, such as "万", stands before an index. */
  static boolean endsAt(Letters letters, int index) {
    return USUAL_TABLES.at(letters, index - 1).suffixes().at(letters, index - 1).stream()
        .anyMatch(hit -> hit.to() == index);
  }

  private static List<Lexicon.Hit<Affix>> wholeWords(
      Lexicon<Affix> lexicon, Letters letters, int from) {
    return lexicon.at(letters, from).stream().filter(hit -> letters.isBoundary(hit.to())).toList();
  }

  private static boolean isAbbreviation(String word) {
    return word.length() <= LONGEST_ABBREVIATION && word.chars().allMatch(c -> c < 0x530);
  }

  /** "$1.2M" and "45 k€", but not the metres of "2 m € 5.00". */
  private static boolean isMoney(Letters letters, int start, int from) {
    String after = letters.gapBefore(letters.wordEnd(from));
    return (!letters.hasGapBefore(from)
            && Currencies.endsAt(letters.text(), start)
            && !letters.isDigit(letters.wordEnd(from)))
        || (!after.isEmpty()
            && Character.getType(after.charAt(0)) == Character.CURRENCY_SYMBOL
            && Gaps.isOneOf(letters.written(from, from + 1), "kKM"));
  }

  /** Some language has "min" or "bin" for a thousand, and in Korean "제3조" is article 3. */
  private static boolean isCertain(
      Letters letters, int start, int from, int to, boolean isWellKnown) {
    UnicodeScript script = letters.scriptAt(from);
    if (script == UnicodeScript.HANGUL) {
      return start == 0 || !Character.isLetter(letters.text().charAt(start - 1));
    }
    return script == UnicodeScript.HAN
        || to - from >= SHORTEST_SURE_WORD
        || (to - from > LONGEST_ABBREVIATION && (isWellKnown || script != UnicodeScript.LATIN));
  }

  /**
   * "billion", "B" and "M" are other powers in other languages. They are taken as English unless
   * they are written in a way that English does not have.
   */
  private static List<Affix> meant(
      List<Affix> affixes, String text, int start, int end, int scaleEnd) {
    String written = text.substring(end, scaleEnd).replace(PlainText.BINDING_SPACE, ' ');
    boolean afterMoney = Currencies.endsAt(text, start);
    if (UNIT.matcher(written).matches()
        && text.charAt(end) == ' '
        && !afterMoney
        && !Currencies.startsAt(text, scaleEnd)) {
      return List.of();
    }
    List<Affix> english = affixes.stream().filter(Affix::isEnglish).toList();
    if (english.isEmpty()) {
      return affixes;
    }
    boolean looksEnglish =
        !Gaps.hasAnyOf(text, Math.max(start, end - 3), end, ",")
            && (afterMoney || english.stream().anyMatch(affix -> affix.written().equals(written)));
    Stream<Affix> foreign =
        affixes.stream()
            .filter(
                affix ->
                    !looksEnglish
                        && affix
                            .written()
                            .replace(PlainText.BINDING_SPACE, ' ')
                            .replace(".", "")
                            .equals(written));
    return Stream.concat(english.stream(), foreign).toList();
  }
}
