package dev.assay.evaluation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A row's text, with the places that its values came from marked. */
final class Highlights {
  private Highlights() {}

  /**
   * Places may overlap, so the text is cut at every start and end, and each piece names its own.
   */
  static Html of(String text, Map<String, Highlight> evidence) {
    NavigableMap<Integer, List<String>> startingAt = new TreeMap<>();
    startingAt.put(text.length(), new ArrayList<>());
    evidence.forEach(
        (path, place) -> {
          startingAt.computeIfAbsent(place.start(), cut -> new ArrayList<>()).add(path);
          startingAt.putIfAbsent(place.end(), new ArrayList<>());
        });
    List<Html> pieces = new ArrayList<>();
    List<String> open = new ArrayList<>();
    int from = 0;
    for (int cut : startingAt.keySet()) {
      List<String> ending =
          open.stream().filter(path -> requireNonNull(evidence.get(path)).end() <= cut).toList();
      pieces.add(piece(text.substring(from, cut), open, ending));
      open.removeAll(ending);
      open.addAll(requireNonNull(startingAt.get(cut)));
      from = cut;
    }
    return Html.joined(pieces);
  }

  private static Html piece(String text, List<String> paths, List<String> ending) {
    return paths.isEmpty()
        ? Html.of("%s", text)
        : Html.of(
            "<mark title=\"%s\" data-ends=\"%s\">%s</mark>", names(paths), names(ending), text);
  }

  private static String names(List<String> paths) {
    return paths.stream().map(Charts::pathName).collect(joining(", "));
  }
}
