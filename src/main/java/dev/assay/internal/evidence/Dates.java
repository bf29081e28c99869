package dev.assay.internal.evidence;

import dev.assay.Span;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.time.format.TextStyle;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the dates in a text, in each way that people write them. */
final class Dates {
  /** A two-digit year is read as lying from 1970 to 2069. */
  private static final int FIRST_YEAR = 1970;

  private static final Map<String, Integer> MONTHS =
      monthNames("en", "de", "fr", "es", "it", "pt", "nl");

  private static final String START = "(?<![0-9])";
  private static final String END = "(?![0-9])";
  private static final String DAY = "([0-9]{1,2})(?:st|nd|rd|th|er|º)?";
  private static final String YEAR = "'?([0-9]{4}|[0-9]{2}(?!:[0-9]))";
  private static final String NAME = "(?<!\\p{L})(\\p{L}{3,10}+)";
  private static final String GAP = "(?:[\\s\\h.,/-]|\\b(?:day|of|the|de|del)\\b){0,12}+";

  /** A way to write a date, and the orders in which its three groups may be read. */
  private record Layout(Pattern pattern, List<String> orders) {
    Layout(String regex, String... orders) {
      this(Pattern.compile(regex, Pattern.CASE_INSENSITIVE), List.of(orders));
    }
  }

  private static final List<Layout> LAYOUTS =
      List.of(
          new Layout(
              START + "([0-9]{4}) ?[-/.年년] ?([0-9]{1,2}) ?[-/.月월] ?([0-9]{1,2})" + END, "ymd"),
          new Layout(
              START + "([0-9]{1,2}) ?[-/.] ?([0-9]{1,2}) ?[-/.] ?([0-9]{4})" + END, "dmy", "mdy"),
          new Layout(
              "(?<![0-9]|[0-9][-/.])([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{2})" + END,
              "dmy",
              "mdy",
              "ymd"),
          new Layout(START + "((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})" + END, "ymd"),
          new Layout(START + "([0-9]{2})([0-9]{2})((?:19|20)[0-9]{2})" + END, "dmy", "mdy"),
          new Layout(START + DAY + GAP + "(\\p{L}{3,10}+)" + GAP + YEAR + END, "dmy"),
          new Layout(NAME + GAP + DAY + END + GAP + YEAR + END, "mdy"),
          new Layout(START + "([0-9]{4})" + GAP + NAME + GAP + DAY + END, "ymd"));

  private Dates() {}

  private static Map<String, Integer> monthNames(String... languages) {
    Map<String, Integer> names = new HashMap<>(Map.of("sept", 9));
    for (String language : languages) {
      for (Month month : Month.values()) {
        for (TextStyle style : List.of(TextStyle.FULL, TextStyle.SHORT)) {
          names.putIfAbsent(
              month
                  .getDisplayName(style, Locale.forLanguageTag(language))
                  .replace(".", "")
                  .toLowerCase(Locale.ROOT),
              month.getValue());
        }
      }
    }
    return names;
  }

  /** Every reading, in the order of the text. {@code 04/03/2026} is both 4 March and 3 April. */
  static List<Mention<LocalDate>> in(Source source) {
    Set<Mention<LocalDate>> mentions = new LinkedHashSet<>();
    for (Layout layout : LAYOUTS) {
      Matcher written = layout.pattern().matcher(source.text());
      // A match that is no date, such as "12 items 25", may overlap one that is.
      for (int from = 0; written.find(from); from = written.start() + 1) {
        Span place = source.span(written.start(), written.end());
        layout
            .orders()
            .forEach(
                order ->
                    read(written, order)
                        .ifPresent(date -> mentions.add(new Mention<>(date, place))));
      }
    }
    return mentions.stream()
        .sorted(Comparator.comparingInt(mention -> mention.place().start()))
        .toList();
  }

  private static Optional<LocalDate> read(MatchResult written, String order) {
    String yearText = written.group(order.indexOf('y') + 1);
    String monthText = written.group(order.indexOf('m') + 1);
    int day = Integer.parseInt(written.group(order.indexOf('d') + 1));
    int month =
        Character.isDigit(monthText.charAt(0))
            ? Integer.parseInt(monthText)
            : MONTHS.getOrDefault(monthText.toLowerCase(Locale.ROOT), 0);
    int year =
        yearText.length() == 4
            ? Integer.parseInt(yearText)
            : FIRST_YEAR + Math.floorMod(Integer.parseInt(yearText) - FIRST_YEAR, 100);
    boolean exists =
        yearText.length() > 1
            && month >= 1
            && month <= 12
            && YearMonth.of(year, month).isValidDay(day);
    return exists ? Optional.of(LocalDate.of(year, month, day)) : Optional.empty();
  }
}
