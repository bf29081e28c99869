package dev.assay.internal.prompt.dialect;

import java.util.function.Supplier;

/** Stops a walk that references and combinations would blow up. */
final class WalkLimit {
  private static final int MOST_SCHEMAS = 50_000;
  private static final int DEEPEST = 150;

  private int visited;
  private int depth;

  <T> T descend(Supplier<T> step) {
    requireFew(++visited);
    if (++depth > DEEPEST) {
      throw tooLarge(DEEPEST + " levels");
    }
    T result = step.get();
    depth--;
    return result;
  }

  static void requireFew(int parts) {
    if (parts > MOST_SCHEMAS) {
      throw tooLarge(MOST_SCHEMAS + " parts");
    }
  }

  private static DoesNotFit tooLarge(String limit) {
    return new DoesNotFit("written out, the schema has more than " + limit);
  }
}
