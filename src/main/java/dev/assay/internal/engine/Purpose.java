package dev.assay.internal.engine;

/** What a model was asked for. Dead letters store these names. */
public enum Purpose {
  ANSWER,
  PART,
  NARROWED_QUESTION,
  CONFLICT
}
