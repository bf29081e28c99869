package dev.assay.internal.document.pdf.order;

import dev.assay.internal.support.Search;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An empty strip that runs down through some lines. It may part two columns of the page, which are
 * read one after the other, or two columns of a table, which are read across. To cut a table does
 * far more harm than to read two blocks across, so a doubt counts for the table.
 *
 * @param x where the text on its right starts
 * @param from its first line
 * @param to the line after its last
 */
record Gutter(List<List<Phrase>> lines, float x, int from, int to) {
  /** In font sizes. */
  static final float NARROWEST = 0.7f;

  /** How far a heading may be from its column, in font sizes. */
  private static final float FARTHEST_HEADING = 3.5f;

  private enum Verdict {
    APART,
    ACROSS,
    EITHER,
    ONE_SIDED
  }

  /** The longest gutter that passes just before a phrase of a line. */
  static Gutter before(Phrase phrase, int line, List<List<Phrase>> lines) {
    float x = phrase.left() - 0.2f * phrase.size();
    float start = phrase.left() - NARROWEST * phrase.size();
    int from = line + 1;
    while (from > 0 && isEmpty(lines.get(from - 1), start, x)) {
      from--;
    }
    int to = line + 1;
    while (from <= line && to < lines.size() && isEmpty(lines.get(to), start, x)) {
      to++;
    }
    return new Gutter(lines, x, from, to);
  }

  private static boolean isEmpty(List<Phrase> line, float start, float end) {
    for (Phrase phrase : line) {
      if (phrase.left() >= end) {
        return true;
      } else if (phrase.right() > start) {
        return false;
      }
    }
    return true;
  }

  int length() {
    return to - from;
  }

  /** The index in a line of the first phrase on the right. */
  int indexIn(List<Phrase> line) {
    return Search.first(line.size(), i -> line.get(i).left() >= x);
  }

  List<List<Phrase>> left() {
    return side(true);
  }

  List<List<Phrase>> right() {
    return side(false);
  }

  private List<List<Phrase>> side(boolean left) {
    List<List<Phrase>> side = new ArrayList<>();
    for (List<Phrase> line : lines.subList(from, to)) {
      int index = indexIn(line);
      List<Phrase> part = left ? line.subList(0, index) : line.subList(index, line.size());
      if (!part.isEmpty()) {
        side.add(part);
      }
    }
    return side;
  }

  /**
   * The first stretch that parts columns of the page. It is judged band by band, since a gutter
   * between two addresses may run on through the table below them.
   */
  Optional<Gutter> stretchBetweenColumns() {
    int start = from;
    int end = -1;
    for (Gutter band : bands()) {
      Verdict verdict = band.judge();
      boolean isNear =
          band.from > from
              && Baselines.pitch(lines.get(band.from - 1), lines.get(band.from))
                  <= FARTHEST_HEADING;
      if (end < 0 && !isNear) {
        start = band.from;
      }
      if (verdict == Verdict.APART
          || (verdict == Verdict.ONE_SIDED && end == band.from && isNear)) {
        end = band.to;
      } else if (end >= 0 && verdict == Verdict.ACROSS) {
        break;
      } else if (end < 0
          && (verdict == Verdict.ACROSS || (verdict == Verdict.EITHER && band.length() > 2))) {
        start = band.to;
      }
    }
    return end < 0 ? Optional.empty() : Optional.of(new Gutter(lines, x, start, end));
  }

  /** The stretches between the empty lines that cross the page. */
  private List<Gutter> bands() {
    List<Gutter> bands = new ArrayList<>();
    for (int start = from, end = from + 1; end <= to; end++) {
      if (end == to || Baselines.standApart(lines.get(end - 1), lines.get(end))) {
        bands.add(new Gutter(lines, x, start, end));
        start = end;
      }
    }
    return bands;
  }

