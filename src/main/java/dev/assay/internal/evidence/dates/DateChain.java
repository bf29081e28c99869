package dev.assay.internal.evidence.dates;

import dev.assay.internal.evidence.dates.DateField.Link;
import dev.assay.internal.evidence.texts.Folding;
import dev.assay.internal.evidence.texts.Gaps;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Finds the dates in fields that stand close together. The surest forms go first, and no field is
 * used twice, so the end of one date and the start of the next do not make a third.
 */
final class DateChain {
  /**
   * The fields of a date.
   *
   * @param orders such as "dmy": each way in which the three fields may be read
   */
  record WrittenDate(
      List<DateField> fields, List<String> orders, int start, int end, boolean weak) {
    DateField field(char which, String order) {
      return fields.get(order.indexOf(which));
    }
  }

  private final List<DateField> chain;
  private final String text;
  private final boolean putsYearFirst;
  private final BitSet used = new BitSet();
  private final List<WrittenDate> dates = new ArrayList<>();

  private DateChain(List<DateField> chain, String text, boolean putsYearFirst) {
    this.chain = chain;
    this.text = text;
    this.putsYearFirst = putsYearFirst;
  }

  /**
   * The dates of a chain.
   *
   * @param putsYearFirst whether the text is in a script whose writers do that even with points
   */
  static List<WrittenDate> datesIn(List<DateField> chain, String text, boolean putsYearFirst) {
    DateChain reader = new DateChain(chain, text, putsYearFirst);
    reader.take(reader::inFigures);
    reader.takeDaysSharingAYear();
    reader.take(reader::namedWithYearLast);
    reader.take(reader::withYearFirst);
    reader.take(reader::looseFigures);
    // Figures go first, as the "Date" of "Date: 02/03/17" starts a month in some language.
    reader.take(reader::figuresWithShortYear);
    reader.take(reader::namedWithShortYear);
    return reader.dates;
  }

  /** Takes each three unused fields that a form has an order for. */
  private void take(IntFunction<List<String>> form) {
    for (int i = 0; i + 2 < chain.size(); i++) {
      if (isFree(i, 3) && at(i + 1).isJoined() && at(i + 2).isJoined()) {
        int first = i;
        List<String> orders = form.apply(i).stream().filter(order -> fits(first, order)).toList();
        if (!orders.isEmpty()) {
          used.set(i, i + 3);
          boolean isLoose =
              !at(i).isName()
                  && !at(i + 1).isName()
                  && !at(i + 2).isName()
                  && isLoose(i + 1)
                  && isLoose(i + 2);
          dates.add(
              new WrittenDate(
                  List.copyOf(chain.subList(i, i + 3)),
                  orders,
                  at(i).start(),
                  endOf(i + 2),
                  isLoose));
          orders.forEach(order -> takeRange(first, order));
        }
      }
    }
  }

  private boolean fits(int first, String order) {
    DateField month = at(first + order.indexOf('m'));
    return at(first + order.indexOf('d')).isDay()
        && (month.isName() || month.isMonthNumber())
        && !at(first + order.indexOf('y')).isName();
  }

  /** "2026-03-04", "4.3.2026", "R8/3/4". */
  private List<String> inFigures(int i) {
    if (!isSeparated(i)) {
      return List.of();
    }
    if (at(i).isFullYear() || at(i).digits() == 3) {
      return at(i).digits() == 3 && (!putsYearFirst || goesOn(i)) ? List.of() : List.of("ymd");
    }
    return at(i + 2).isFullYear() ? List.of("dmy", "mdy") : List.of();
  }

  /** "4 March 2026", "March 4, 2026". */
  private List<String> namedWithYearLast(int i) {
    if (!at(i + 2).isFullYear() || at(i + 2).gap().contains(" - ")) {
      return List.of();
    }
    return at(i).isName() ? List.of("mdy") : at(i + 1).isName() ? List.of("dmy") : List.of();
  }

