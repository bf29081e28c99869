package dev.assay.internal.evidence.dates;

import dev.assay.internal.evidence.dates.Calendars.CalendarYear;
import dev.assay.internal.evidence.dates.DateChain.WrittenDate;
import dev.assay.internal.evidence.dates.DateField.Link;
import dev.assay.internal.evidence.dates.DateWord.Closeness;
import dev.assay.internal.evidence.dates.DateWord.MonthName;
import dev.assay.internal.evidence.texts.Folding;
import dev.assay.internal.evidence.texts.Gaps;
import dev.assay.internal.evidence.texts.Letters;
import dev.assay.internal.evidence.texts.Readings;
import java.lang.Character.UnicodeScript;
import java.time.Month;
import java.time.MonthDay;
import java.time.YearMonth;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One reading of all the dates in a text, as days, as months of a year and as days of a month. */
public final class DateReader {
  /** How many words a reading knows. Each step reads more, and costs more to load. */
  public enum Depth {
    /** Of the languages in Latin letters, only English. */
    ENGLISH,
    EVERY_LANGUAGE,
    /** Also "the fourth of March". */
    NUMBER_WORDS
  }

  /** The key of the votes of all dates that have the year in full, whatever their separator. */
  private static final String ANY_SEPARATOR = "any";

  private final Letters letters;
  private final Calendars calendars;
  private final Readings<TemporalAccessor> readings = new Readings<>(date -> date);

  /** For each separator, the orders in which every date written with it can be read. */
  private final Map<String, Set<String>> commonOrders = new HashMap<>();

  private final List<WrittenDate> ambiguous = new ArrayList<>();

  private DateReader(Letters letters) {
    this.letters = letters;
    this.calendars = new Calendars(letters);
  }

  /** The values are each a {@code LocalDate}, a {@link YearMonth} or a {@link MonthDay}. */
  public static Readings<TemporalAccessor> read(Letters letters, Depth depth) {
    DateReader reader = new DateReader(letters);
    DateFields.scan(letters, depth, reader::readChain);
    reader.ambiguous.forEach(
        date -> reader.settled(date).forEach(order -> reader.add(date, order)));
    return reader.readings;
  }

  /** Whether documents speak of this year, so that it is more likely a year than a slip. */
  static boolean isUsualYear(int year) {
    return year >= 1600 && year < 2200;
  }

  private void readChain(List<DateField> chain) {
    boolean putsYearFirst = letters.has(UnicodeScript.HAN) || letters.has(UnicodeScript.HANGUL);
    List<WrittenDate> dates =
        new ArrayList<>(
            chain.size() < 3 ? List.of() : DateChain.datesIn(chain, letters.text(), putsYearFirst));
    chain.stream().filter(field -> field.digits() >= 6).forEach(field -> readCompact(field, dates));
    Set<DateField> used = new HashSet<>();
    for (WrittenDate date : dates) {
      used.addAll(date.fields());
      List<String> orders = date.orders().stream().filter(order -> exists(date, order)).toList();
      vote(date, orders);
      if (orders.size() > 1) {
        ambiguous.add(
            new WrittenDate(date.fields(), orders, date.start(), date.end(), date.weak()));
      } else {
        orders.forEach(order -> add(date, order));
      }
    }
    for (int i = 0; i + 1 < chain.size(); i++) {
      if (!used.contains(chain.get(i)) && !used.contains(chain.get(i + 1))) {
        readPair(chain, i);
      }
    }
  }

  /** "20260304", also with a time after it, and "04032026". */
  private void readCompact(DateField field, List<WrittenDate> dates) {
    int digits = field.value();
    if (field.digits() != 8 && field.digits() != 12 && field.digits() != 14) {
      return;
    }
    if (digits / 10_000 >= 1900 && digits / 10_000 < 2100) {
      dates.add(
          compact(
              field,
              List.of("ymd"),
              part(field, digits / 10_000, 4),
              part(field, digits / 100 % 100, 2),
              part(field, digits % 100, 2)));
    }
    if (field.digits() == 8 && digits % 10_000 >= 1900 && digits % 10_000 < 2100) {
      dates.add(
          compact(
              field,
              List.of("dmy", "mdy"),
              part(field, digits / 1_000_000, 2),
              part(field, digits / 10_000 % 100, 2),
              part(field, digits % 10_000, 4)));
    }
  }

  private static WrittenDate compact(DateField whole, List<String> orders, DateField... parts) {
    return new WrittenDate(List.of(parts), orders, whole.start(), whole.end(), false);
  }

  private static DateField part(DateField whole, int value, int digits) {
    return new DateField(
        whole.start(), whole.end(), value, digits, List.of(), null, "", Link.PUNCTUATION);
  }

