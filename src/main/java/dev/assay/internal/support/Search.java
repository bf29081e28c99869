package dev.assay.internal.support;

import java.util.function.IntPredicate;

/** Binary search by a condition. */
public final class Search {
  private Search() {}

  /** The first index below {@code size} from which the condition holds, or else {@code size}. */
  public static int first(int size, IntPredicate holds) {
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (holds.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
