package dev.assay.internal.document.pdf.order;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A direction of writing. It turns the page so that such text is upright, and back again. */
record Direction(float cos, float sin) {
  /** By so many degrees the lines of a scan's text layer may differ. */
  private static final int SKEW = 3;

  private static final int FULL_TURN = 360;

  /** The glyphs of each direction, in the order of drawing. The most used direction is first. */
  static List<List<Glyph>> group(List<Glyph> glyphs) {
    int[] counts = new int[FULL_TURN];
    glyphs.forEach(glyph -> counts[degreeOf(glyph)]++);
    int[] groupOfDegree = new int[FULL_TURN];
    List<List<Glyph>> groups = new ArrayList<>();
    for (int most = mostUsed(counts); counts[most] > 0; most = mostUsed(counts)) {
      for (int near = most - SKEW; near <= most + SKEW; near++) {
        int degree = Math.floorMod(near, FULL_TURN);
        if (counts[degree] > 0) {
          groupOfDegree[degree] = groups.size();
          counts[degree] = 0;
        }
      }
      groups.add(new ArrayList<>());
    }
    glyphs.forEach(glyph -> groups.get(groupOfDegree[degreeOf(glyph)]).add(glyph));
    return groups;
  }

  private static int degreeOf(Glyph glyph) {
    return Math.floorMod(Math.round(glyph.angle()), FULL_TURN);
  }

  private static int mostUsed(int[] counts) {
    int most = 0;
    for (int degree = 1; degree < counts.length; degree++) {
      most = counts[degree] > counts[most] ? degree : most;
    }
    return most;
  }

  /** The mean direction of a group. */
  static Direction of(List<Glyph> group) {
    float first = group.get(0).angle();
    double sum = 0;
    for (Glyph glyph : group) {
      sum += glyph.angle() == first ? 0 : Math.IEEEremainder(glyph.angle() - first, FULL_TURN);
    }
    double radians = Math.toRadians(first + sum / group.size());
    return new Direction((float) Math.cos(radians), (float) Math.sin(radians));
  }

  Glyph upright(Glyph glyph) {
    return isUpright()
        ? glyph
        : new Glyph(
            glyph.text(),
            glyph.x() * cos + glyph.y() * sin,
            glyph.y() * cos - glyph.x() * sin,
            0,
            glyph.width(),
            glyph.size(),
            glyph.string(),
            glyph.afterSpace());
  }

  /** Those of the page's ruled lines that cross this direction, turned upright, from the left. */
  List<Bounds> uprightRules(List<Bounds> rules) {
    return rules.stream()
        .map(rule -> turn(rule, -sin))
        .filter(rule -> rule.bottom() - rule.top() > 2 * (rule.right() - rule.left()))
        .sorted(Comparator.comparingDouble(Bounds::left))
        .toList();
  }

  Bounds onPage(Bounds upright) {
    return turn(upright, sin);
  }

  private Bounds turn(Bounds bounds, float sine) {
    if (isUpright()) {
      return bounds;
    }
    float x = (bounds.left() + bounds.right()) / 2;
    float y = (bounds.top() + bounds.bottom()) / 2;
    float width = bounds.right() - x;
    float height = bounds.bottom() - y;
    float reachX = Math.abs(width * cos) + Math.abs(height * sine);
    float reachY = Math.abs(width * sine) + Math.abs(height * cos);
    float middleX = x * cos - y * sine;
    float middleY = x * sine + y * cos;
    return new Bounds(middleX - reachX, middleY - reachY, middleX + reachX, middleY + reachY);
  }

  private boolean isUpright() {
    return sin == 0 && cos > 0;
  }
}
