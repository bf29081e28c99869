package dev.assay.internal.document.pdf.order;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Cuts a page at the gutters between its columns, into blocks that are read line by line. */
final class Columns {
  /** What is left after so many is read line by line. */
  private static final int MOST_CUTS = 40;

  private final List<List<List<Phrase>>> blocks = new ArrayList<>();
  private final Runnable checkTime;
  private int cuts;

  private Columns(Runnable checkTime) {
    this.checkTime = checkTime;
  }

  /** The lines of each block, in the order of reading. */
  static List<List<List<Phrase>>> blocksOf(List<Phrase> phrases, Runnable checkTime) {
    Columns columns = new Columns(checkTime);
    columns.cut(phrases);
    return columns.blocks;
  }

  private void cut(List<Phrase> phrases) {
    if (phrases.isEmpty()) {
      return;
    }
    List<List<Phrase>> lines = Baselines.of(phrases);
    Optional<Gutter> longest = cuts >= MOST_CUTS ? Optional.empty() : longestBetweenColumns(lines);
    if (longest.isEmpty()) {
      blocks.add(lines);
      return;
    }
    cuts++;
    Gutter gutter = longest.get();
    for (List<List<Phrase>> part :
        List.of(
            lines.subList(0, gutter.from()),
            gutter.left(),
            gutter.right(),
            lines.subList(gutter.to(), lines.size()))) {
      cut(part.stream().flatMap(List::stream).toList());
    }
  }

  private Optional<Gutter> longestBetweenColumns(List<List<Phrase>> lines) {
    Optional<Gutter> longest = Optional.empty();
    for (Gutter gutter : guttersOf(lines)) {
      int toBeat = longest.map(Gutter::length).orElse(1);
      if (gutter.length() <= toBeat) {
        break;
      }
      checkTime.run();
      Optional<Gutter> stretch = gutter.stretchBetweenColumns();
      longest = stretch.isPresent() && stretch.get().length() > toBeat ? stretch : longest;
    }
    return longest;
  }

  /** Each way in which a gutter parts some lines, the longest first. */
  private static List<Gutter> guttersOf(List<List<Phrase>> lines) {
    List<Gutter> gutters = new ArrayList<>();
    Set<List<Integer>> known = new HashSet<>();
    Set<Phrase> passed = Collections.newSetFromMap(new IdentityHashMap<>());
    for (int line = 0; line < lines.size(); line++) {
      for (Phrase phrase : lines.get(line)) {
        if (passed.contains(phrase)) {
          continue;
        }
        Gutter gutter = Gutter.before(phrase, line, lines);
        int onTheLeft = 0;
        for (List<Phrase> beside : lines.subList(gutter.from(), gutter.to())) {
          int index = gutter.indexIn(beside);
          onTheLeft += index;
          if (index < beside.size() && beside.get(index).left() < phrase.left() + 1) {
            passed.add(beside.get(index));
          }
        }
        if (onTheLeft > 0 && known.add(List.of(gutter.from(), gutter.to(), onTheLeft))) {
          gutters.add(gutter);
        }
      }
    }
    gutters.sort(Comparator.comparingInt(Gutter::length).reversed().thenComparingDouble(Gutter::x));
    return gutters;
  }
}
