package dev.assay.internal.evidence;

import dev.assay.DateOrder;
import dev.assay.internal.evidence.dates.DateReader;
import dev.assay.internal.evidence.dates.DateReader.Depth;
import dev.assay.internal.evidence.numbers.NumberReader;
import dev.assay.internal.evidence.numbers.NumberWords;
import dev.assay.internal.evidence.texts.Letters;
import dev.assay.internal.evidence.texts.Matches;
import dev.assay.internal.evidence.texts.Readings;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.TemporalAccessor;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a date or an amount that was copied from a text may mean. It may have words around it. */
public final class Spellings {
  /** The key under which a model gives the copy of a value. */
  public static final String KEY = "asWritten";

  /** The choice by which a model leaves a field empty. */
  public static final String NOT_STATED = "not stated";

  private static final Pattern FIGURE = Pattern.compile("\\p{Nd}{1,2}");

  private Spellings() {}

  /**
   * The days that a copy may be. Of several, the stated order chooses first, then the other dates
   * of the source, and then the model's order. Nothing chooses between two dates in one copy.
   */
  public static List<LocalDate> days(
      String copy, @Nullable DateOrder stated, Source source, @Nullable DateOrder models) {
    Letters letters = Letters.of(copy);
    for (Depth depth : Depth.values()) {
      if (depth == Depth.NUMBER_WORDS && !NumberWords.HAS_ICU) {
        break;
      }
      Readings<TemporalAccessor> readings = DateReader.read(letters, depth);
      List<LocalDate> days =
          readings.values().stream()
              .filter(LocalDate.class::isInstance)
              .map(LocalDate.class::cast)
              .toList();
      days = prefer(days, day -> readings.of(day).hasFirm());
      List<String> stretches =
          days.stream().flatMap(day -> stretches(readings.of(day), letters)).distinct().toList();
      if (days.size() > 1 && stretches.size() == 1) {
        String date = stretches.get(0);
        days = inOrder(days, date, stated);
        days = prefer(days, day -> spells(source.dates(depth).of(day), source, date));
        return inOrder(days, date, models);
      }
      if (!days.isEmpty()) {
        return days;
      }
    }
    return List.of();
  }

  /** Each way in which the source spells a whole date, in its order. */
  public static List<String> ofDays(Source source) {
    Readings<TemporalAccessor> dates = source.dates(Depth.EVERY_LANGUAGE);
    return Candidates.days(source)
        .flatMap(day -> stretches(dates.of(day), source.letters()))
        .map(date -> date.replaceAll("[\\s\\h]+", " "))
        .distinct()
        .toList();
  }

  /** Day first and month first agree that the year is last, which settles 25/03/18. */
  private static List<LocalDate> inOrder(
      List<LocalDate> days, String date, @Nullable DateOrder order) {
    if (order == null) {
      return days;
    }
    List<LocalDate> left = prefer(days, day -> isIn(order, date, day));
    return order == DateOrder.YEAR_FIRST
        ? left
        : prefer(
            left,
            day -> isIn(DateOrder.DAY_FIRST, date, day) || isIn(DateOrder.MONTH_FIRST, date, day));
  }

  /** The order in which a day is spelt; the usual one if that fits too. */
  public static DateOrder orderOf(String date, LocalDate day, @Nullable DateOrder usual) {
    if (date.matches("\\p{Nd}{4}\\P{Nd}.*")) {
      return DateOrder.YEAR_FIRST;
    }
    return Stream.concat(Stream.ofNullable(usual), Stream.of(DateOrder.values()))
        .filter(order -> isIn(order, date, day))
        .findFirst()
        .orElse(date.matches("\\p{L}.*") ? DateOrder.MONTH_FIRST : DateOrder.DAY_FIRST);
  }

  private static boolean isIn(DateOrder order, String date, LocalDate day) {
    List<Integer> figures =
        FIGURE.matcher(date).results().map(figure -> Integer.valueOf(figure.group())).toList();
    int month = day.getMonthValue();
    return figures.size() >= 3
        && switch (order) {
          case DAY_FIRST -> figures.subList(0, 2).equals(List.of(day.getDayOfMonth(), month));
          case MONTH_FIRST -> figures.subList(0, 2).equals(List.of(month, day.getDayOfMonth()));
          case YEAR_FIRST -> figures.subList(1, 3).equals(List.of(month, day.getDayOfMonth()));
        };
  }

  /** The numbers that a copy of one amount may be, of those that the source holds. */
  public static List<BigDecimal> amounts(String copy, Source source) {
    Letters letters = Letters.of(copy);
    Readings<BigDecimal> readings = NumberReader.read(letters, NumberReader.Depth.USUAL);
    List<BigDecimal> all = prefer(readings.values(), number -> readings.of(number).hasFirm());
    boolean isOne =
        all.stream().flatMap(each -> stretches(readings.of(each), letters)).distinct().count() == 1;
    return all.stream().filter(number -> isOne && source.numbers().of(number).hasFirm()).toList();
  }

  /** "5 stars" for "five stars", which is how a Java name has to put it. */
  public static String withLeadingFigure(String words) {
    String start = words.split("[^A-Za-z ]", 2)[0];
    Readings<BigDecimal> numbers = NumberReader.read(Letters.of(start), NumberReader.Depth.USUAL);
    return numbers.values().stream()
        .filter(number -> numbers.of(number).start(0) == 0)
        .max(Comparator.comparingInt(number -> numbers.of(number).end(0)))
        .map(number -> number.toPlainString() + words.substring(numbers.of(number).end(0)))
        .orElse(words);
  }

  private static boolean spells(Matches places, Source source, String date) {
    return stretches(places, source.letters()).anyMatch(date::equals);
  }

  private static Stream<String> stretches(Matches places, Letters letters) {
    return IntStream.range(0, places.size())
        .mapToObj(i -> letters.text().substring(places.start(i), places.end(i)));
  }

  /** Those that pass, or all if none does. */
  private static <V> List<V> prefer(List<V> values, Predicate<V> test) {
    List<V> passing = values.size() < 2 ? values : values.stream().filter(test).toList();
    return passing.isEmpty() ? values : passing;
  }
}
