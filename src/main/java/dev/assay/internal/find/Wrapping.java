package dev.assay.internal.find;

/** What stood between a reply and plain JSON. Whether to forgive it is the caller's decision. */
public enum Wrapping {
  CODE_FENCE,
  SURROUNDING_TEXT,
  REASONING_BLOCK,
  LOOSE_SYNTAX
}
