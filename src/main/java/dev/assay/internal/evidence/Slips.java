package dev.assay.internal.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.evidence.dates.DateReader.Depth;
import dev.assay.internal.evidence.numbers.Currencies;
import dev.assay.internal.evidence.texts.Gaps;
import dev.assay.internal.evidence.texts.Letters;
import dev.assay.internal.evidence.texts.Matches;
import dev.assay.internal.support.Search;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.MonthDay;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells a model's slip from a right value in a spelling that cannot be read, such as "a dozen" or a
 * Persian date. A choice among what was read would turn the second into a wrong success.
 *
 * <p>No list of such spellings can be whole, so the burden of proof is the other way round. A value
 * is a slip only if it is a miscopy of one in the text, or if the text has a readable value in the
 * field's own place. It is none if it may be another reading of what is there.
 *
 * <p>A model that is held to a schema which it does not see slips far more often than it reads such
 * a spelling, so less proof is asked of its amounts.
 */
final class Slips {
  /** The places of one value that are looked at, so that the work stays linear. */
  private static final int MOST_PLACES = 50;

  /** A text with this many spare amounts in figures is not one that spells its amounts out. */
  private static final int FEWEST_AMOUNTS = 3;

  /** In years. A text that has dates so far apart writes both in full. */
  private static final int LIFETIME = 120;

  private static final int LONGEST_SKIP = 40;
  private static final Pattern CELL_END = Pattern.compile("[\\v\\t|;]|\\h{2}");

  private final Leaf leaf;
  private final Source source;
  private final Letters text;
  private final List<JsonNode> siblings;
  private final FieldLabel label;
  private final boolean isHeldUnawares;

  private Slips(Leaf leaf, List<JsonNode> siblings, Source source, boolean isHeldUnawares) {
    this.leaf = leaf;
    this.source = source;
    this.text = source.letters();
    this.siblings = siblings;
    this.label = new FieldLabel(leaf, text);
    this.isHeldUnawares = isHeldUnawares;
  }

  /** Whether a value that the source does not hold is a slip, given the others of its object. */
  static boolean isSlip(Leaf leaf, List<JsonNode> siblings, Source source, boolean isHeldUnawares) {
    if (!leaf.choices().isEmpty()) {
      return !new Hints(source).at(leaf);
    }
    Slips slips = new Slips(leaf, siblings, source, isHeldUnawares);
    return switch (leaf.kind()) {
      case TEXT -> leaf.repeatsDescription() || slips.isSlipOfText();
      case NUMBER -> slips.isSlipOfNumber(leaf.value().decimalValue());
      case DATE, DATE_TIME ->
          Leaf.dateOf(leaf.value())
              .map(day -> !(day instanceof LocalDate date) || slips.isSlipOfDay(date))
              .orElse(true);
      case PARTIAL_DATE, CURRENCY -> false;
    };
  }

  /**
   * If every word is there, they are in a layout that was not followed, and a span is a piece.
   * Words that were left out of the middle of a line are no layout.
   */
  private boolean isSlipOfText() {
    Letters value = Letters.of(leaf.value().asText());
    int[] previous = {};
    for (int from = 0; from < value.size(); from = value.wordEnd(from)) {
      String word = value.folded().substring(from, value.wordEnd(from));
      int[] places =
          IntStream.of(source.texts().wordsStarting(word))
              .filter(at -> text.wordEnd(at) == at + word.length())
              .sorted()
              .toArray();
      if (places.length == 0 || skipsWords(previous, places)) {
        return true;
      }
      previous = places;
    }
    return false;
  }

  /** Whether the second word never follows the first directly, but does so within a cell. */
  private boolean skipsWords(int[] first, int[] second) {
    return IntStream.of(first).noneMatch(at -> Arrays.binarySearch(second, text.wordEnd(at)) >= 0)
        && IntStream.of(first).limit(MOST_PLACES).anyMatch(at -> isLaterInCell(at, second));
  }

  private boolean isLaterInCell(int word, int[] others) {
    int next = Search.first(others.length, i -> others[i] > word);
    return next < others.length
        && others[next] - word < LONGEST_SKIP
        && !CELL_END
            .matcher(text.text().substring(text.start(word), text.start(others[next])))
            .find();
  }

  private boolean isSlipOfNumber(BigDecimal rejected) {
    String digits = digitsOf(rejected);
    List<BigDecimal> numbers = source.numbers().values();
    List<BigDecimal> amounts =
        isHeldUnawares && !leaf.whole()
            ? numbers.stream().filter(number -> number.scale() == 2).toList()
            : List.of();
    if (amounts.stream().anyMatch(amount -> amount.movePointRight(2).compareTo(rejected) == 0)) {
      return true;
    }
    Predicate<BigDecimal> isFree =
        number ->
            siblings.stream()
                .noneMatch(
                    other -> other.isNumber() && other.decimalValue().compareTo(number) == 0);
    boolean hasAmountsInFigures =
        amounts.stream().filter(isFree).count() >= FEWEST_AMOUNTS && namesField();
    // With the same digits, it differs by a sign, a scale or a decimal mark. A count of 1 among
    // the amounts says nothing of 100.
    if (numbers.stream()
        .filter(number -> !hasAmountsInFigures || number.precision() > 1)
        .anyMatch(number -> digitsOf(number).equals(digits))) {
      return false;
    }
    if (hasAmountsInFigures) {
      return true;
    }
    return numbers.stream()
        .filter(isFree)
        // "5 and a half" and "12 euros 50" go on from what was read.
        .filter(number -> !digits.startsWith(digitsOf(number)))
        .anyMatch(
            number ->
                isMiscopy(rejected, number)
                    || isInOwnPlace(source.numbers().of(number), mayBeScaled(rejected, number)));
  }

