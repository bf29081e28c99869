package dev.assay;

/**
 * A liberty that Assay may take with a reply, and then records in the trace. None of them changes a
 * value. What is not forgiven is an issue, and is repaired. Constants may be added.
 */
public enum Forgiveness {
  /** A Markdown fence around the JSON. On by default. */
  CODE_FENCE,
  /** Prose before or after the JSON. On by default. */
  SURROUNDING_TEXT,
  /** Reasoning in tags such as {@code <think>}. It is never taken for the answer. On by default. */
  REASONING_BLOCK,
  /** A value that differs from exactly one choice in letter case alone. On by default. */
  ENUM_CASE,
  /** Trailing commas, comments and single quotes. Off by default. */
  LOOSE_SYNTAX
}
