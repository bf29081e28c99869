package dev.assay.internal.evidence;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.core.JsonPointer;
import dev.assay.Span;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Chooses, for each value of an answer, the likeliest of the places that hold it. */
public final class Evidence {
  private static final Pattern INDEX = Pattern.compile("/[0-9]+(?=/|$)");

  private final Source source;
  private final IdentityHashMap<Leaf, Span> chosen = new IdentityHashMap<>();
  private final Map<String, Integer> progressOfList = new HashMap<>();
  private final Map<String, Set<Span>> takenInList = new HashMap<>();

  private Evidence(Source source) {
    this.source = source;
  }

  /** The place of each leaf that the source holds, by path, in the order of the leaves. */
  public static Map<String, Span> of(List<Leaf> leaves, Source source) {
    Evidence evidence = new Evidence(source);
    leaves.stream()
        .collect(groupingBy(Evidence::groupOf, LinkedHashMap::new, Collectors.toList()))
        .forEach(evidence::locate);
    Map<String, Span> places = new LinkedHashMap<>();
    for (Leaf leaf : leaves) {
      Span place = evidence.chosen.get(leaf);
      if (place != null) {
        places.put(leaf.path().toString(), place);
      }
    }
    return places;
  }

  /** The element of a list that a leaf is part of, or else the leaf itself. */
  private static JsonPointer groupOf(Leaf leaf) {
    for (JsonPointer at = leaf.pointer(); !at.matches(); at = at.head()) {
      if (at.last().mayMatchElement()) {
        return at;
      }
    }
    return leaf.pointer();
  }

  /**
   * The values of one element stand together, and after those of the element before. So the rarest
   * is placed first, and the "1" of a quantity is the one beside it.
   */
  private void locate(JsonPointer group, List<Leaf> leaves) {
    List<Leaf> found = leaves.stream().filter(leaf -> !source.placesOf(leaf).isEmpty()).toList();
    if (found.isEmpty()) {
      return;
    }
    // The lines of the second order follow those of the first, so they count as one list.
    String list = INDEX.matcher(group.toString()).replaceAll("/*");
    List<Span> rarest =
        Collections.min(
            found.stream().map(source::placesOf).toList(), Comparator.comparingInt(List::size));
    int next = firstFrom(progressOfList.getOrDefault(list, 0), rarest);
    Span anchor = rarest.get(next < rarest.size() ? next : 0);
    progressOfList.put(list, anchor.end());

    Span line = source.lineAround(anchor);
    Set<Span> taken = takenInList.computeIfAbsent(list, unused -> new HashSet<>());
    Comparator<Span> likeliest =
        Comparator.<Span, Boolean>comparing(place -> distance(line, place) > 0)
            .thenComparing(taken::contains)
            .thenComparingInt(place -> distance(line, place))
            .thenComparingInt(place -> distance(anchor, place));
    found.forEach(
        leaf ->
            chosen.put(leaf, Collections.min(beside(anchor, source.placesOf(leaf)), likeliest)));
    found.stream().map(chosen::get).forEach(taken::add);
  }

  private static int distance(Span a, Span b) {
    return Math.max(0, Math.max(a.start() - b.end(), b.start() - a.end()));
  }

  /** The nearest place on each side. */
  private static List<Span> beside(Span anchor, List<Span> places) {
    int after = firstFrom(anchor.start(), places);
    return places.subList(Math.max(0, after - 1), Math.min(places.size(), after + 1));
  }

  private static int firstFrom(int position, List<Span> places) {
    return Search.first(places.size(), i -> places.get(i).start() >= position);
  }
}