  /** A date that starts with its year in full, or names its month, says nothing of the others. */
  private void vote(WrittenDate date, List<String> orders) {
    List<DateField> fields = date.fields();
    String separator = fields.get(1).separator();
    if (orders.isEmpty()
        || fields.get(0).digits() > 2
        || fields.get(0).era() != null
        || fields.stream().anyMatch(DateField::isName)
        || !Gaps.isOneOf(separator, "-/.")) {
      return;
    }
    for (String key :
        fields.get(2).isFullYear() ? List.of(separator, ANY_SEPARATOR) : List.of(separator)) {
      commonOrders.computeIfAbsent(key, unused -> new HashSet<>(orders)).retainAll(orders);
    }
  }

  private List<String> settled(WrittenDate date) {
    List<String> orders = date.orders();
    for (String key : List.of(date.fields().get(1).separator(), ANY_SEPARATOR)) {
      Set<String> common = commonOrders.get(key);
      // Dates that end in a full year do not speak against a short year in front, if they differ.
      List<String> left =
          orders.stream()
              .filter(
                  order ->
                      common == null
                          || common.contains(order)
                          || (key.equals(ANY_SEPARATOR) && order.equals("ymd")))
              .toList();
      if (common != null && common.isEmpty()) {
        return orders;
      }
      orders = left.isEmpty() ? orders : left;
    }
    return orders;
  }

  private boolean exists(WrittenDate date, String order) {
    DateField month = date.field('m', order);
    int day = date.field('d', order).value();
    return month.isName()
        || calendars.yearsOf(date.field('y', order), false).stream()
            .anyMatch(year -> year.day(month.value(), day).isPresent());
  }

  private void add(WrittenDate date, String order) {
    DateField yearField = date.field('y', order);
    for (MonthName month : monthsOf(date.field('m', order))) {
      // Among so many languages, "12 pin 25" is a date in one.
      boolean weak =
          date.weak()
              || (!yearField.isFullYear()
                  && date.field('m', order).isName()
                  && month.closeness() != Closeness.ENGLISH);
      for (CalendarYear year : calendars.yearsOf(yearField, month.isHijri())) {
        year.day(month.month(), date.field('d', order).value())
            .ifPresent(
                day ->
                    List.of(day, YearMonth.from(day), MonthDay.from(day))
                        .forEach(
                            value ->
                                readings.add(
                                    value, date.start(), date.end(), weak || year.weak())));
      }
    }
  }

  /** "March 2026", "03/2026", "4 March", and the "Jan" of "Jan - Mar 2026". */
  private void readPair(List<DateField> chain, int i) {
    DateField first = chain.get(i);
    DateField second = chain.get(i + 1);
    if (first.isName()
        && second.isName()
        && second.endsRange()
        && i + 2 < chain.size()
        && chain.get(i + 2).isFullYear()) {
      addMonthOfYear(first, chain.get(i + 2), first.start(), chain.get(i + 2).end());
    }
    if (!second.isJoined() || (first.isName() && second.isName())) {
      return;
    }
    String separator = second.separator();
    boolean hasName = first.isName() || second.isName();
    boolean hasUnit = !separator.isEmpty() && Folding.isUnspaced(separator.charAt(0));
    boolean hasFullYear = first.isFullYear() || second.isFullYear();
    boolean hasPoints =
        separator.equals(".") && (hasFullYear || letters.text().startsWith(".", second.end()));
    if (!hasName && !hasUnit && !hasPoints && !separator.equals("/") && !second.gap().equals("-")) {
      return;
    }
    boolean shortYear =
        !hasUnit
            && (first.isName()
                ? Gaps.hasAnyOf(second.gap(), "'/-") || !second.isDay()
                : separator.equals("/"));
    if (second.isFullYear() || shortYear) {
      addMonthOfYear(first, second, first.start(), second.end());
    }
    // The year of "Jan 2019 - Mar 2021" is January's.
    boolean isTaken =
        i > 0 && chain.get(i - 1).isName() && first.isJoined() && !first.gap().contains(",");
    if (!isTaken && (first.isFullYear() || (hasUnit && first.digits() == 3))) {
      addMonthOfYear(second, first, first.start(), second.end());
    }
    addDayOfMonth(first, second, first.start(), second.end());
    if (!hasUnit) {
      addDayOfMonth(second, first, first.start(), second.end());
    }
  }

  private void addMonthOfYear(DateField monthField, DateField yearField, int start, int end) {
    for (MonthName month : monthsOf(monthField)) {
      for (CalendarYear year :
          month.isHijri() ? List.<CalendarYear>of() : calendars.yearsOf(yearField, false)) {
        // Late in the month, since an era may begin within it.
        year.day(month.month(), 28)
            .ifPresent(day -> readings.add(YearMonth.from(day), start, end, year.weak()));
      }
    }
  }

  private void addDayOfMonth(DateField monthField, DateField day, int start, int end) {
    for (MonthName month : monthsOf(monthField)) {
      if (!month.isHijri() && day.isDay() && day.value() <= Month.of(month.month()).maxLength()) {
        readings.add(MonthDay.of(month.month(), day.value()), start, end, !monthField.isName());
      }
    }
  }

  private static List<MonthName> monthsOf(DateField field) {
    return field.isMonthNumber()
        ? List.of(new MonthName(field.value(), false, Closeness.EXACT, 0))
        : field.months();
  }
}
