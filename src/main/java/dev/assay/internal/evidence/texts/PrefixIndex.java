package dev.assay.internal.evidence.texts;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Finds the positions at which a text goes on with some prefix. It is a three-way radix quicksort
 * of the positions that is carried out only as far as searches need it, so one search costs about
 * one reading of the text, and thousands cost little more.
 */
final class PrefixIndex {
  /** So few positions are compared one by one. */
  private static final int FEW = 16;

  /** Sorting by more letters than this would be slow in a text that repeats itself. */
  private static final int DEEPEST = 256;

  /** Positions that have their first {@code depth} letters in common. */
  private static final class Range {
    final int from;
    final int to;
    final int depth;
    int pivot;

    /** Those whose next letter is below, equal to and above the pivot. */
    Range @Nullable [] parts;

    Range(int from, int to, int depth) {
      this.from = from;
      this.to = to;
      this.depth = depth;
    }
  }

  private final String text;
  private final int[] positions;
  private final Range all;
  private final SplittableRandom pivots = new SplittableRandom(0);

  PrefixIndex(String text, int[] positions) {
    this.text = text;
    this.positions = positions;
    this.all = new Range(0, positions.length, 0);
  }

  /** The positions, ascending. */
  int[] find(String prefix) {
    Range range = all;
    while (range.to - range.from > FEW && range.depth < Math.min(prefix.length(), DEEPEST)) {
      Range[] parts = range.parts == null ? split(range) : range.parts;
      range = parts[1 + Integer.signum(prefix.charAt(range.depth) - range.pivot)];
    }
    int[] found =
        Arrays.stream(positions, range.from, range.to)
            .filter(at -> text.startsWith(prefix, at))
            .toArray();
    Arrays.sort(found);
    return found;
  }

  private Range[] split(Range range) {
    range.pivot = letter(pivots.nextInt(range.from, range.to), range.depth);
    int below = range.from;
    int above = range.to;
    for (int i = below; i < above; ) {
      int letter = letter(i, range.depth);
      if (letter < range.pivot) {
        swap(below++, i++);
      } else if (letter > range.pivot) {
        swap(i, --above);
      } else {
        i++;
      }
    }
    range.parts =
        new Range[] {
          new Range(range.from, below, range.depth),
          new Range(below, above, range.depth + 1),
          new Range(above, range.to, range.depth)
        };
    return range.parts;
  }

  private int letter(int slot, int depth) {
    int at = positions[slot] + depth;
    return at < text.length() ? text.charAt(at) : -1;
  }

  private void swap(int a, int b) {
    int held = positions[a];
    positions[a] = positions[b];
    positions[b] = held;
  }
}