  /** "2026 Mar 4", "2026. gada 4. marts", "2026年3月4日". */
  private List<String> withYearFirst(int i) {
    if (at(i + 2).isName()) {
      return at(i).isFullYear() ? List.of("ydm") : List.of();
    }
    boolean hasUnits = isUnit(i + 1) && (isUnit(i + 2) || at(i + 1).isName());
    boolean hasWords =
        at(i + 1).isName() || at(i + 1).link() == Link.FILLERS || at(i + 2).link() == Link.FILLERS;
    return hasUnits || (at(i).isFullYear() && hasWords) ? List.of("ymd") : List.of();
  }

  /** "4 tháng 3 năm 2026", "04/03 2026", "04 03 2026". */
  private List<String> looseFigures(int i) {
    if (!at(i + 2).isFullYear() || at(i).isName() || at(i + 1).isName() || endsNumber(i)) {
      return List.of();
    }
    if (at(i + 1).link() == Link.FILLERS) {
      return List.of("dmy");
    }
    boolean isDecimal = Gaps.isOneOf(at(i + 1).gap(), ".,") && at(i + 2).gap().isBlank();
    return isDecimal || (at(i + 1).gap() + at(i + 2).gap()).contains("\n")
        ? List.of()
        : List.of("dmy", "mdy");
  }

  /** "04-MAR-26". */
  private List<String> namedWithShortYear(int i) {
    if (!at(i).isName() && !at(i + 1).isName()) {
      return List.of();
    }
    // The figure may be a time, an amount, or the day of the next date.
    boolean isYear =
        at(i + 2).digits() == 2
            && !text.substring(at(i + 2).end(), Math.min(text.length(), at(i + 2).end() + 2))
                .matches("[:.,][0-9]")
            && !(at(i).isName() && at(i + 2).gap().equals("-") && !at(i + 1).gap().equals("-"))
            && !at(i + 2).gap().contains(" - ");
    return !isYear ? List.of() : at(i).isName() ? List.of("mdy") : List.of("dmy");
  }

  /** "4/3/26". */
  private List<String> figuresWithShortYear(int i) {
    if (!isSeparated(i) || goesOn(i) || at(i + 1).gap().contains(" -")) {
      return List.of();
    }
    List<String> orders =
        new ArrayList<>(at(i + 2).digits() == 2 ? List.of("dmy", "mdy") : List.of());
    if (at(i).digits() == 2 && (putsYearFirst || !at(i + 1).gap().equals("."))) {
      orders.add("ymd");
    }
    return orders;
  }

  /** "March 3-5, 2026". */
  private void takeDaysSharingAYear() {
    for (int i = 0; i + 3 < chain.size(); i++) {
      if (isFree(i, 4)
          && at(i).isName()
          && isEarlierDay(i + 1, i + 2)
          && at(i + 1).isJoined()
          && at(i + 2).endsRange()
          && at(i + 3).isJoined()
          && at(i + 3).isFullYear()) {
        used.set(i, i + 4);
        addEnd("mdy", i, i + 1, i + 3, i, i + 3);
        addEnd("mdy", i, i + 2, i + 3, i, i + 3);
      }
    }
  }

  /** The other end of a range leaves out what it shares: "3-5 March 2026", "2026年3月4日～6日". */
  private void takeRange(int i, String order) {
    if (order.equals("ymd")) {
      if (isFree(i + 3, 2)
          && at(i + 3).endsRange()
          && at(i + 4).isDay()
          && at(i + 4).gap().equals(at(i + 2).gap())
          && !at(i + 3).gap().equals(at(i + 2).gap())
          && (at(i + 3).isName() || at(i + 3).isMonthNumber())) {
        addEnd(order, i, i + 3, i + 4, i, i + 4);
      } else if (isFree(i + 3, 1)
          && at(i + 3).endsRange()
          && isEarlierDay(i + 2, i + 3)
          && isUnit(i + 3)) {
        addEnd(order, i, i + 1, i + 3, i, i + 3);
      }
    } else if (order.equals("dmy")
        && isFree(i - 2, 2)
        && isShortName(i - 1)
        && isEarlierDay(i - 2, i)
        && at(i).gap().isBlank()) {
      // The "au" of "du 3 au 5 mars" is also a month in some language.
      dates.add(
          new WrittenDate(
              List.of(at(i - 2), at(i + 1), at(i + 2)),
              List.of(order),
              at(i - 2).start(),
              endOf(i + 2),
              true));
    } else if (order.endsWith("y") && at(i).endsRange() && !at(i).gap().equals(at(i + 1).gap())) {
      if (isFree(i - 2, 2)
          && at(i - 1).gap().equals(at(i + 1).gap())
          && at(i - 2).isName() == at(i).isName()
          && at(i - 1).isName() == at(i + 1).isName()) {
        addStartOfRange(order, i);
      } else if (order.equals("dmy")
          && isFree(i - 1, 1)
          && isEarlierDay(i - 1, i)
          && !endsNumber(i - 1)) {
        addEnd(order, i - 1, i + 1, i + 2, i - 1, i + 2);
      }
    }
  }

