package dev.assay.internal.schema;

/** What is known of a value, and JSON Schema has no keyword for. */
public enum Trait {
  /** Every text, number and date in the value must be in the source. */
  GROUNDED,
  /** A choice, or each choice of a list, must be named in the source too. */
  NAMED,
  /** The value is in a notation of its own, and a source would word it differently. */
  REWORDED,
  /** One part of a text may leave the value out, but the merged answer may not. */
  REQUIRED_OF_WHOLE
}