  private boolean namesField() {
    return !label.name().isEmpty()
        && label.name().stream().allMatch(stem -> source.texts().wordsStarting(stem).length > 0);
  }

  /** Whether a word such as "dozen" or "quarters" could make the one of the other. */
  private static boolean mayBeScaled(BigDecimal rejected, BigDecimal number) {
    return rejected.stripTrailingZeros().scale() > 0
        || rejected.abs().compareTo(number.abs().add(number.abs())) >= 0;
  }

  private static String digitsOf(BigDecimal number) {
    return number.stripTrailingZeros().unscaledValue().abs().toString();
  }

  /** The same digits in another order, or all but one of three or more. */
  private static boolean isMiscopy(BigDecimal rejected, BigDecimal number) {
    char[] one = digitsOf(rejected).toCharArray();
    char[] other = digitsOf(number).toCharArray();
    if (one.length != other.length
        || rejected.stripTrailingZeros().scale() != number.stripTrailingZeros().scale()) {
      return false;
    }
    long differing = IntStream.range(0, one.length).filter(i -> one[i] != other[i]).count();
    Arrays.sort(one);
    Arrays.sort(other);
    return Arrays.equals(one, other) || (one.length >= 3 && differing == 1);
  }

  private boolean isSlipOfDay(LocalDate rejected) {
    List<LocalDate> days = Candidates.days(source).toList();
    // Held to the ISO form, a small model copies 25/03/2018 as 2503-03-25.
    if (days.stream().allMatch(day -> Math.abs(day.getYear() - rejected.getYear()) > LIFETIME)
        && source.numbers().of(BigDecimal.valueOf(rejected.getYear())).isEmpty()) {
      return true;
    }
    if (days.stream().anyMatch(day -> isOtherReading(rejected, day))) {
      return false;
    }
    return days.stream()
        .filter(
            day -> siblings.stream().noneMatch(other -> other.asText().startsWith(day.toString())))
        .anyMatch(
            day ->
                MonthDay.from(day).equals(MonthDay.from(rejected)) || isIntroduced(placesOf(day)));
  }

  /** The same figures in another order, or with a short year that may be of an unknown era. */
  private boolean isOtherReading(LocalDate rejected, LocalDate day) {
    boolean isSwapped =
        day.getDayOfMonth() == rejected.getMonthValue()
            && day.getMonthValue() == rejected.getDayOfMonth()
            && day.getYear() == rejected.getYear();
    Matches places = placesOf(day);
    return isSwapped
        || (MonthDay.from(day).equals(MonthDay.from(rejected))
            && !anyPlace(
                places,
                i ->
                    text.text()
                        .substring(places.start(i), places.end(i))
                        .contains(Integer.toString(day.getYear()))));
  }

  private Matches placesOf(LocalDate day) {
    return source.dates(Depth.EVERY_LANGUAGE).of(day);
  }

  private boolean isIntroduced(Matches places) {
    return anyPlace(places, i -> !places.isWeak(i) && label.introduces(places.start(i)));
  }

  /** Whether a number stands after the field's name, or beside a text of its object. */
  private boolean isInOwnPlace(Matches places, boolean mayBeScaled) {
    return anyPlace(
        places,
        i -> {
          int start = places.start(i);
          int end = places.end(i);
          boolean isIntroduced =
              label.introduces(start) || siblingTexts().anyMatch(other -> endsBefore(other, start));
          return !places.isWeak(i)
              && ((isIntroduced && (!mayBeScaled || endsThePhrase(end)))
                  || siblingTexts().anyMatch(other -> startsAfter(other, end)));
        });
  }

  private boolean endsThePhrase(int end) {
    int next = text.indexAt(end);
    return next == text.size()
        || !Gaps.isEmptyOrOneOf(text.gapBefore(next), Gaps.SPACES + "-")
        || text.isDigit(next)
        || Currencies.startsAt(text.text(), end);
  }

  private Stream<Matches> siblingTexts() {
    return siblings.stream()
        .filter(JsonNode::isTextual)
        .map(other -> source.matchesOf(other, Leaf.Kind.TEXT));
  }

  private boolean startsAfter(Matches other, int end) {
    int next = other.firstFrom(end);
    return next < other.size() && isAdjacent(end, other.start(next));
  }

  private boolean endsBefore(Matches other, int start) {
    int previous = other.firstFrom(start) - 1;
    return previous >= 0 && isAdjacent(other.end(previous), start);
  }

  private boolean isAdjacent(int end, int start) {
    return end <= start
        && start - end < 20
        && text.text()
            .substring(end, start)
            .chars()
            .allMatch(c -> (Gaps.SPACES + ":|×xX").indexOf(c) >= 0);
  }

  private static boolean anyPlace(Matches places, IntPredicate holds) {
    return IntStream.range(0, Math.min(places.size(), MOST_PLACES)).anyMatch(holds);
  }
}
