package dev.assay.internal.evidence.dates;

import dev.assay.internal.evidence.dates.DateWord.EraName;
import dev.assay.internal.evidence.texts.Letters;
import java.lang.Character.UnicodeScript;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.chrono.Chronology;
import java.time.chrono.HijrahChronology;
import java.time.chrono.IsoChronology;
import java.time.chrono.MinguoChronology;
import java.time.chrono.ThaiBuddhistChronology;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says which years a figure can mean, by its era or else by the scripts of the text. */
final class Calendars {
  /** A year of two digits below this is hardly of the last century, though it can be. */
  private static final int RECENT = 30;

  /** From this on it is more likely of the last century. */
  private static final int PAST = 70;

  /**
   * A year as its calendar counts them.
   *
   * @param weak whether another reading is far more likely
   */
  record CalendarYear(Chronology calendar, int year, boolean weak) {
    Optional<LocalDate> day(int month, int day) {
      try {
        return Optional.of(LocalDate.from(calendar.date(year, month, day)));
      } catch (DateTimeException noSuchDay) {
        return Optional.empty();
      }
    }
  }

  private final Letters letters;

  Calendars(Letters letters) {
    this.letters = letters;
  }

  List<CalendarYear> yearsOf(DateField field, boolean inHijriMonth) {
    int year = field.value();
    EraName era = field.era();
    if (inHijriMonth) {
      return field.digits() == 4
          ? List.of(new CalendarYear(HijrahChronology.INSTANCE, year, false))
          : List.of();
    }
    if (era != null) {
      try {
        return List.of(
            new CalendarYear(era.calendar(), era.calendar().prolepticYear(era.era(), year), false));
      } catch (DateTimeException noSuchYear) {
        return List.of();
      }
    }
    List<CalendarYear> years = new ArrayList<>();
    boolean isThai = letters.has(UnicodeScript.THAI);
    if (field.digits() == 2) {
      years.add(iso((year < PAST ? 2000 : 1900) + year, false));
      years.add(iso((year < PAST ? 1900 : 2000) + year, year < RECENT || year >= PAST));
      if (isThai) {
        years.add(new CalendarYear(ThaiBuddhistChronology.INSTANCE, 2500 + year, false));
      }
    } else if (field.digits() == 3 && year < 200 && letters.has(UnicodeScript.HAN)) {
      years.add(new CalendarYear(MinguoChronology.INSTANCE, year, false));
    } else if (field.digits() == 4) {
      boolean mayBeBuddhist = year >= 2400 && year < 2700;
      boolean mayBeHijri = year >= 1300 && year < 1500 && letters.has(UnicodeScript.ARABIC);
      if (mayBeBuddhist) {
        years.add(new CalendarYear(ThaiBuddhistChronology.INSTANCE, year, !isThai));
      } else if (mayBeHijri) {
        // Weak, as the Persian calendar has such years too, and the JDK does not have it.
        years.add(new CalendarYear(HijrahChronology.INSTANCE, year, true));
      }
      if (!mayBeHijri && !(mayBeBuddhist && isThai)) {
        years.add(iso(year, !DateReader.isUsualYear(year)));
      }
    }
    return years;
  }

  private static CalendarYear iso(int year, boolean weak) {
    return new CalendarYear(IsoChronology.INSTANCE, year, weak);
  }
}
