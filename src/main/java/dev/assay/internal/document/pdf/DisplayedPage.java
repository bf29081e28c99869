package dev.assay.internal.document.pdf;

import dev.assay.internal.document.Area;
import dev.assay.internal.document.pdf.order.Bounds;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.util.Matrix;

/**
 * A page as it is displayed: cropped and turned, and measured from its top left corner.
 *
 * @param fromUserSpace takes the coordinates of the page's content to these
 */
record DisplayedPage(Matrix fromUserSpace, float width, float height) {
  static DisplayedPage of(PDPage page) {
    PDRectangle crop = page.getCropBox();
    float left = crop.getLowerLeftX();
    float right = crop.getUpperRightX();
    float bottom = crop.getLowerLeftY();
    float top = crop.getUpperRightY();
    Matrix matrix =
        switch (page.getRotation()) {
          case 90 -> new Matrix(0, 1, 1, 0, -bottom, -left);
          case 180 -> new Matrix(-1, 0, 0, 1, right, -bottom);
          case 270 -> new Matrix(0, -1, -1, 0, top, right);
          default -> new Matrix(1, 0, 0, -1, -left, top);
        };
    return page.getRotation() % 180 == 0
        ? new DisplayedPage(matrix, crop.getWidth(), crop.getHeight())
        : new DisplayedPage(matrix, crop.getHeight(), crop.getWidth());
  }

  /** The bounds of two corners, which a matrix takes to user space. */
  Bounds boundsOf(Matrix toUserSpace, float x, float y, float otherX, float otherY) {
    Matrix matrix = toUserSpace.multiply(fromUserSpace);
    var one = matrix.transformPoint(x, y);
    var other = matrix.transformPoint(otherX, otherY);
    return new Bounds(
        Math.min(one.x, other.x),
        Math.min(one.y, other.y),
        Math.max(one.x, other.x),
        Math.max(one.y, other.y));
  }

  Area areaOf(Bounds bounds) {
    return Area.of(
        bounds.left() / width,
        bounds.top() / height,
        bounds.right() / width,
        bounds.bottom() / height);
  }

  boolean contains(float x, float y) {
    return x >= 0 && x <= width && y >= 0 && y <= height;
  }
}
