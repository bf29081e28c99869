package dev.assay.internal.engine.parts;

import dev.assay.Span;
import dev.assay.internal.schema.ChoiceQuestion;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Json;
import java.text.BreakIterator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * A field for which the parts gave different values.
 *
 * @param candidates each value, in the first part that gave it
 */
public record Conflict(FieldPath path, String description, List<Piece> candidates) {
  private static final int LONGEST_PASSAGE = 400;
  private static final int SHORTEST_PASSAGE = 80;

  ChoiceQuestion.Item asItem() {
    return new ChoiceQuestion.Item(
        path, description, candidates.stream().map(Piece::json).toList());
  }

  /**
   * The passage behind each candidate. Together they take about {@code room} characters at most.
   */
  public static String passages(List<Conflict> conflicts, int room) {
    int count = conflicts.stream().mapToInt(conflict -> conflict.candidates().size()).sum();
    int share = Math.max(room / count, SHORTEST_PASSAGE);
    StringJoiner text = new StringJoiner("\n\n");
    for (Conflict conflict : conflicts) {
      for (Piece candidate : conflict.candidates()) {
        text.add(
            ChoiceQuestion.keyOf(conflict.path)
                + " was read as "
                + candidate.json()
                + " in:\n"
                + passage(candidate, share));
      }
    }
    return text.toString();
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