  private Verdict judge() {
    List<List<Phrase>> leftLines = left();
    List<List<Phrase>> rightLines = right();
    if (leftLines.isEmpty() || rightLines.isEmpty()) {
      return Verdict.ONE_SIDED;
    }
    Side left = Side.left(leftLines);
    Side right = Side.right(rightLines);
    if (right.hasFiguresAtEdge() || left.isFigures() || partsLabelsFromValues() || partsAHeader()) {
      return Verdict.ACROSS;
    } else if (length() == 1) {
      boolean areHeadings = right.hasLabelsAtEdge() && !left.hasAmounts() && !right.hasAmounts();
      return areHeadings ? Verdict.EITHER : Verdict.ACROSS;
    } else if (!left.isBeside(right)) {
      return Verdict.EITHER;
    }
    boolean level = left.isLevelWith(right);
    if (left.hasLabelsAtEdge() && !left.isProse() && (level || !left.isFields())) {
      return level && !right.isProse() ? Verdict.ACROSS : Verdict.EITHER;
    } else if (left.hasAmounts() || right.hasAmounts()) {
      return areApartDespiteAmounts(left, right, level) ? Verdict.APART : Verdict.ACROSS;
    } else if (areApart(left, right, level)) {
      return Verdict.APART;
    }
    return level && left.isStack() && right.isStack() ? Verdict.ACROSS : Verdict.EITHER;
  }

  /** Whether on most lines a label with a colon is on its left, and no such label on its right. */
  private boolean partsLabelsFromValues() {
    int lead = 0;
    for (List<Phrase> line : lines.subList(from, to)) {
      int index = indexIn(line);
      if (index > 0 && index < line.size()) {
        lead += line.get(index - 1).endsInColon() && !line.get(index).endsInColon() ? 1 : -1;
      }
    }
    return lead > 0;
  }

  /** Whether it runs through three or more headings, and then through a row with a figure. */
  private boolean partsAHeader() {
    for (int i = from; i + 1 < to; i++) {
      List<Phrase> header = lines.get(i);
      List<Phrase> row = lines.get(i + 1);
      if (header.size() > 2
          && header.stream().allMatch(Phrase::isHeading)
          && row.size() > 2
          && row.stream().anyMatch(Phrase::isFigure)
          && partsOneBaseline(header)
          && partsOneBaseline(row)) {
        return true;
      }
    }
    return false;
  }

  private boolean partsOneBaseline(List<Phrase> line) {
    int index = indexIn(line);
    return index > 0 && index < line.size() && line.get(index - 1).sharesBaseline(line.get(index));
  }

  private static boolean areApart(Side left, Side right, boolean level) {
    boolean leftIsBlock = left.isProse() || left.isAddress();
    boolean rightIsBlock = right.isProse() || right.isAddress();
    if ((leftIsBlock && rightIsBlock)
        || (left.isAddress() && right.isFields())
        || (left.isFields() && right.isAddress())) {
      return true;
    }
    boolean drawnApart = left.isDrawnApartFrom(right);
    if (leftIsBlock || rightIsBlock) {
      return drawnApart || !level;
    }
    return left.isStack()
        && right.isStack()
        && (level
            ? drawnApart && !right.endsInFigures() && !left.hasFiguresAtEdge()
            : drawnApart || !right.endsInFigures());
  }

  /** A table's amounts belong with what stands beside them, unless that is plainly not a row. */
  private static boolean areApartDespiteAmounts(Side left, Side right, boolean level) {
    Side table = left.hasAmounts() ? left : right;
    Side block = left.hasAmounts() ? right : left;
    boolean drawnApart = left.isDrawnApartFrom(right);
    if (!table.isStack() || !block.isStack()) {
      return false;
    } else if (block.hasAmounts()) {
      return drawnApart
          && (left.isProse() || right.isProse() || (!level && left.isFields() && right.isFields()));
    } else if (level) {
      return drawnApart && (block.isProse() || (block.isAddress() && table.isFields()));
    }
    return block.isAddress() || (drawnApart && (block.isProse() || table.isFields()));
  }
}