  /** "28 Dec - 3 Jan 2026" starts in the year before. */
  private void addStartOfRange(String order, int i) {
    int month = i + order.indexOf('m');
    DateField year = at(month - 2).month() > at(month).month() ? at(i + 2).lessOne() : at(i + 2);
    addEnd(order, List.of(at(i - 2), at(i - 1), year), i - 2, i + 2);
  }

  private void addEnd(String order, int one, int two, int three, int first, int last) {
    addEnd(order, List.of(at(one), at(two), at(three)), first, last);
  }

  private void addEnd(String order, List<DateField> fields, int first, int last) {
    DateField month = fields.get(order.indexOf('m'));
    if (fields.get(order.indexOf('d')).isDay() && (month.isName() || month.isMonthNumber())) {
      boolean isByWord =
          chain.subList(first + 1, last + 1).stream()
              .anyMatch(field -> field.link() == Link.SHORT_WORD);
      dates.add(new WrittenDate(fields, List.of(order), at(first).start(), endOf(last), isByWord));
    }
  }

  private boolean isShortName(int i) {
    return at(i).isName()
        && at(i).end() - at(i).start() <= 3
        && at(i).months().get(0).closeness() != DateWord.Closeness.ENGLISH;
  }

  private boolean isEarlierDay(int one, int other) {
    return at(one).isDay() && at(other).isDay() && at(one).value() < at(other).value();
  }

  /** Whether three figures have the same one of the usual separators between them. */
  private boolean isSeparated(int i) {
    return !at(i).isName()
        && !at(i + 1).isName()
        && !at(i + 2).isName()
        && at(i + 1).gap().length() <= 3
        && !at(i + 1).gap().contains("\n")
        && Gaps.isOneOf(at(i + 1).separator(), "-/.")
        && at(i + 1).separator().equals(at(i + 2).separator());
  }

  /** Whether three figures are a piece of a longer row of them, such as an IP address. */
  private boolean goesOn(int i) {
    String gap = at(i + 1).gap();
    return gap.length() == 1
        && ((isFree(i - 1, 1) && at(i).gap().equals(gap) && !at(i - 1).isName())
            || (isFree(i + 3, 1) && at(i + 3).gap().equals(gap) && !at(i + 3).isName()));
  }

  /** Whether the figure is the decimals of the one before. */
  private boolean endsNumber(int i) {
    return i > 0 && !at(i - 1).isName() && Gaps.isOneOf(at(i).gap(), ".,");
  }

  private boolean isLoose(int i) {
    return Gaps.isEmptyOrOneOf(at(i).separator(), ",") && at(i).link() == Link.PUNCTUATION;
  }

  /** Whether the gap before a field starts with a word like "年". */
  private boolean isUnit(int i) {
    String gap = at(i).separator();
    return !gap.isEmpty() && Folding.isUnspaced(gap.charAt(0));
  }

  /** Where a date ends: with its last field, or with a "日" that matches the "月" before. */
  private int endOf(int last) {
    int end = at(last).end();
    return isUnit(last)
            && end < text.length()
            && Folding.isUnspaced(text.charAt(end))
            && !at(last).isFullYear()
        ? end + 1
        : end;
  }

  private boolean isFree(int from, int count) {
    return from >= 0 && from + count <= chain.size() && used.get(from, from + count).isEmpty();
  }

  private DateField at(int index) {
    return chain.get(index);
  }
}
