package dev.assay.internal.document.pdf.order;

import static java.util.stream.Collectors.partitioningBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Reads a page: glyphs make phrases, gutters part the phrases into blocks, and each block is read
 * across. Text in another direction than the page's own, and a watermark, come after the rest.
 */
public final class ReadingOrder {
  /** So much larger than the text beneath it is a stamp. */
  private static final float STAMP = 1.5f;

  /** A page with more is a map or a drawing, and is read line by line. */
  private static final int MOST_PHRASES = 5_000;

  private ReadingOrder() {}

  /**
   * The lines that the glyphs make.
   *
   * @param glyphs in the order of drawing, without spaces
   * @param rules the ruled lines, which part cells that nearly touch
   * @param checkTime throws if the time is up
   */
  public static List<TextLine> of(List<Glyph> glyphs, List<Bounds> rules, Runnable checkTime) {
    List<TextLine> text = new ArrayList<>();
    for (List<Glyph> group : Direction.group(glyphs)) {
      List<Phrase> phrases = phrasesOf(group, rules);
      if (phrases.size() > MOST_PHRASES) {
        text.addAll(Grid.of(Baselines.of(phrases)));
        continue;
      }
      float large = STAMP * usualSize(phrases);
      Map<Boolean, List<Phrase>> byStamp =
          phrases.stream()
              .collect(partitioningBy(one -> one.size() >= large && coversText(one, phrases)));
      for (boolean isStamp : List.of(false, true)) {
        Columns.blocksOf(byStamp.getOrDefault(isStamp, List.of()), checkTime)
            .forEach(block -> text.addAll(Grid.of(block)));
      }
    }
    return text;
  }

  private static List<Phrase> phrasesOf(List<Glyph> group, List<Bounds> rules) {
    Direction direction = Direction.of(group);
    List<Glyph> upright = new ArrayList<>(group.size());
    int rightToLeftLead = 0;
    for (Glyph glyph : group) {
      upright.add(direction.upright(glyph));
      rightToLeftLead +=
          Scripts.isRightToLeft(glyph) ? 1 : Character.isLetter(glyph.text().charAt(0)) ? -1 : 0;
    }
    boolean mirrored = rightToLeftLead > 0;
    return Runs.of(Overprint.undo(upright), direction.uprightRules(rules)).stream()
        .map(run -> Phrase.of(run, direction, mirrored))
        .toList();
  }

  private static float usualSize(List<Phrase> phrases) {
    double[] sizes = phrases.stream().mapToDouble(Phrase::size).sorted().toArray();
    return sizes.length == 0 ? 0 : (float) sizes[(sizes.length - 1) / 2];
  }

  /** Whether the middle of some smaller text lies within the height of its capitals. */
  private static boolean coversText(Phrase large, List<Phrase> phrases) {
    for (Phrase other : phrases) {
      float above = large.baseline() - (other.baseline() - other.size() / 3);
      if (large.size() >= STAMP * other.size()
          && above > 0
          && above < 0.7f * large.size()
          && large.overlap(other) > other.size()) {
        return true;
      }
    }
    return false;
  }
}
