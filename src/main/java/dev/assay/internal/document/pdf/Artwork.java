package dev.assay.internal.document.pdf;

import dev.assay.internal.document.Area;
import dev.assay.internal.document.pdf.order.Bounds;
import java.util.ArrayList;
import java.util.List;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSNumber;
import org.apache.pdfbox.util.Matrix;

/**
 * What a page draws besides text: the rules of its tables, and whatever may be a picture of text.
 */
final class Artwork {
  private static final int MOST_RULES = 20_000;

  /** In points. A filled rectangle that is wider is a background. */
  private static final float WIDEST_RULE = 2;

  // Frames and rules take few strokes, a word that is drawn in outline dozens, a page thousands.
  private static final int STROKES_OF_A_WORD = 40;
  private static final int STROKES_OF_A_PAGE = 2_000;

  private final DisplayedPage page;
  private final List<Bounds> rules = new ArrayList<>();
  private final List<Bounds> lines = new ArrayList<>();
  private final List<Bounds> rectangles = new ArrayList<>();
  private float x;
  private float y;
  private int strokesOfPath;
  private int strokes;
  private double covered;
  private boolean hasImage;

  Artwork(DisplayedPage page) {
    this.page = page;
  }

  /** Follows an operator, if it is one that makes or paints a path. */
  void draw(String operator, List<COSBase> operands, Matrix toUserSpace) {
    switch (operator) {
      case "m" -> moveTo(operands);
      case "l" -> {
        float fromX = x;
        float fromY = y;
        moveTo(operands);
        add(lines, page.boundsOf(toUserSpace, fromX, fromY, x, y));
      }
      case "c", "v", "y" -> {
        moveTo(operands);
        strokesOfPath++;
      }
      case "re" -> {
        x = number(operands, 0);
        y = number(operands, 1);
        add(
            rectangles,
            page.boundsOf(toUserSpace, x, y, x + number(operands, 2), y + number(operands, 3)));
      }
      case "S", "s", "B", "B*", "b", "b*" -> paint(true);
      case "f", "F", "f*" -> paint(false);
      case "n" -> endPath();
      // A pattern may hold an image.
      case "scn" ->
          hasImage |= operands.stream().anyMatch(operand -> !(operand instanceof COSNumber));
      default -> {}
    }
  }

  private void moveTo(List<COSBase> operands) {
    x = number(operands, operands.size() - 2);
    y = number(operands, operands.size() - 1);
  }

  private static float number(List<COSBase> operands, int index) {
    return index >= 0 && index < operands.size() && operands.get(index) instanceof COSNumber number
        ? number.floatValue()
        : 0;
  }

  private void paint(boolean stroked) {
    for (Bounds box : rectangles) {
      if (stroked) {
        add(rules, new Bounds(box.left(), box.top(), box.left(), box.bottom()));
        add(rules, new Bounds(box.right(), box.top(), box.right(), box.bottom()));
        add(rules, new Bounds(box.left(), box.top(), box.right(), box.top()));
        add(rules, new Bounds(box.left(), box.bottom(), box.right(), box.bottom()));
      } else if (Math.min(box.right() - box.left(), box.bottom() - box.top()) <= WIDEST_RULE) {
        add(rules, box);
      }
    }
    if (stroked) {
      lines.forEach(line -> add(rules, line));
    }
    strokes += strokesOfPath + (stroked ? 0 : lines.size());
    endPath();
  }

  private void endPath() {
    lines.clear();
    rectangles.clear();
    strokesOfPath = 0;
  }

  private static void add(List<Bounds> list, Bounds bounds) {
    if (list.size() < MOST_RULES) {
      list.add(bounds);
    }
  }

  /** An image fills the unit square. */
  void drawImage(Matrix toUserSpace) {
    Area area = page.areaOf(page.boundsOf(toUserSpace, 0, 0, 1, 1));
    covered += (area.right() - area.left()) * (area.bottom() - area.top());
    hasImage = true;
  }

  List<Bounds> rules() {
    return rules;
  }

  boolean mayShowWords() {
    return hasImage || strokes >= STROKES_OF_A_WORD;
  }

  boolean mayShowAPageOfText() {
    return covered >= 0.5 || strokes >= STROKES_OF_A_PAGE;
  }
}
