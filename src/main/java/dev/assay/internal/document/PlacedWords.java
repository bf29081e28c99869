package dev.assay.internal.document;

import java.util.Arrays;

/** The words that have a place on a page. Arrays hold them, since a file may have millions. */
final class PlacedWords {
  private static final int NUMBERS = 5;

  private int[] starts = new int[0];
  private int[] ends = new int[0];
  private float[] numbers = new float[0];
  private int size;

  void add(int start, int end, Area area, float confidence) {
    if (size == starts.length) {
      resize(size + size / 2 + 256);
    }
    starts[size] = start;
    ends[size] = end;
    int at = NUMBERS * size++;
    numbers[at] = area.left();
    numbers[at + 1] = area.top();
    numbers[at + 2] = area.right();
    numbers[at + 3] = area.bottom();
    numbers[at + 4] = confidence;
  }

  void trim() {
    resize(size);
  }

  private void resize(int capacity) {
    starts = Arrays.copyOf(starts, capacity);
    ends = Arrays.copyOf(ends, capacity);
    numbers = Arrays.copyOf(numbers, NUMBERS * capacity);
  }

  /** The index of the first word that ends after this offset. */
  int firstEndingAfter(int offset) {
    int found = Arrays.binarySearch(ends, 0, size, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  boolean startsBefore(int index, int offset) {
    return index < size && starts[index] < offset;
  }

  Layout.Word get(int index) {
    int at = NUMBERS * index;
    Area area = new Area(numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]);
    return new Layout.Word(starts[index], ends[index], area, numbers[at + 4]);
  }
}
