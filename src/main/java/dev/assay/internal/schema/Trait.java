package dev.assay.internal.schema;

/** What is known of a value, and JSON Schema has no keyword for. */
public enum Trait {
  /** Every text, number and date in the value must be in the source. */
  GROUNDED,
  /** Nothing in the value need be, whatever else is said of it. */
  UNGROUNDED,
  /** A choice, or each choice of a list, must be named in the source too. */
  NAMED,
  /** The value is a month of a year, or a day of a month. */
  PARTIAL_DATE,
  /** The value is the code of a currency. */
  CURRENCY,
  /** The value is in a notation of its own, and a source would word it differently. */
  REWORDED,
  /** One part of a text may leave the value out, but the merged answer may not. */
  REQUIRED_OF_WHOLE
}
