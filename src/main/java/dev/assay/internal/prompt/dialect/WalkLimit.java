package dev.assay.internal.prompt.dialect;

import java.util.function.Supplier;

/** Stops a walk that references and combinations would blow up. */
final class WalkLimit {
  private static final int MOST_SCHEMAS = 50_000;
  private static final int DEEPEST = 150;

  private int visited;
  private int depth;

  <T> T descend(Supplier<T> step) {
    if (++visited > MOST_SCHEMAS || ++depth > DEEPEST) {
      throw new DoesNotFit(
          "written out, the schema has more than "
              + (depth > DEEPEST ? DEEPEST + " levels" : MOST_SCHEMAS + " parts"));
    }
    T result = step.get();
    depth--;
    return result;
  }
}
