package dev.assay.internal.evidence.dates;

import java.time.chrono.Chronology;
import java.time.chrono.Era;

/** A word that can be part of a date. */
sealed interface DateWord {
  /** How well a word stands for its month. Of two readings of a word, only the better counts. */
  enum Closeness {
    ENGLISH,
    EXACT,
    /** Shortened in a way that the JDK does not list. */
    ABBREVIATED,
    /** The start of a name whose ending changes with its case. */
    STEM
  }

  /**
   * The name of a month.
   *
   * @param longestEnding how many more letters the word may have
   */
  record MonthName(int month, boolean isHijri, Closeness closeness, int longestEnding)
      implements DateWord {}

  /**
   * The name of an era.
   *
   * @param isFirstYear whether the word includes the year, as "令和元" does
   */
  record EraName(Chronology calendar, Era era, boolean isFirstYear) implements DateWord {}

  /** What stands between the fields: "de", "年". */
  record Filler() implements DateWord {}
}
