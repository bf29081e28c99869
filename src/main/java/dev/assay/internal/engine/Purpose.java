package dev.assay.internal.engine;

/** What a model was asked for. */
public enum Purpose {
  ANSWER,
  PART,
  NARROWED_QUESTION,
  CONFLICT
}
