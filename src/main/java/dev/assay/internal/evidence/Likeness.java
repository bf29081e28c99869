package dev.assay.internal.evidence;

import dev.assay.Span;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/** Finds the runs of whole words in a text that are most like some other text. */
final class Likeness {
  /** Below this share of letter pairs in common, a run is no misspelling of the text. */
  private static final double LEAST = 0.3;

  private static final int LONGEST_WANTED = 300;

  private record Scored(int from, int to, double score) {}

  private Likeness() {}

  /** The best runs, best first, in time linear in the source. */
  static List<Span> closest(Source source, Letters letters, String folded, int count) {
    String wanted = folded.substring(0, Math.min(folded.length(), LONGEST_WANTED));
    Map<Integer, Integer> slots = new HashMap<>();
    int[] available = new int[wanted.length()];
    for (int i = 1; i < wanted.length(); i++) {
      available[slots.computeIfAbsent(pair(wanted, i), unused -> slots.size())]++;
    }
    String text = letters.folded();
    int[] slotAt =
        IntStream.range(0, text.length())
            .map(i -> i == 0 ? -1 : slots.getOrDefault(pair(text, i), -1))
            .toArray();

    PriorityQueue<Scored> best =
        new PriorityQueue<>(
            Comparator.comparingDouble(Scored::score).thenComparingInt(run -> -run.from()));
    int[] boundaries = letters.boundaries();
    for (int first = 0; first < boundaries.length - 1; first++) {
      int from = boundaries[first];
      int[] left = available.clone();
      int shared = 0;
      int position = from + 1;
      for (int last = first + 1;
          last < boundaries.length && boundaries[last] - from <= 2 * wanted.length();
          last++) {
        for (; position < boundaries[last]; position++) {
          shared += slotAt[position] >= 0 && left[slotAt[position]]-- > 0 ? 1 : 0;
        }
        double score = 2.0 * shared / (wanted.length() + position - from - 2);
        if (score >= LEAST && best.add(new Scored(from, position, score)) && best.size() > count) {
          best.remove();
        }
      }
    }
    return best.stream()
        .sorted(Comparator.comparingDouble(Scored::score).reversed().thenComparingInt(Scored::from))
        .map(run -> letters.place(run.from(), run.to(), source))
        .toList();
  }

  private static int pair(String text, int second) {
    return text.charAt(second - 1) << 16 | text.charAt(second);
  }
}
