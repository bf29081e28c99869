package dev.assay.internal.evidence.dates;

import dev.assay.internal.evidence.dates.DateWord.Closeness;
import dev.assay.internal.evidence.dates.DateWord.EraName;
import dev.assay.internal.evidence.dates.DateWord.Filler;
import dev.assay.internal.evidence.dates.DateWord.MonthName;
import dev.assay.internal.evidence.texts.Folding;
import dev.assay.internal.evidence.texts.Letters;
import dev.assay.internal.evidence.texts.Lexicon;
import dev.assay.internal.evidence.texts.PerScript;
import java.text.DateFormatSymbols;
import java.text.SimpleDateFormat;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.chrono.ChronoLocalDate;
import java.time.chrono.HijrahDate;
import java.time.chrono.IsoChronology;
import java.time.chrono.JapaneseChronology;
import java.time.chrono.JapaneseDate;
import java.time.chrono.JapaneseEra;
import java.time.chrono.MinguoDate;
import java.time.chrono.ThaiBuddhistDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Collects the words of dates from the JDK's locale data. */
final class DateWords {
  private static final int ROMAN_ONE = 0x2160;
  private static final int LAST_CYRILLIC = 0x52F;

  /** Far cheaper to load than all that is written in Latin letters. */
  static final Lexicon<DateWord> ENGLISH = of(List.of(Locale.ENGLISH));

  static final PerScript<Lexicon<DateWord>> BY_SCRIPT = new PerScript<>(DateWords::of);

  private final Lexicon<DateWord> words = new Lexicon<>();
  private final Set<List<Object>> seen = new HashSet<>();
  private final Calendar calendar = new GregorianCalendar(Locale.ROOT);

  /** In a pattern: quoted text, or else what is no field. */
  private final Pattern literal = Pattern.compile("'[^']+'|[^'A-Za-z]+");

  private final Pattern noLetters = Pattern.compile("[^\\p{L}\\p{M}]+");
  private final Pattern vowel = Pattern.compile("[AEIOU]");

  private DateWords() {}

  private static Lexicon<DateWord> of(List<Locale> locales) {
    DateWords table = new DateWords();
    for (Locale locale : locales) {
      DateFormatSymbols symbols = DateFormatSymbols.getInstance(locale);
      boolean hasOwnNames =
          table.seen.add(
              List.of(
                  locale.getLanguage(),
                  List.of(symbols.getMonths()),
                  List.of(symbols.getShortMonths())));
      if (hasOwnNames) {
        table.addMonths(locale, symbols);
        table.addFillers(locale);
      }
      if (locale.getCountry().isEmpty()) {
        table.addOtherCalendars(locale);
      }
    }
    if (locales.contains(Locale.ENGLISH)) {
      for (int month = 1; month <= 12; month++) {
        table.addMonth(Character.toString(ROMAN_ONE + month - 1), month, Closeness.ABBREVIATED);
      }
    }
    return table.words;
  }

  private void addMonths(Locale locale, DateFormatSymbols symbols) {
    Closeness exact = locale.equals(Locale.ENGLISH) ? Closeness.ENGLISH : Closeness.EXACT;
    String[] full = symbols.getMonths();
    String[] brief = symbols.getShortMonths();
    for (int month = 1; month <= 12; month++) {
      addMonth(full[month - 1], month, exact);
      addMonth(brief[month - 1], month, exact);
      addAbbreviations(
          Letters.of(full[month - 1]).folded(), Letters.of(brief[month - 1]).folded(), month);
    }
    standalone(Calendar.SHORT_STANDALONE, locale)
        .forEach((name, index) -> addMonth(name, index + 1, exact));
    standalone(Calendar.LONG_STANDALONE, locale)
        .forEach(
            (name, index) -> {
              addMonth(name, index + 1, exact);
              addStem(Letters.of(name).folded(), Letters.of(full[index]).folded(), index + 1);
            });
  }

  private Map<String, Integer> standalone(int style, Locale locale) {
    Map<String, Integer> names = calendar.getDisplayNames(Calendar.MONTH, style, locale);
    return names == null ? Map.of() : names;
  }

  private void addMonth(String name, int month, Closeness closeness) {
    if (!seen.add(List.of(name, month, closeness))) {
      return;
    }
    if (name.codePoints().anyMatch(Character::isDigit)) {
      // Of "3月" and "thg 3", the figure is the month.
      addFiller(name);
    } else {
      words.add(name, new MonthName(month, false, closeness, 0));
      if (name.chars().anyMatch(c -> c >= 0x80 && c <= 0xFF)) {
        words.add(Folding.withUmlautsSpelledOut(name), new MonthName(month, false, closeness, 0));
      }
    }
  }

