package dev.assay.internal.engine;

import org.jspecify.annotations.Nullable;

/**
 * Where a reply came from, which decides what it cost.
 *
 * @param key what a reply store has it under, if there is one
 */
public record Origin(Kind kind, @Nullable String key) {
  public static final Origin CALL = new Origin(Kind.CALL, null);

  /** Dead letters store these names. */
  public enum Kind {
    CALL,
    BATCH,
    STORE
  }

  public boolean isFree() {
    return kind == Kind.STORE;
  }
}
