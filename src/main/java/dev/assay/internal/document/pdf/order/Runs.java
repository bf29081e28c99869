package dev.assay.internal.document.pdf.order;

import dev.assay.internal.support.Search;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Gathers upright glyphs into runs: text on one line, with nothing wider than a space in it. The
 * order of drawing is followed first, so that two texts which overlap are not shuffled together.
 */
final class Runs {
  // The widest gap within a run, in font sizes.
  private static final float GAP = 0.9f;
  private static final float GAP_IN_A_SENTENCE = 1.6f;

  // The width of a space in the usual fonts.
  private static final float NARROWEST_SPACE = 0.2f;
  private static final float WIDEST_SPACE = 0.36f;

  /** A gap that is no more than an error of rounding. */
  private static final float NO_GAP = 0.03f;

  private static final int MOST_RULES_IN_A_GAP = 200;
  private static final int LONGEST_RUN_WITH_HOLES = 500;

  /** Glyphs from left to right. */
  record Run(List<Glyph> glyphs, float left, float baseline, float size) implements Baselines.Item {
    static Run of(List<Glyph> glyphs) {
      Glyph middle = glyphs.get(glyphs.size() / 2);
      // The middle glyph may be a superscript.
      Glyph usual = glyphs.get(0).size() > 1.1f * middle.size() ? glyphs.get(0) : middle;
      return new Run(glyphs, glyphs.get(0).x(), usual.y(), usual.size());
    }
  }

  private final List<Bounds> rules;
  private final boolean drawsSpaces;

  private Runs(List<Bounds> rules, boolean drawsSpaces) {
    this.rules = rules;
    this.drawsSpaces = drawsSpaces;
  }

  /** The rules are the upright lines of tables, from the left. */
  static List<Run> of(List<Glyph> glyphs, List<Bounds> rules) {
    int spaces = 0;
    for (Glyph glyph : glyphs) {
      spaces += glyph.afterSpace() ? 1 : 0;
    }
    Runs runs = new Runs(rules, spaces > glyphs.size() / 100);
    List<Run> joined = new ArrayList<>();
    Baselines.of(runs.asDrawn(glyphs)).forEach(line -> runs.join(line, joined));
    return joined;
  }

  private List<Run> asDrawn(List<Glyph> glyphs) {
    List<Run> runs = new ArrayList<>();
    for (int from = 0, to = 1; to <= glyphs.size(); to++) {
      if (to == glyphs.size() || !continues(glyphs.get(to - 1), glyphs.get(to))) {
        runs.add(Run.of(glyphs.subList(from, to)));
        from = to;
      }
    }
    return runs;
  }

  /** Some programs draw a line in pieces: font by font, or from the right. */
  private void join(List<Run> line, List<Run> joined) {
    List<Glyph> open = new ArrayList<>(line.get(0).glyphs());
    for (Run run : line.subList(1, line.size())) {
      Glyph last = open.get(open.size() - 1);
      if (continues(last, run.glyphs().get(0))) {
        open.addAll(run.glyphs());
      } else if (run.left() >= last.x() || !fillHoles(open, run)) {
        joined.add(Run.of(open));
        open = new ArrayList<>(run.glyphs());
      }
    }
    joined.add(Run.of(open));
  }

  /** Adds the run's glyphs among the others, if there is room for each. */
  private static boolean fillHoles(List<Glyph> open, Run run) {
    if (open.size() > LONGEST_RUN_WITH_HOLES) {
      return false;
    }
    List<Glyph> all = new ArrayList<>(open);
    all.addAll(run.glyphs());
    all.sort(Comparator.comparingDouble(Glyph::x));
    for (int i = 1; i < all.size(); i++) {
      if (collide(all.get(i - 1), all.get(i)) || !areLevel(all.get(i - 1), all.get(i))) {
        return false;
      }
    }
    open.clear();
    open.addAll(all);
    return true;
  }

  private boolean continues(Glyph last, Glyph next) {
    float gap = last.gapTo(next);
    // A font's widths may be wrong, so glyphs of one string never collide.
    boolean follows = last.string() == next.string() ? next.x() >= last.x() : !collide(last, next);
    return follows
        && areLevel(last, next)
        && isWithinARun(last, next, gap)
        && !isRuledOff(last, next, gap);
  }

  private static boolean areLevel(Glyph one, Glyph other) {
    return Baselines.areLevel(one.y(), one.size(), other.y(), other.size());
  }

  private static boolean collide(Glyph left, Glyph right) {
    return left.right() - right.x() > Math.min(0.2f * left.size(), left.width() / 2);
  }

  private boolean isWithinARun(Glyph last, Glyph next, float gap) {
    if (Math.abs(gap) < NO_GAP) {
      return true;
    }
    char end = last.text().charAt(last.text().length() - 1);
    char start = next.text().charAt(0);
    boolean inSentence = (Character.isLowerCase(end) || end == ',') && Character.isLowerCase(start);
    if (last.string() == next.string()) {
      // A justified line may be very loose, and a typist puts two spaces after a full stop.
      boolean afterStop =
          end == '.' && Character.isLetter(start) && (next.afterSpace() || !drawsSpaces);
      return gap <= (inSentence || afterStop ? GAP_IN_A_SENTENCE : GAP);
    } else if (!drawsSpaces || Scripts.isRightToLeft(last) || Scripts.isRightToLeft(next)) {
      return gap <= GAP;
    } else if (last.string() + 1 == next.string()) {
      return gap <= (next.afterSpace() || inSentence ? GAP : WIDEST_SPACE);
    }
    // What was drawn at another time is another cell, unless just a space is between them.
    return gap >= NARROWEST_SPACE && gap <= (next.afterSpace() ? GAP : WIDEST_SPACE);
  }

  /** Text that only runs over its cell's edge is not cut there. */
  private boolean isRuledOff(Glyph last, Glyph next, float gap) {
    if (last.string() == next.string() ? gap < WIDEST_SPACE : Math.abs(gap) < NO_GAP) {
      return false;
    }
    float y = next.y() - next.size() / 3;
    int first = Search.first(rules.size(), i -> rules.get(i).left() > last.middle());
    for (int i = first; i < Math.min(rules.size(), first + MOST_RULES_IN_A_GAP); i++) {
      Bounds rule = rules.get(i);
      if (rule.left() >= next.middle()) {
        return false;
      } else if (rule.top() < y && y < rule.bottom()) {
        return true;
      }
    }
    return false;
  }
}
