package dev.assay.internal.document.pdf.order;

/**
 * One drawn character, or the several of a ligature.
 *
 * @param x with {@code y}, where it starts on its baseline
 * @param angle the direction of writing, in degrees clockwise from the right
 * @param size the height of its font
 * @param string the number of the string that drew it, which rises in the order of drawing
 * @param afterSpace whether a space was drawn just before it
 */
public record Glyph(
    String text,
    float x,
    float y,
    float angle,
    float width,
    float size,
    int string,
    boolean afterSpace) {
  private static final float ASCENT = 0.8f;
  private static final float DESCENT = 0.2f;

  // These five are for a glyph that has been turned upright.

  float right() {
    return x + width;
  }

  float middle() {
    return x + width / 2;
  }

  float top() {
    return y - ASCENT * size;
  }

  float bottom() {
    return y + DESCENT * size;
  }

  /** The room before the next glyph on the right, in font sizes. */
  float gapTo(Glyph next) {
    return (next.x - right()) / Math.max(size, next.size);
  }

  public Glyph with(String otherText, float otherWidth) {
    return new Glyph(otherText, x, y, angle, otherWidth, size, string, afterSpace);
  }
}
