package dev.assay.internal.evidence.texts;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Words and phrases with what each means. It is filled once, and then only read. */
public final class Lexicon<M> {
  /** An entry that a text has up to the index {@code to}, which need not be the end of a word. */
  public record Hit<M>(M meaning, int to) {}

  /**
   * Bit {@code i} of {@code gaps} says that there may be a gap before letter i, and bit 0 a comma
   * in one.
   */
  private record Entry<M>(M meaning, long gaps) {}

  private final TreeMap<String, List<Entry<M>>> entries = new TreeMap<>();
  private final BitSet initials = new BitSet();

  public void add(String spelling, M meaning) {
    add(Letters.of(spelling), meaning);
  }

  public void add(Letters spelling, M meaning) {
    if (spelling.size() > 0) {
      Entry<M> entry = new Entry<>(meaning, gaps(spelling, 0, spelling.size()));
      List<Entry<M>> known = entries.computeIfAbsent(spelling.folded(), key -> new ArrayList<>(1));
      if (!known.contains(entry)) {
        known.add(entry);
      }
      initials.set(spelling.folded().charAt(0));
    }
  }

  /** The entries with which the text goes on from an index, the longest first. */
  public List<Hit<M>> at(Letters text, int from) {
    if (from >= text.size() || !initials.get(text.folded().charAt(from))) {
      return List.of();
    }
    List<Hit<M>> hits = new ArrayList<>();
    for (int to = from + 1; to <= text.size(); to++) {
      String start = text.folded().substring(from, to);
      Map.Entry<String, List<Entry<M>>> next = entries.ceilingEntry(start);
      if (next == null || !next.getKey().startsWith(start) || isCut(text, from, to - 1)) {
        break;
      }
      if (next.getKey().length() == start.length()) {
        long gaps = gaps(text, from, to);
        for (Entry<M> entry : next.getValue()) {
          if ((gaps & ~entry.gaps()) == 0) {
            hits.add(0, new Hit<>(entry.meaning(), to));
          }
        }
      }
    }
    return hits;
  }

  /** Whether more stands before a letter than may stand within a phrase. */
  private static boolean isCut(Letters text, int from, int index) {
    return index > from && text.start(index) - text.end(index) > 2;
  }

  private static long gaps(Letters text, int from, int to) {
    long gaps = 0;
    for (int i = from + 1; i < to; i++) {
      if (text.hasGapBefore(i)) {
        gaps |= 1L << (i - from) | (text.gapBefore(i).contains(",") ? 1 : 0);
      }
    }
    return gaps;
  }
}
