package dev.assay.evidence;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.text.DateFormat;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DecimalStyle;
import java.time.format.FormatStyle;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Currency;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.TimeZone;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Random values, written in the own formats of every locale that this JDK has, are all found. */
class EveryLocaleTest {
  private static final List<Locale> LOCALES =
      Stream.of(Locale.getAvailableLocales())
          .sorted(Comparator.comparing(Locale::toString))
          .toList();

  private final Random random = new Random(Long.getLong("assay.seed", 13));
  private final List<String> misses = new ArrayList<>();

  @AfterEach
  void nothingWasMissed() {
    assertThat(LOCALES).hasSizeGreaterThan(500);
    assertThat(String.join("\n", misses)).isEmpty();
  }

  private final Set<String> formats = new HashSet<>();

  /** Many locales share a format, which is then tried once. */
  private boolean isNew(NumberFormat format) {
    return formats.add(
        LongStream.iterate(-2, n -> n * 10)
            .limit(14)
            .mapToObj(n -> format.format(n + 0.25))
            .collect(joining()));
  }

  private boolean isNew(Function<LocalDate, String> format) {
    return formats.add(
        Stream.of(Month.values())
            .map(month -> format.apply(LocalDate.of(2026, month, 4)))
            .collect(joining()));
  }

  private void expect(Locale locale, String written, Class<?> type, String value) {
    if (!Held.in("Ref: " + written + "\n", type, value)) {
      misses.add(locale + ": " + value + " in " + written);
    }
  }

  @Test
  void numbersAmountsAndPercentages() {
    for (Locale locale : LOCALES) {
      for (NumberFormat format :
          List.of(
              NumberFormat.getInstance(locale),
              NumberFormat.getCurrencyInstance(locale),
              NumberFormat.getPercentInstance(locale))) {
        if (!isNew(format)) {
          continue;
        }
        int decimals =
            format.equals(NumberFormat.getPercentInstance(locale))
                ? 2
                : Math.min(3, format.getMaximumFractionDigits());
        long digits = 1 + random.nextLong((long) Math.pow(10, 1 + random.nextInt(10)));
        BigDecimal number = BigDecimal.valueOf(random.nextBoolean() ? digits : -digits, decimals);
        expect(locale, format.format(number), BigDecimal.class, number.toPlainString());
      }
    }
  }

  @Test
  void compactNumbers() {
    for (Locale locale : LOCALES) {
      for (NumberFormat.Style style : NumberFormat.Style.values()) {
        NumberFormat format = NumberFormat.getCompactNumberInstance(locale, style);
        format.setMaximumFractionDigits(1);
        long number = random.nextInt(10, 100) * (long) Math.pow(10, random.nextInt(2, 11));
        String written = format.format(number);
        // Some of the JDK's patterns drop digits, as Bengali's do from a hundred billion on. And
        // the
        // Javanese "M" for a billion is read as the English one.
        Number read = format.parse(written, new ParsePosition(0));
        boolean isFaithful = read != null && read.longValue() == number;
        if (isNew(format)
            && isFaithful
            && !(locale.getLanguage().equals("bn") && number >= 100_000_000_000L)
            && !(locale.getLanguage().equals("jv") && written.endsWith("M"))) {
          expect(locale, written, BigDecimal.class, Long.toString(number));
        }
      }
    }
  }

  @Test
  void currencies() {
    for (Locale locale : LOCALES) {
      NumberFormat format = NumberFormat.getCurrencyInstance(locale);
      Currency currency = format.getCurrency();
      // The escudo of Cape Verde has no sign, but a decimal mark of its own.
      if (!List.of("XXX", "CVE").contains(currency.getCurrencyCode())
          && formats.add(currency + format.format(1))) {
        expect(
            locale,
            format.format(random.nextInt(100_000)),
            Currency.class,
            currency.getCurrencyCode());
      }
    }
  }

  @Test
  void dates() {
    for (Locale locale : LOCALES) {
      for (FormatStyle style : FormatStyle.values()) {
        LocalDate day = randomDay(locale);
        DateTimeFormatter format =
            DateTimeFormatter.ofLocalizedDate(style)
                .withLocale(locale)
                .withDecimalStyle(DecimalStyle.of(locale));
        if (isNew(format::format)) {
          expect(locale, format.format(day), LocalDate.class, day.toString());
        }
      }
    }
  }

  /** The older formats use a locale's own calendar: the Buddhist one, or the Japanese. */
  @Test
  @SuppressWarnings("JavaUtilDate")
  void datesInTheCalendarOfTheLocale() {
    for (Locale locale : LOCALES) {
      for (int style : List.of(DateFormat.LONG, DateFormat.MEDIUM)) {
        LocalDate day = randomDay(locale);
        DateFormat format = DateFormat.getDateInstance(style, locale);
        format.setTimeZone(TimeZone.getTimeZone("UTC"));
        Function<LocalDate, String> written =
            date -> format.format(date.atStartOfDay().toInstant(ZoneOffset.UTC).toEpochMilli());
        if (isNew(written)) {
          expect(locale, written.apply(day), LocalDate.class, day.toString());
        }
      }
    }
  }

  /** A name that English has for another month is read as English: Teso's "Mar" is May. */
  private LocalDate randomDay(Locale locale) {
    LocalDate day = LocalDate.of(1950, 1, 1).plusDays(random.nextInt(36_500));
    String name = day.getMonth().getDisplayName(TextStyle.SHORT, locale).replace(".", "");
    boolean isOtherInEnglish =
        Stream.of(Month.values())
            .anyMatch(
                month ->
                    month != day.getMonth()
                        && month
                            .getDisplayName(TextStyle.SHORT, Locale.ENGLISH)
                            .equalsIgnoreCase(name));
    return isOtherInEnglish ? randomDay(locale) : day;
  }
}
