package dev.assay.internal.evidence;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.core.JsonPointer;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Chooses, for each value of an answer, the likeliest of the places that hold it. */
public final class Evidence {
  private final Source source;
  private final IdentityHashMap<Leaf, Place> chosen = new IdentityHashMap<>();
  private final Map<JsonPointer, Integer> progressOfList = new HashMap<>();
  private final Map<List<Object>, List<Place>> known = new HashMap<>();

  private Evidence(Source source) {
    this.source = source;
  }

  /** The place of each leaf that the source holds, by path, in the order of the leaves. */
  public static Map<String, Place> of(List<Leaf> leaves, Source source) {
    Evidence evidence = new Evidence(source);
    leaves.stream()
        .collect(groupingBy(Evidence::groupOf, LinkedHashMap::new, Collectors.toList()))
        .forEach(evidence::locate);
    Map<String, Place> places = new LinkedHashMap<>();
    for (Leaf leaf : leaves) {
      Place place = evidence.chosen.get(leaf);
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
    List<Leaf> found = leaves.stream().filter(leaf -> !placesOf(leaf).isEmpty()).toList();
    if (found.isEmpty()) {
      return;
    }
    JsonPointer list = !group.matches() && group.last().mayMatchElement() ? group.head() : group;
    int progress = progressOfList.getOrDefault(list, 0);
    List<Place> rarest =
        Collections.min(
            found.stream().map(this::placesOf).toList(), Comparator.comparingInt(List::size));
    Place anchor =
        rarest.stream()
            .filter(place -> place.start() >= progress)
            .findFirst()
            .orElse(rarest.get(0));
    progressOfList.put(list, anchor.end());
    Place line = lineAround(anchor);
    found.forEach(
        leaf ->
            chosen.put(
                leaf,
                Collections.min(
                    placesOf(leaf),
                    Comparator.<Place>comparingInt(line::distanceTo)
                        .thenComparingInt(anchor::distanceTo))));
  }

  private Place lineAround(Place place) {
    int end = source.text().indexOf('\n', place.end());
    return new Place(
        source.text().lastIndexOf('\n', place.start()) + 1, end < 0 ? source.text().length() : end);
  }

  private List<Place> placesOf(Leaf leaf) {
    return known.computeIfAbsent(
        List.of(leaf.kind(), leaf.value()), unused -> source.placesOf(leaf));
  }
}
