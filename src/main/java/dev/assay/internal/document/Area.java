package dev.assay.internal.document;

/** A rectangle, in fractions of a page as it is displayed, from the top left corner. */
public record Area(float left, float top, float right, float bottom) {
  /** The part of the rectangle between these edges that lies on the page. */
  public static Area of(double left, double top, double right, double bottom) {
    return new Area(
        onPage(Math.min(left, right)),
        onPage(Math.min(top, bottom)),
        onPage(Math.max(left, right)),
        onPage(Math.max(top, bottom)));
  }

  private static float onPage(double edge) {
    return edge > 0 ? (float) Math.min(edge, 1) : 0;
  }

  /** Whether the two are side by side, or one above the other as the words of a turned line are. */
  boolean isInLineWith(Area other) {
    float middle = (other.top + other.bottom) / 2;
    float ownMiddle = (top + bottom) / 2;
    return (top <= middle && middle <= bottom)
        || (other.top <= ownMiddle && ownMiddle <= other.bottom)
        || Math.abs(left - other.left) + Math.abs(right - other.right) < (right - left) / 20;
  }

  /** The smallest rectangle that holds both. */
  public Area union(Area other) {
    return new Area(
        Math.min(left, other.left),
        Math.min(top, other.top),
        Math.max(right, other.right),
        Math.max(bottom, other.bottom));
  }
}
