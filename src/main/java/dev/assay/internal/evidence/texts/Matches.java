package dev.assay.internal.evidence.texts;

import dev.assay.internal.support.Search;
import java.util.Arrays;

/**
 * The stretches of a plain text that hold one value, in order. They are packed, as a long text has
 * hundreds of thousands.
 */
public final class Matches {
  private long[] packed = new long[1];
  private int size;

  /**
   * Adds a stretch, unless it starts where another does.
   *
   * @param weak whether the value is only a second reading of it, or a piece of a code
   */
  public void add(int start, int end, boolean weak) {
    long match = (long) start << 32 | (long) end << 1 | (weak ? 1 : 0);
    int at = size > 0 && start <= start(size - 1) ? firstFrom(start) : size;
    if (at < size && start(at) == start) {
      packed[at] = isWeak(at) ? match : packed[at];
      return;
    }
    packed = size == packed.length ? Arrays.copyOf(packed, 2 * size) : packed;
    System.arraycopy(packed, at, packed, at + 1, size - at);
    packed[at] = match;
    size++;
  }

  /** The stretches of both. */
  public Matches and(Matches other) {
    Matches both = new Matches();
    for (int i = 0, j = 0; i < size || j < other.size; ) {
      if (j == other.size || (i < size && start(i) <= other.start(j))) {
        both.add(start(i), end(i), isWeak(i));
        i++;
      } else {
        both.add(other.start(j), other.end(j), other.isWeak(j));
        j++;
      }
    }
    return both;
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public int start(int index) {
    return (int) (packed[index] >>> 32);
  }

  public int end(int index) {
    return (int) packed[index] >>> 1;
  }

  public boolean isWeak(int index) {
    return (packed[index] & 1) == 1;
  }

  /** Whether the value is the first reading of some stretch. */
  public boolean hasFirm() {
    for (int i = 0; i < size; i++) {
      if (!isWeak(i)) {
        return true;
      }
    }
    return false;
  }

  /** The index of the first stretch that starts at or after an offset, or else the size. */
  public int firstFrom(int offset) {
    return Search.first(size, i -> start(i) >= offset);
  }
}
