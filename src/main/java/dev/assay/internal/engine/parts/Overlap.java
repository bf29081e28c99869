package dev.assay.internal.engine.parts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Span;
import dev.assay.internal.engine.parts.Sightings.Sighting;
import dev.assay.internal.evidence.Source;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells which elements of a part's list were read in the text that it shares with a neighbour, by
 * laying the list along the text.
 */
final class Overlap {
  /** To place one more element outweighs any layouts. */
  private static final long PLACED = 1L << 40;

  /** Some elements in order, each at a sighting. This is the one that is farthest from the edge. */
  private record Placement(int element, Span span, long score, @Nullable Placement previous) {}

  private final String text;
  private final int shared;
  private final boolean atEnd;
  private final int[] fromEdge;
  private final NavigableSet<Integer> stretchEnds;
  private final Sightings sightings;

  private Overlap(Source part, List<JsonNode> elements, int shared, boolean atEnd) {
    this.text = part.text();
    this.shared = shared;
    this.atEnd = atEnd;
    int count = elements.size();
    this.fromEdge = IntStream.range(0, count).map(i -> atEnd ? count - 1 - i : i).toArray();
    this.stretchEnds = Boundary.LINE.in(text, 0, text.length());
    stretchEnds.addAll(List.of(0, text.length()));
    if (stretchesIn(0, text.length()) != count) {
      Stream.of(Boundary.FULL_STOP, Boundary.SENTENCE)
          .forEach(kind -> stretchEnds.addAll(kind.in(text, 0, text.length())));
    }
    this.sightings = new Sightings(part, stretchEnds, elements);
  }

  /** The first {@code shared} characters of the part. */
  static Overlap atStart(Source part, List<JsonNode> elements, int shared) {
    return new Overlap(part, elements, shared, false);
  }

  /** The last {@code shared} characters of the part. */
  static Overlap atEnd(Source part, List<JsonNode> elements, int shared) {
    return new Overlap(part, elements, shared, true);
  }

  /** The elements that stand in the shared text, of which the neighbour has the other view. */
  BitSet held(Overlap neighbour) {
    Map<Integer, Span> spans = new HashMap<>();
    for (Placement at = bestPlacement(Sightings.ranks(sightings, neighbour.sightings));
        at != null;
        at = at.previous()) {
      spans.put(at.element(), at.span());
    }
    long stretchesLeft =
        atEnd ? stretchesIn(text.length() - shared, text.length()) : stretchesIn(0, shared);
    BitSet held = new BitSet();
    for (int element : fromEdge) {
      Span span = spans.get(element);
      if (span != null) {
        held.set(element, isShared(span));
        stretchesLeft = isShared(span) ? stretchesLeft : 0;
      } else if (sightings.of(element).isEmpty()) {
        // An element of which the text spells out nothing takes a sentence, at least.
        held.set(element, stretchesLeft-- > 0);
      } else {
        // The model listed it out of order.
        held.set(
            element, sightings.of(element).stream().map(Sighting::span).allMatch(this::isShared));
      }
    }
    return held;
  }

  /**
   * As many elements as can keep their order, at the likeliest of their sightings. Of two equally
   * good placements, the one nearer to the edge wins.
   */
  private @Nullable Placement bestPlacement(Map<Sightings.Layout, Integer> ranks) {
    // By the depth at which they end. A deeper one is kept only if it is better.
    TreeMap<Integer, Placement> best = new TreeMap<>();
    for (int element : fromEdge) {
      List<Placement> longer = new ArrayList<>();
      for (Sighting sighting : sightings.of(element)) {
        Placement previous = valueOf(best.lowerEntry(depthOf(sighting.span())));
        long score = scoreOf(previous) + PLACED + ranks.getOrDefault(sighting.layout(), 0);
        longer.add(new Placement(element, sighting.span(), score, previous));
      }
      longer.forEach(placement -> keepIfBetter(placement, best));
    }
    return valueOf(best.lastEntry());
  }

  private void keepIfBetter(Placement placement, NavigableMap<Integer, Placement> best) {
    int depth = depthOf(placement.span());
    if (placement.score() > scoreOf(valueOf(best.floorEntry(depth)))) {
      Iterator<Placement> deeper = best.tailMap(depth, true).values().iterator();
      while (deeper.hasNext() && deeper.next().score() <= placement.score()) {
        deeper.remove();
      }
      best.put(depth, placement);
    }
  }

  private static @Nullable Placement valueOf(Map.@Nullable Entry<Integer, Placement> entry) {
    return entry == null ? null : entry.getValue();
  }

  private static long scoreOf(@Nullable Placement placement) {
    return placement == null ? 0 : placement.score();
  }

  /** How far into the part, from the edge, a span reaches. */
  private int depthOf(Span span) {
    return atEnd ? text.length() - span.start() : span.end();
  }

  private boolean isShared(Span span) {
    return depthOf(span) <= shared;
  }

  /** How many lines or sentences with some text lie in a range, in whole or in part. */
  private long stretchesIn(int from, int to) {
    List<Integer> ends = new ArrayList<>(stretchEnds.subSet(from, false, to, false));
    ends.add(0, from);
    ends.add(to);
    return IntStream.range(1, ends.size())
        .filter(i -> !text.substring(ends.get(i - 1), ends.get(i)).isBlank())
        .count();
  }
}
