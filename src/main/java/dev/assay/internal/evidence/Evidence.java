package dev.assay.internal.evidence;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.core.JsonPointer;
import dev.assay.Span;
import dev.assay.internal.evidence.texts.Matches;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Chooses, for each value of an answer, the place that belongs to its field. */
public final class Evidence {
  private static final Pattern INDEX = Pattern.compile("/[0-9]+(?=/|$)");

  // What speaks against a place, and for it. A label outweighs being taken, but not being far off.
  private static final double WEAK = 3;
  private static final double OFF_THE_LINE = 2;
  private static final double TAKEN = 1.5;
  private static final double LABEL_IN_GROUP = 1;
  private static final double LABEL_ALONE = 4;

  /** So many places are weighed on each side of a group, and at each end of the text. */
  private static final int NEARBY = 4;

  private static final int AT_EACH_END = 24;

  /** Texts and dates go first, so that a number is not placed within one. */
  private static final Comparator<Leaf> NUMBERS_LAST =
      Comparator.comparing(leaf -> leaf.kind() == Leaf.Kind.NUMBER);

  private final Source source;
  private final IdentityHashMap<Leaf, Integer> chosen = new IdentityHashMap<>();
  private final Map<String, Integer> progressOfList = new HashMap<>();
  private final BitSet taken = new BitSet();

  private Evidence(Source source) {
    this.source = source;
  }

  /** The place of each leaf that the source holds, by path, in the order of the leaves. */
  public static Map<String, Span> of(List<Leaf> leaves, Source source) {
    Evidence evidence = new Evidence(source);
    List<Leaf> found = leaves.stream().filter(leaf -> !source.matchesOf(leaf).isEmpty()).toList();
    // A value that has one place only keeps the others out of it.
    found.stream()
        .filter(leaf -> source.matchesOf(leaf).size() == 1)
        .forEach(leaf -> evidence.take(leaf, 0));
    Map<JsonPointer, List<Leaf>> groups =
        found.stream()
            .collect(groupingBy(Evidence::groupOf, LinkedHashMap::new, Collectors.toList()));
    List<Leaf> alone = groups.getOrDefault(JsonPointer.empty(), List.of());
    groups.remove(JsonPointer.empty());
    groups.forEach(evidence::placeTogether);
    evidence.placeAlone(alone);
    Map<String, Span> places = new LinkedHashMap<>();
    found.forEach(
        leaf ->
            places.put(
                leaf.path().toString(),
                source.spanOf(source.matchesOf(leaf), evidence.chosen.getOrDefault(leaf, 0))));
    return places;
  }

  /** The element of a list that a leaf is part of, or else its object. */
  private static JsonPointer groupOf(Leaf leaf) {
    for (JsonPointer at = leaf.pointer(); !at.matches(); at = at.head()) {
      if (at.last().mayMatchElement()) {
        return at;
      }
    }
    return leaf.pointer().matches() ? leaf.pointer() : leaf.pointer().head();
  }

  /** The fields of the root may stand anywhere. Those that the text labels choose first. */
  private void placeAlone(List<Leaf> leaves) {
    for (boolean needsLabel : List.of(true, false)) {
      for (Leaf leaf : leaves.stream().sorted(NUMBERS_LAST).toList()) {
        if (!chosen.containsKey(leaf)) {
          Matches matches = source.matchesOf(leaf);
          FieldLabel label = new FieldLabel(leaf, source.letters());
          int best = bestAlone(matches, label);
          if (!needsLabel || label.score(matches.start(best), matches.end(best)) > 0) {
            take(leaf, best);
          }
        }
      }
    }
  }

  private int bestAlone(Matches matches, FieldLabel label) {
    // Of very many places, only those at the ends and those after a word of the name can win.
    IntStream labelled =
        matches.size() <= 2 * AT_EACH_END
            ? IntStream.empty()
            : label.name().stream()
                .map(source.texts()::wordsStarting)
                .flatMapToInt(words -> ends(words.length).map(i -> words[i]))
                .map(word -> matches.firstFrom(source.letters().start(word)))
                .filter(i -> i < matches.size());
    return cheapest(
        IntStream.concat(ends(matches.size()), labelled).sorted().distinct(),
        i -> {
          double named = label.score(matches.start(i), matches.end(i));
          // A total that no known word names comes after what it adds up.
          double early = named == 0 && label.isTotal() ? 1e-3 / (i + 1) : 0;
          return flaws(matches, i) - LABEL_ALONE * named + early;
        });
  }