  /** "Sept", "Febr" and "Fév", and "Mrz" without its vowels. */
  private void addAbbreviations(String full, String brief, int month) {
    if (full.length() < 4
        || full.chars().anyMatch(c -> c > LAST_CYRILLIC || Character.isDigit(c))
        || !full.startsWith(brief)
        || brief.length() < 3) {
      return;
    }
    Set<String> forms = new HashSet<>(Set.of(full.substring(0, 3)));
    forms.add(full.substring(0, 4));
    String consonants = full.charAt(0) + vowel.matcher(full.substring(1)).replaceAll("");
    if (consonants.length() == 3) {
      forms.add(consonants);
    }
    forms.forEach(form -> addMonth(form, month, Closeness.ABBREVIATED));
  }

  /** Where the JDK has two cases of a name, the language has more: "март", "марта", "марте". */
  private void addStem(String one, String other, int month) {
    int shared = 0;
    while (shared < Math.min(one.length(), other.length())
        && one.charAt(shared) == other.charAt(shared)) {
      shared++;
    }
    if (!one.equals(other) && shared >= 2 && one.chars().noneMatch(Character::isDigit)) {
      int longestEnding = Math.max(one.length(), other.length()) - shared + (shared > 4 ? 2 : 0);
      words.add(
          one.substring(0, shared), new MonthName(month, false, Closeness.STEM, longestEnding));
    }
  }

  private void addFillers(Locale locale) {
    for (FormatStyle style : FormatStyle.values()) {
      String pattern =
          DateTimeFormatterBuilder.getLocalizedDateTimePattern(
              style, null, IsoChronology.INSTANCE, locale);
      if (seen.add(List.of(pattern))) {
        literal.matcher(pattern).results().forEach(text -> addFiller(text.group()));
      }
    }
    Stream.of(ChronoField.YEAR, ChronoField.DAY_OF_MONTH)
        .forEach(field -> addFiller(field.getDisplayName(locale)));
    if (locale.equals(Locale.ENGLISH)) {
      addFiller("day of the AD");
    }
  }

  private void addFiller(String text) {
    noLetters.splitAsStream(text).forEach(word -> words.add(word, new Filler()));
  }

  /** The eras and months of the JDK's other calendars, in the languages of those who use them. */
  private void addOtherCalendars(Locale locale) {
    switch (locale.getLanguage()) {
      case "en" -> {
        addJapaneseEras(locale, "GGGG");
        addJapaneseEras(locale, "GGGGG");
        addEra(ThaiBuddhistDate.of(2500, 1, 1), locale, "G");
        addHijri(locale);
      }
      case "ja" -> addJapaneseEras(locale, "GGGG");
      case "zh" -> addEra(MinguoDate.of(100, 1, 1), locale, "G");
      case "lo" -> addEra(LocalDate.EPOCH, locale, "G");
      case "th" -> {
        addEra(LocalDate.EPOCH, locale, "G");
        addEra(LocalDate.EPOCH, locale, "GGGG");
        addEra(ThaiBuddhistDate.of(2500, 1, 1), locale, "G");
        addEra(ThaiBuddhistDate.of(2500, 1, 1), locale, "GGGG");
      }
      case "ar", "fa", "ur" -> addHijri(locale);
      default -> {}
    }
  }

  private void addJapaneseEras(Locale locale, String pattern) {
    for (JapaneseEra era : JapaneseEra.values()) {
      String name = addEra(JapaneseDate.of(era, 7, 1, 1), locale, pattern);
      if (locale.getLanguage().equals("ja")) {
        words.add(name + firstYear(), new EraName(JapaneseChronology.INSTANCE, era, true));
      }
    }
  }

  private static String firstYear() {
    Calendar imperial =
        new Calendar.Builder()
            .setCalendarType("japanese")
            .setInstant(
                LocalDate.of(2019, 6, 1).atStartOfDay().toInstant(ZoneOffset.UTC).toEpochMilli())
            .build();
    SimpleDateFormat year =
        new SimpleDateFormat("yyyy", Locale.forLanguageTag("ja-JP-u-ca-japanese"));
    return year.format(imperial.getTime());
  }

  private void addHijri(Locale locale) {
    addEra(HijrahDate.of(1400, 1, 1), locale, "G");
    DateTimeFormatter name = DateTimeFormatter.ofPattern("MMMM", locale);
    for (int month = 1; month <= 12; month++) {
      String written = name.format(HijrahDate.of(1400, month, 1));
      // A locale without names of its own gives those of the Gregorian months.
      if (!written.equals(name.format(LocalDate.of(2000, month, 1)))) {
        words.add(written, new MonthName(month, true, Closeness.EXACT, 0));
      }
    }
  }

  private String addEra(ChronoLocalDate date, Locale locale, String pattern) {
    String name = DateTimeFormatter.ofPattern(pattern, locale).format(date);
    words.add(name, new EraName(date.getChronology(), date.getEra(), false));
    return name;
  }
}
