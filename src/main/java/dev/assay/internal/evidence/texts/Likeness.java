package dev.assay.internal.evidence.texts;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;

/** Finds the runs of whole words in a text that are most like some other text. */
public final class Likeness {
  /** Below this share of letter pairs in common, a run is no misspelling of the text. */
  private static final double LEAST = 0.3;

  private static final int LONGEST_WANTED = 300;

  /** So many neighbourhoods are looked at word by word. A short text has no more. */
  private static final int NEIGHBOURHOODS = 12;

  private static final Comparator<Run> WORST_FIRST =
      Comparator.comparingDouble(Run::score).thenComparingInt(run -> -run.from());

  /** The letters from one index up to another. */
  public record Run(int from, int to, double score) {}

  private final Letters source;
  private final int length;
  private final Map<Integer, Integer> slots = new HashMap<>();
  private final int[] available;

  private Likeness(Letters source, String wanted) {
    this.source = source;
    this.length = wanted.length();
    this.available = new int[length];
    for (int i = 1; i < length; i++) {
      available[slots.computeIfAbsent(pair(wanted, i), unused -> slots.size())]++;
    }
  }

  /** The best runs, best first, in time linear in the source. */
  public static List<Run> closest(Letters source, String folded, int count) {
    if (folded.length() < 2) {
      return List.of();
    }
    Likeness likeness =
        new Likeness(source, folded.substring(0, Math.min(folded.length(), LONGEST_WANTED)));
    PriorityQueue<Run> best = new PriorityQueue<>(WORST_FIRST);
    for (int from : likeness.likelyStarts()) {
      likeness.runsFrom(from).forEach(run -> keep(best, run, count));
    }
    return best.stream().sorted(WORST_FIRST.reversed()).toList();
  }

  private static void keep(PriorityQueue<Run> best, Run run, int count) {
    if (best.add(run) && best.size() > count) {
      best.remove();
    }
  }

  /** Slides a window of the wanted length over the source, and gives the words near its peaks. */
  private Set<Integer> likelyStarts() {
    PriorityQueue<Run> peaks = new PriorityQueue<>(WORST_FIRST);
    int[] left = available.clone();
    int[] window = new int[length];
    int shared = 0;
    int peak = 0;
    for (int i = 0; i < source.size(); i++) {
      source.stopIfInterrupted();
      int leaving = i < length ? -1 : window[i % length];
      shared -= leaving >= 0 && ++left[leaving] > 0 ? 1 : 0;
      int entering = slotAt(i);
      window[i % length] = entering;
      shared += entering >= 0 && left[entering]-- > 0 ? 1 : 0;
      peak = Math.max(peak, shared);
      if (i % length == length - 1 || i == source.size() - 1) {
        keep(peaks, new Run(i - i % length, i + 1, peak), NEIGHBOURHOODS);
        peak = 0;
      }
    }
    Set<Integer> starts = new TreeSet<>();
    for (Run block : peaks) {
      for (int i = Math.max(0, block.from() - 2 * length); i < block.to(); i++) {
        if (source.isBoundary(i)) {
          starts.add(i);
        }
      }
    }
    return starts;
  }

  private List<Run> runsFrom(int from) {
    List<Run> runs = new ArrayList<>();
    int[] left = available.clone();
    int shared = 0;
    for (int to = from + 1; to <= Math.min(source.size(), from + 2 * length); to++) {
      double score = 2.0 * shared / (length + to - from - 2);
      if (score >= LEAST && source.isBoundary(to)) {
        runs.add(new Run(from, to, score));
      }
      int slot = to < source.size() ? slotAt(to) : -1;
      shared += slot >= 0 && left[slot]-- > 0 ? 1 : 0;
    }
    return runs;
  }

  private int slotAt(int index) {
    return index == 0 ? -1 : slots.getOrDefault(pair(source.folded(), index), -1);
  }

  /** Spread, since the high half of a letter pair would otherwise cancel the low in a hash. */
  private static int pair(String text, int second) {
    return (text.charAt(second - 1) << 16 | text.charAt(second)) * 0x9E3779B9;
  }
}
