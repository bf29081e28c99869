package dev.assay.internal.evidence;

import static java.util.Objects.requireNonNullElse;

import dev.assay.Span;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the numbers in a text, in each way that people write them. */
final class Numbers {
  private static final int LONGEST = 40;

  /** Digits with any points, commas and apostrophes among them. */
  private static final Pattern RUN =
      Pattern.compile("(?:(?<![\\p{L}\\p{N}.,])\\.)?[0-9](?:[0-9]|[.,'’](?=[0-9]))*+");

  /** Thousands set off by spaces, which may as well be several numbers. */
  private static final Pattern SPACED =
      Pattern.compile(
          "(?<![0-9.,])[0-9]{1,3}(?:["
              + " \\u00A0\\u202F\\u2009][0-9]{3}){1,8}+(?:[.,][0-9]++)?+(?![0-9])");

  private static final Pattern WITH_DECIMAL_POINT = notation("[,'’]", "\\.");
  private static final Pattern WITH_DECIMAL_COMMA = notation("[.'’]", ",");
  private static final Pattern DIGITS = Pattern.compile("[0-9]+");

  /** In a row of comma-separated values, a comma between digits may as well end a cell. */
  private static final Pattern CELL = Pattern.compile("[^,]+");

  private static final Pattern CELL_BEFORE = Pattern.compile("(?:,-?|[-/][0-9]{1,2}[-/])\\z");
  private static final Pattern CELL_AFTER = Pattern.compile(",[^\\s\\h]");

  private static final String CURRENCY = "(?:\\p{Sc}|[A-Z]{2,3}) ?";
  private static final Pattern MINUS_BEFORE =
      Pattern.compile("(?:(?<![\\p{L}\\p{N}-])[-−–](?:" + CURRENCY + ")?|(?i:minus) )\\z");
  private static final Pattern PERHAPS_MINUS_BEFORE =
      Pattern.compile("(?:[-−–] |\\b[A-Z]{2,3}-|\\((?:" + CURRENCY + ")?)\\z");
  private static final Pattern PERHAPS_MINUS_AFTER = Pattern.compile("-(?![\\p{L}\\p{N}])| ?CR\\b");
  private static final Pattern SCALE =
      Pattern.compile("(?i) ?(?:(%|percent\\b)|(k|thousand)\\b|(m|million)\\b|(bn|billion)\\b)");
  private static final int[] SCALE_POWERS = {-2, 3, 6, 9};

  private static final List<String> UNITS =
      List.of(
          "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
              .split(" "));
  private static final List<String> TENS =
      List.of("twenty thirty forty fifty sixty seventy eighty ninety".split(" "));
  private static final Pattern IN_WORDS =
      Pattern.compile(
          "(?i)\\b(?:("
              + String.join("|", TENS)
              + ")(?:[ -]("
              + String.join("|", UNITS.subList(1, 10))
              + "))?|("
              + String.join("|", UNITS)
              + "))\\b");

  private final Source source;
  private final String text;
  private final List<Mention<BigDecimal>> mentions = new ArrayList<>();

  private Numbers(Source source) {
    this.source = source;
    this.text = source.text();
  }

  private static Pattern notation(String group, String point) {
    return Pattern.compile(
        "([0-9]*|[1-9][0-9]{0,2}(?:"
            + group
            + "[0-9]{2,3})*"
            + group
            + "[0-9]{3})(?:"
            + point
            + "([0-9]+))?");
  }

  /** Every reading, in the order of the text. {@code 1,234} is both 1234 and 1.234. */
  static List<Mention<BigDecimal>> in(Source source) {
    Numbers numbers = new Numbers(source);
    String text = source.text();
    RUN.matcher(text).results().forEach(numbers::read);
    SPACED.matcher(text).results().forEach(numbers::read);
    IN_WORDS.matcher(text).results().forEach(numbers::readWords);
    numbers.mentions.sort(Comparator.comparingInt(mention -> mention.place().start()));
    return numbers.mentions;
  }

  private void read(MatchResult run) {
    boolean isOneNumber = readNumber(run.start(), run.end());
    if (!isOneNumber || (run.group().contains(",") && isInRow(run))) {
      CELL.matcher(text).region(run.start(), run.end()).results().forEach(this::readCell);
    }
  }

  private boolean isInRow(MatchResult run) {
    return before(CELL_BEFORE, run.start()).find() || after(CELL_AFTER, run.end()).lookingAt();
  }

  private void readCell(MatchResult cell) {
    if (!readNumber(cell.start(), cell.end()) && cell.end() - cell.start() <= LONGEST) {
      // No one number, so a date such as 4.3.2026.
      DIGITS
          .matcher(text)
          .region(cell.start(), cell.end())
          .results()
          .forEach(
              part ->
                  mentions.add(
                      new Mention<>(
                          new BigDecimal(part.group()), source.span(part.start(), part.end()))));
    }
  }

  /** Adds each reading of the stretch as one number, and says whether it has any. */
  private boolean readNumber(int start, int end) {
    if (end - start > LONGEST) {
      return false;
    }
    String written = text.substring(start, end).replaceAll("\\h", "'");
    Set<BigDecimal> readings = new LinkedHashSet<>();
    for (Pattern notation : List.of(WITH_DECIMAL_POINT, WITH_DECIMAL_COMMA)) {
      Matcher number = notation.matcher(written);
      if (number.matches()) {
        readings.add(
            new BigDecimal(
                "0"
                    + number.group(1).replaceAll("\\D", "")
                    + "."
                    + requireNonNullElse(number.group(2), "")));
      }
    }
    readings.forEach(reading -> add(reading, start, end));
    return !readings.isEmpty();
  }

  private void readWords(MatchResult words) {
    String unit =
        words.group(1) == null ? words.group(3) : requireNonNullElse(words.group(2), "zero");
    int tens =
        words.group(1) == null
            ? 0
            : 20 + 10 * TENS.indexOf(words.group(1).toLowerCase(Locale.ROOT));
    add(
        BigDecimal.valueOf((long) tens + UNITS.indexOf(unit.toLowerCase(Locale.ROOT))),
        words.start(),
        words.end());
  }

  /** A plain minus leaves no positive reading, so a credit of -40 is no evidence for 40. */
  private void add(BigDecimal magnitude, int start, int end) {
    Matcher minus = before(MINUS_BEFORE, start);
    boolean negative = minus.find();
    BigDecimal value = negative ? magnitude.negate() : magnitude;
    Span place = source.span(negative ? minus.start() : start, end);
    mentions.add(new Mention<>(value, place));
    if (!negative
        && (before(PERHAPS_MINUS_BEFORE, start).find()
            || after(PERHAPS_MINUS_AFTER, end).lookingAt())) {
      mentions.add(new Mention<>(magnitude.negate(), place));
    }
    Matcher scale = after(SCALE, end);
    if (scale.lookingAt()) {
      int power =
          SCALE_POWERS[
              IntStream.range(0, SCALE_POWERS.length)
                  .filter(i -> scale.group(i + 1) != null)
                  .findFirst()
                  .orElseThrow()];
      mentions.add(
          new Mention<>(value.movePointRight(power), source.span(place.start(), scale.end())));
    }
  }

  private Matcher before(Pattern pattern, int position) {
    return pattern
        .matcher(text)
        .region(Math.max(0, position - 6), position)
        .useTransparentBounds(true);
  }

  private Matcher after(Pattern pattern, int position) {
    return pattern.matcher(text).region(position, text.length());
  }
}
