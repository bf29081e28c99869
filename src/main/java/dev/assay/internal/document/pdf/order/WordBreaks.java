package dev.assay.internal.document.pdf.order;

import java.util.ArrayList;
import java.util.List;

/** Cuts a run of glyphs into words. */
final class WordBreaks {
  // The narrowest gap between two words, in font sizes.
  private static final float GAP = 0.13f;
  private static final float GAP_IN_UNSPACED_SCRIPTS = 0.5f;

  // The room between spaced-out letters.
  private static final float NARROWEST_TRACKING = 0.06f;
  private static final float WIDEST_TRACKING = 0.45f;
  private static final Glyph SPACE = new Glyph(" ", 0, 0, 0, 0, 0, 0, false);

  private WordBreaks() {}

  /** The words in the order of reading, with their places on the page. */
  static List<PrintedWord> of(List<Glyph> run, Direction direction, boolean onRightToLeftPage) {
    Glyph[] line = withSpaces(run);
    int rightToLeft = 0;
    int letters = 0;
    for (Glyph glyph : run) {
      rightToLeft += Scripts.isRightToLeft(glyph) ? 1 : 0;
      letters += Character.isLetter(glyph.text().charAt(0)) ? 1 : 0;
    }
    if (rightToLeft > 0) {
      Scripts.putInReadingOrder(line, onRightToLeftPage || 2 * rightToLeft >= letters);
    }
    List<PrintedWord> words = new ArrayList<>();
    for (int from = 0, to; from < line.length; from = to) {
      to = from + 1;
      if (isSpace(line[from])) {
        continue;
      }
      // Each Chinese character is a word, so that a value's box holds no more than the value.
      while (to < line.length
          && !isSpace(line[to])
          && !Scripts.isUnspaced(line[to])
          && !Scripts.isUnspaced(line[from])) {
        to++;
      }
      add(line, from, to, direction, words);
    }
    return words;
  }

  private static void add(
      Glyph[] line, int from, int to, Direction direction, List<PrintedWord> words) {
    StringBuilder text = new StringBuilder(to - from);
    float left = Float.MAX_VALUE;
    float top = Float.MAX_VALUE;
    float right = -Float.MAX_VALUE;
    float bottom = -Float.MAX_VALUE;
    for (int i = from; i < to; i++) {
      text.append(line[i].text());
      left = Math.min(left, line[i].x());
      top = Math.min(top, line[i].top());
      right = Math.max(right, line[i].right());
      bottom = Math.max(bottom, line[i].bottom());
    }
    Bounds bounds = direction.onPage(new Bounds(left, top, right, bottom));
    boolean joined = from > 0 && !isSpace(line[from - 1]);
    // One glyph may stand for several words, as a form's field does.
    for (int start = 0, end; start < text.length(); start = end + 1) {
      end = text.indexOf(" ", start) < 0 ? text.length() : text.indexOf(" ", start);
      words.add(new PrintedWord(text.substring(start, end), bounds, joined && start == 0));
    }
  }

  private static boolean isSpace(Glyph glyph) {
    return glyph.text().charAt(0) == ' ';
  }

  private static Glyph[] withSpaces(List<Glyph> run) {
    float tracking = tracking(run);
    List<Glyph> line = new ArrayList<>(run.size() + run.size() / 4);
    line.add(run.get(0));
    for (int i = 1; i < run.size(); i++) {
      Glyph last = run.get(i - 1);
      Glyph next = run.get(i);
      float gap = last.gapTo(next);
      boolean unspaced = Scripts.isUnspaced(last) && Scripts.isUnspaced(next);
      if (gap > tracking + (unspaced ? GAP_IN_UNSPACED_SCRIPTS : GAP) || isDrawnSpace(last, next)) {
        line.add(SPACE);
      }
      line.add(next);
    }
    return line.toArray(Glyph[]::new);
  }

  /** Text that is drawn from the right has its spaces on the other side of each glyph. */
  private static boolean isDrawnSpace(Glyph last, Glyph next) {
    return next.afterSpace()
        && (last.string() == next.string()
            || (last.string() < next.string() && !Scripts.isRightToLeft(next)));
  }

  /** The room between all the letters of a spaced-out heading or number. */
  private static float tracking(List<Glyph> run) {
    float least = Float.MAX_VALUE;
    int tight = 0;
    int gaps = 0;
    for (int i = 1; i < run.size(); i++) {
      if (!run.get(i).afterSpace()) {
        float gap = run.get(i - 1).gapTo(run.get(i));
        gaps++;
        tight += gap < NARROWEST_TRACKING ? 1 : 0;
        least = gap < NARROWEST_TRACKING ? least : Math.min(least, gap);
      }
    }
    return gaps >= 3 && 5 * tight <= gaps && least <= WIDEST_TRACKING ? least : 0;
  }
}
