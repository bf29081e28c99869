package dev.assay.internal.evidence;

import dev.assay.internal.evidence.dates.DateReader.Depth;
import dev.assay.internal.evidence.texts.Letters;
import dev.assay.internal.evidence.texts.Matches;
import java.time.LocalDate;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** How plainly a source speaks of a field, or of its value. */
public final class Mentions {
  private static final int MOST_PLACES = 24;

  /** A negation in a few widely used languages, and up to two words after it. */
  private static final Pattern NEGATION =
      Pattern.compile(
          "(?iU)(?:\\b(?:no|not|non|never|without|nicht|kein\\w*|ohne|pas|sans|sin|não|niet|geen|не)|n['’]t)"
              + "[\\h-]+(?:\\w+[\\h-]+){0,2}\\z");

  private static final int LONGEST_NEGATION = 40;

  private final Source source;
  private final Map<String, Double> shares = new HashMap<>();
  private final Map<Boolean, Long> counts = new HashMap<>();

  public Mentions(Source source) {
    this.source = source;
  }

  /** The share of a name's words that the source has, with any ending. */
  public double shareOf(String name) {
    return shares.computeIfAbsent(
        name,
        unused ->
            FieldLabel.wordsOf(name).stream()
                .filter(word -> word.length() >= 3 || !word.matches("[a-z]+"))
                .mapToDouble(
                    word ->
                        source.texts().wordsStarting(FieldLabel.stemOf(word)).length > 0 ? 1 : 0)
                .average()
                .orElse(0));
  }

  /**
   * 1 if the source has a word of a field's name, -1 if a negation goes shortly before one, and 0
   * if it has none.
   */
  public int polarityOf(String name) {
    Letters text = source.letters();
    int polarity = 0;
    for (String word : FieldLabel.wordsOf(name)) {
      int[] places =
          word.length() < 4 ? new int[0] : source.texts().wordsStarting(FieldLabel.stemOf(word));
      for (int i = 0; i < Math.min(places.length, MOST_PLACES); i++) {
        int end = text.start(places[i]);
        if (NEGATION
            .matcher(text.text())
            .useTransparentBounds(true)
            .region(Math.max(0, end - LONGEST_NEGATION), end)
            .find()) {
          return -1;
        }
        polarity = 1;
      }
    }
    return polarity;
  }

  /** How well the words beside the best of the value's places name its field, from 0 to about 1. */
  public double labelOf(Leaf leaf) {
    Matches matches = source.matchesOf(leaf);
    FieldLabel label = new FieldLabel(leaf, source.letters());
    return IntStream.range(0, Math.min(matches.size(), MOST_PLACES))
        .mapToDouble(i -> label.score(matches.start(i), matches.end(i)))
        .max()
        .orElse(0);
  }

  /** Whether the description of the leaf's field has the words of its value. */
  public boolean isInDescription(Leaf leaf) {
    List<String> words = FieldLabel.wordsOf(leaf.value().asText());
    return !words.isEmpty()
        && Collections.indexOfSubList(FieldLabel.wordsOf(leaf.description()), words) >= 0;
  }

  /** How many other numbers the source has, or for a date how many other dates. */
  public int rivalsOf(Leaf leaf) {
    long all =
        counts.computeIfAbsent(
            leaf.kind().isDate(),
            dates ->
                dates
                    ? source.dates(Depth.ENGLISH).values().stream()
                        .filter(LocalDate.class::isInstance)
                        .count()
                    : source.numbers().values().size());
    return (int) Math.max(0, all - 1);
  }
}