  private static IntStream ends(int size) {
    return IntStream.concat(
        IntStream.range(0, Math.min(size, AT_EACH_END)),
        IntStream.range(Math.max(AT_EACH_END, size - AT_EACH_END), size));
  }

  /**
   * The values of one object stand together. So the rarest is placed first, and the "1" of a
   * quantity is the one beside it.
   */
  private void placeTogether(JsonPointer group, List<Leaf> leaves) {
    Leaf rarest =
        Collections.min(leaves, Comparator.comparingInt(leaf -> source.matchesOf(leaf).size()));
    Matches anchors = source.matchesOf(rarest);
    int anchor =
        group.last().mayMatchElement()
            ? nextInList(group, anchors, leaves)
            : bestAlone(anchors, new FieldLabel(rarest, source.letters()));
    int start = anchors.start(anchor);
    int end = anchors.end(anchor);
    for (Leaf leaf : leaves.stream().sorted(NUMBERS_LAST).toList()) {
      if (!chosen.containsKey(leaf)) {
        Matches matches = source.matchesOf(leaf);
        FieldLabel label = new FieldLabel(leaf, source.letters());
        double weight = group.last().mayMatchElement() ? LABEL_IN_GROUP : LABEL_ALONE;
        int next = matches.firstFrom(start);
        IntStream nearby =
            IntStream.range(Math.max(0, next - NEARBY), Math.min(matches.size(), next + NEARBY));
        take(
            leaf,
            cheapest(
                nearby,
                i -> {
                  int lines = Math.abs(source.lineOf(matches.start(i)) - source.lineOf(start));
                  int distance =
                      Math.max(0, Math.max(matches.start(i) - end, start - matches.end(i)));
                  return flaws(matches, i)
                      + (lines > 0 ? OFF_THE_LINE : 0)
                      - weight * label.score(matches.start(i), matches.end(i))
                      + 1e-3 * Math.min(lines, 100)
                      + 1e-7 * distance;
                }));
      }
    }
  }

  /** An element stands after the one before, and on a line with its other values if it can. */
  private int nextInList(JsonPointer group, Matches anchors, List<Leaf> leaves) {
    // The lines of the second order follow those of the first, so they count as one list.
    String list = INDEX.matcher(group.toString()).replaceAll("/*");
    int next = anchors.firstFrom(progressOfList.getOrDefault(list, 0));
    int first = next < anchors.size() ? next : 0;
    int anchor = first;
    if (valuesOnLine(anchors.start(first), leaves) < leaves.size()) {
      anchor =
          IntStream.range(first + 1, Math.min(anchors.size(), first + NEARBY))
              .filter(
                  i ->
                      valuesOnLine(anchors.start(first), leaves) == 1
                          && valuesOnLine(anchors.start(i), leaves) == leaves.size())
              .findFirst()
              .orElse(first);
    }
    progressOfList.put(list, anchors.end(anchor));
    return anchor;
  }

  private long valuesOnLine(int offset, List<Leaf> leaves) {
    int line = source.lineOf(offset);
    return leaves.stream()
        .map(source::matchesOf)
        .filter(
            matches -> {
              int next = matches.firstFrom(offset);
              return IntStream.of(next - 1, next)
                  .anyMatch(
                      i -> i >= 0 && i < matches.size() && source.lineOf(matches.start(i)) == line);
            })
        .count();
  }

  private double flaws(Matches matches, int index) {
    return (matches.isWeak(index) ? WEAK : 0) + (taken.get(matches.start(index)) ? TAKEN : 0);
  }

  private void take(Leaf leaf, int index) {
    Matches matches = source.matchesOf(leaf);
    chosen.put(leaf, index);
    int start = matches.start(index);
    // A wrapped cell reaches over the rest of its row, which belongs to other values.
    boolean isOneLine = source.lineOf(start) == source.lineOf(matches.end(index));
    taken.set(
        start,
        isOneLine || leaf.value().asText().length() * 2 > (matches.end(index) - start) * 3 / 2
            ? matches.end(index)
            : start + 1);
  }

  /** The first of the cheapest. */
  private static int cheapest(IntStream indexes, IntToDoubleFunction cost) {
    int best = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int index : indexes.toArray()) {
      double own = cost.applyAsDouble(index);
      if (own < least) {
        best = index;
        least = own;
      }
    }
    return best;
  }
}
