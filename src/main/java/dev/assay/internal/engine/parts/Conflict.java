package dev.assay.internal.engine.parts;

import dev.assay.Span;
import dev.assay.internal.schema.ChoiceQuestion;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Json;
import java.text.BreakIterator;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/**
 * A field for which the parts gave different values.
 *
 * @param candidates each value, in the first part that gave it
 */
record Conflict(FieldPath path, String description, List<Piece> candidates) {
  private static final int LONGEST_PASSAGE = 400;
  private static final int SHORTEST_PASSAGE = 80;
  private static final String SEPARATOR = "\n\n";

  ChoiceQuestion.Item asItem() {
    return new ChoiceQuestion.Item(
        path, description, candidates.stream().map(Piece::json).toList());
  }

  String key() {
    return ChoiceQuestion.keyOf(path);
  }

  Conflict among(List<Piece> others) {
    return new Conflict(path, description, others);
  }

  static int candidatesIn(List<Conflict> conflicts) {
    return conflicts.stream().mapToInt(conflict -> conflict.candidates.size()).sum();
  }

  /** The passage behind each candidate, at its full width. The headings come on top of the room. */
  static String fullPassages(List<Conflict> conflicts, int room) {
    int share = Math.max(room / candidatesIn(conflicts), SHORTEST_PASSAGE);
    return join(
        conflicts,
        (conflict, candidate) -> conflict.heading(candidate) + passage(candidate, share));
  }

  /** The passage behind each candidate, in at most {@code room} characters in all. */
  static String passagesWithin(List<Conflict> conflicts, int room) {
    int share = room / candidatesIn(conflicts) - SEPARATOR.length();
    return join(conflicts, (conflict, candidate) -> conflict.entryWithin(share, candidate));
  }

  private static String join(List<Conflict> conflicts, BiFunction<Conflict, Piece, String> entry) {
    return conflicts.stream()
        .flatMap(
            conflict ->
                conflict.candidates.stream().map(candidate -> entry.apply(conflict, candidate)))
        .collect(Collectors.joining(SEPARATOR));
  }

  private String heading(Piece candidate) {
    return key() + " was read as " + candidate.json() + " in:\n";
  }

  /** The heading gives way to the passage, since the schema lists the candidates too. */
  private String entryWithin(int length, Piece candidate) {
    int value =
        candidate.source().placesOf(candidate.json()).isEmpty()
            ? 0
            : candidate.json().asText().length();
    String heading = heading(candidate).length() + value < length ? heading(candidate) : "";
    String entry = heading + passage(candidate, Math.max(0, length - heading.length() - value));
    if (entry.length() <= length) {
      return entry;
    }
    return entry.substring(0, Character.isLowSurrogate(entry.charAt(length)) ? length - 1 : length);
  }

  /** The words around a value; for one that is not spelled out, as much of its part as fits. */
  private static String passage(Piece candidate, int share) {
    String part = candidate.source().text();
    List<Span> places = candidate.source().placesOf(candidate.json());
    if (places.isEmpty()) {
      return Json.shorten(part.strip(), share);
    }
    Span place = places.get(0);
    int margin = Math.min(share, LONGEST_PASSAGE) / 2;
    BreakIterator words = BreakIterator.getWordInstance(Locale.ROOT);
    words.setText(part);
    int from = place.start() <= margin ? 0 : words.following(place.start() - margin);
    int to =
        place.end() + margin >= part.length()
            ? part.length()
            : words.preceding(place.end() + margin);
    return part.substring(Math.min(from, place.start()), Math.max(to, place.end())).strip();
  }
}
