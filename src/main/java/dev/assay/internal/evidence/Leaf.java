package dev.assay.internal.evidence;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.evidence.texts.Letters;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Json;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.YearMonth;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A text, a number or a date in an answer.
 *
 * @param choices the values that it is limited to; empty if it is not
 * @param whole whether, as a number, it must be whole
 * @param description what the field that holds it means
 * @param optional whether it can be left out
 * @param marked whether the type itself asks that it be grounded
 * @param exempt whether the type asks that it never be
 * @param classifies whether it is a choice that the text need not name in full
 */
public record Leaf(
    FieldPath path,
    JsonPointer pointer,
    JsonNode value,
    Kind kind,
    List<JsonNode> choices,
    boolean whole,
    String description,
    boolean optional,
    boolean marked,
    boolean exempt,
    boolean classifies) {
  private static final Pattern DATE =
      Pattern.compile("[0-9]{4}-[0-9]{2}(-[0-9]{2})?|--[0-9]{2}-[0-9]{2}");

  /** How a value is looked for. Of a date and time, the date alone is. */
  public enum Kind {
    TEXT,
    NUMBER,
    DATE,
    DATE_TIME,
    /** A month of a year, or a day of a month. */
    PARTIAL_DATE,
    CURRENCY;

    /** For a text or a number whose schema is not at hand. */
    static Kind guess(JsonNode value) {
      return value.isNumber()
          ? NUMBER
          : dateOf(value).filter(LocalDate.class::isInstance).isPresent() ? DATE : TEXT;
    }

    boolean isDate() {
      return this == DATE || this == DATE_TIME || this == PARTIAL_DATE;
    }
  }

  /** The day, month of a year or day of a month with which a text starts, in the ISO form. */
  static Optional<TemporalAccessor> dateOf(JsonNode value) {
    Matcher date = DATE.matcher(value.asText());
    if (!date.lookingAt() || (date.group(1) == null && date.end() < value.asText().length())) {
      return Optional.empty();
    }
    String iso = date.group();
    try {
      return Optional.of(
          iso.startsWith("-")
              ? MonthDay.parse(iso)
              : date.group(1) == null ? YearMonth.parse(iso) : LocalDate.parse(iso));
    } catch (DateTimeException noSuchDay) {
      return Optional.empty();
    }
  }

  /** A small model that finds nothing writes what it was told of the field. */
  public boolean repeatsDescription() {
    String written = Letters.of(value.asText()).folded();
    return !written.isEmpty() && written.equals(Letters.of(description).folded());
  }

  Leaf withValue(JsonNode other) {
    return new Leaf(
        path,
        pointer,
        other,
        kind,
        choices,
        whole,
        description,
        optional,
        marked,
        exempt,
        classifies);
  }

  /**
   * Whether a number is of the right type. Bounds are left to the validator: offering only numbers
   * within them would make the model choose a wrong one.
   */
  boolean couldBe(JsonNode number) {
    return Json.isWhole(number) || !whole;
  }
}
