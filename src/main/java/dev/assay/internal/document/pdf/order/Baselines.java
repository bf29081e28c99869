package dev.assay.internal.document.pdf.order;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Sorts things into the lines on which they stand. */
final class Baselines {
  /** Text on one baseline. */
  interface Item {
    float left();

    float baseline();

    float size();
  }

  private static final Comparator<Item> DOWN = (a, b) -> Float.compare(a.baseline(), b.baseline());
  private static final Comparator<Item> ACROSS = (a, b) -> Float.compare(a.left(), b.left());

  /** From so many font sizes between two baselines, there is room for a line between them. */
  private static final float WIDE_PITCH = 2.15f;

  private Baselines() {}

  /** The lines from the top, each from the left. */
  static <T extends Item> List<List<T>> of(List<T> items) {
    List<T> sorted = new ArrayList<>(items);
    sorted.sort(DOWN);
    List<List<T>> lines = new ArrayList<>();
    for (int from = 0, to; from < sorted.size(); from = to) {
      to = endOfLine(sorted, from);
      List<T> line = new ArrayList<>(sorted.subList(from, to));
      line.sort(ACROSS);
      lines.add(line);
    }
    return lines;
  }

  /** Where baselines crowd each other, the line ends at the widest step between them. */
  private static int endOfLine(List<? extends Item> sorted, int from) {
    int end = from + 1;
    float widest = 0;
    for (int next = from + 1; next < sorted.size(); next++) {
      float step = sorted.get(next).baseline() - sorted.get(next - 1).baseline();
      if (step >= widest) {
        widest = step;
        end = next;
      }
      Item first = sorted.get(from);
      Item item = sorted.get(next);
      if (!areLevel(first.baseline(), first.size(), item.baseline(), item.size())) {
        return areLevel(sorted.get(next - 1), item) ? end : next;
      }
    }
    return sorted.size();
  }

  static boolean areLevel(Item one, Item other) {
    return areLevel(one.baseline(), one.size(), other.baseline(), other.size());
  }

  /** There is room for a superscript. */
  static boolean areLevel(float baseline, float size, float otherBaseline, float otherSize) {
    return Math.abs(baseline - otherBaseline)
        <= Math.min(0.45f * Math.max(size, otherSize), 0.7f * Math.min(size, otherSize));
  }

  /** The distance between two lines' baselines, in sizes of the larger font. */
  static float pitch(List<? extends Item> upper, List<? extends Item> lower) {
    float above = -Float.MAX_VALUE;
    float below = Float.MAX_VALUE;
    float size = 0;
    for (Item item : upper) {
      above = Math.max(above, item.baseline());
      size = Math.max(size, item.size());
    }
    for (Item item : lower) {
      below = Math.min(below, item.baseline());
      size = Math.max(size, item.size());
    }
    return (below - above) / size;
  }

  static boolean standApart(List<? extends Item> upper, List<? extends Item> lower) {
    return pitch(upper, lower) > WIDE_PITCH;
  }
}
