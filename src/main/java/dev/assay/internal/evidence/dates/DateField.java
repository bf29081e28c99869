package dev.assay.internal.evidence.dates;

import dev.assay.internal.evidence.dates.DateWord.EraName;
import dev.assay.internal.evidence.dates.DateWord.MonthName;
import dev.assay.internal.evidence.texts.Gaps;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A number or a month's name that may be part of a date.
 *
 * @param digits how many the number has, or 0 for a name
 * @param months what a name can mean; none for a number
 * @param era the era that is named just before it
 * @param gap the text since the field before
 */
record DateField(
    int start,
    int end,
    int value,
    int digits,
    List<MonthName> months,
    @Nullable EraName era,
    String gap,
    Link link) {
  /** What the gap to the field before consists of. */
  enum Link {
    PUNCTUATION,
    /** It also has words that dates have. */
    FILLERS,
    /** It has one other short word, which may be the "to" of a range. */
    SHORT_WORD,
    NONE
  }

  boolean isName() {
    return digits == 0;
  }

  /** The month that the name most likely means, or else the number. */
  int month() {
    return isName() ? months.get(0).month() : value;
  }

  DateField lessOne() {
    return new DateField(start, end, value - 1, digits, months, era, gap, link);
  }

  boolean isDay() {
    return !isName() && digits <= 2 && value >= 1 && value <= 31;
  }

  boolean isMonthNumber() {
    return isDay() && value <= 12;
  }

  boolean isFullYear() {
    return digits == 4 || (era != null && !isName());
  }

  boolean isJoined() {
    return link == Link.PUNCTUATION || link == Link.FILLERS;
  }

  /** The gap without its spaces. */
  String separator() {
    return Gaps.marksOf(gap);
  }

  /** Whether the gap may be that between the two ends of a range. */
  boolean endsRange() {
    return link == Link.SHORT_WORD
        || (link == Link.FILLERS && gap.startsWith(" ") && gap.length() <= 5)
        || (link != Link.NONE && Gaps.hasAnyOf(gap, "-~—&/"));
  }
}
