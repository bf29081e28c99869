package dev.assay.internal.document.pdf;

import static dev.assay.document.DocumentException.Kind.TOO_LARGE;

import dev.assay.document.DocumentException;
import dev.assay.internal.document.pdf.order.Glyph;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.pdfbox.util.Matrix;
import org.jspecify.annotations.Nullable;

/** What is drawn on one page. */
final class PageContent {
  /** Twenty times a page of small print. A page's glyphs are all in memory at once. */
  private static final int MOST_GLYPHS = 500_000;

  /** No more than this is a scanner's name, a date of receipt or a page's number. */
  private static final int GLYPHS_OF_A_STAMP = 100;

  /** The share of the page at each edge in which a court or an archive prints its own lines. */
  private static final float MARGIN = 0.08f;

  /** In font sizes, from the glyph after it. */
  private static final float FARTHEST_SPACE = 2;

  private final DisplayedPage page;
  private final Artwork artwork;
  private final List<Glyph> body = new ArrayList<>();
  private final List<Glyph> stamps = new ArrayList<>();
  private int string;
  private boolean startsString;

  /** Where the space is that was drawn last, unless a glyph has followed it. */
  private Point2D.@Nullable Float space;

  private boolean hasOcrLayer;

  PageContent(DisplayedPage page) {
    this.page = page;
    this.artwork = new Artwork(page);
  }

  DisplayedPage page() {
    return page;
  }

  Artwork artwork() {
    return artwork;
  }

  List<Glyph> body() {
    return body;
  }

  /** The glyphs of watermarks and stamps, which are read apart from the body. */
  List<Glyph> stamps() {
    return stamps;
  }

  void startString() {
    startsString = true;
  }

  void noteInvisibleText() {
    hasOcrLayer = true;
  }

  /**
   * Adds a glyph, unless it is off the page.
   *
   * @param toUserSpace from a space in which the glyph starts at the origin and is one unit high
   * @param advance its width in that space
   */
  void add(String text, Matrix toUserSpace, float advance, boolean isStamp) {
    Matrix matrix = toUserSpace.multiply(page.fromUserSpace());
    if (text.isBlank()) {
      space = text.isEmpty() ? space : matrix.transformPoint(0, 0);
      return;
    }
    float acrossX = matrix.getScaleX();
    float acrossY = matrix.getShearY();
    float unit = (float) Math.sqrt(acrossX * acrossX + acrossY * acrossY);
    // At a right angle to the baseline, so that slanted type is no larger.
    float size = Math.abs(acrossX * matrix.getScaleY() - acrossY * matrix.getShearX()) / unit;
    float x = matrix.getTranslateX() + Math.min(advance, 0) * acrossX;
    float y = matrix.getTranslateY() + Math.min(advance, 0) * acrossY;
    float half = Math.abs(advance) / 2;
    if (size > 0
        && Float.isFinite(size)
        && page.contains(
            x + half * acrossX + size / 4 * acrossY / unit,
            y + half * acrossY - size / 4 * acrossX / unit)) {
      float angle =
          acrossY == 0 && acrossX > 0 ? 0 : (float) Math.toDegrees(Math.atan2(acrossY, acrossX));
      // A space that ended the line above parts nothing here.
      boolean afterSpace = space != null && space.distance(x, y) < FARTHEST_SPACE * size;
      string += startsString ? 1 : 0;
      startsString = false;
      (isStamp ? stamps : body)
          .add(new Glyph(text, x, y, angle, 2 * half * unit, size, string, afterSpace));
    }
    space = null;
    if (body.size() + stamps.size() > MOST_GLYPHS) {
      throw new DocumentException(
          TOO_LARGE, "A page of the PDF has more than " + MOST_GLYPHS + " characters", null);
    }
  }

  /** Makes one glyph of the body's last few, for which the file gives the text itself. */
  void replaceFrom(int first, String text) {
    List<Glyph> replaced = body.subList(first, body.size());
    Glyph start = replaced.get(0);
    float width = start.width();
    for (Glyph glyph : replaced) {
      float distance = (float) Math.hypot(glyph.x() - start.x(), glyph.y() - start.y());
      if (distance > 2 * replaced.size() * start.size()) {
        return;
      }
      width = Math.max(width, distance + glyph.width());
    }
    replaced.clear();
    if (text.isBlank()) {
      space = text.isEmpty() ? space : new Point2D.Float(start.x(), start.y());
    } else {
      body.add(start.with(text, width));
    }
  }

  /** Whether so many glyphs have no meaning, or a senseless one, that the text is of no use. */
  boolean isGarbled() {
    int unknown = 0;
    int letters = 0;
    BitSet seen = new BitSet();
    StringBuilder asTheyCome = new StringBuilder();
    for (Glyph glyph : body) {
      char first = glyph.text().charAt(0);
      unknown += glyph.text().equals(Typeface.UNKNOWN) ? 1 : 0;
      letters += Character.isLetter(first) ? 1 : 0;
      if (!seen.get(first)) {
        seen.set(first);
        asTheyCome.append(first);
      }
    }
    // A font that is cut down to the letters in use may number them as they come.
    return 3 * unknown > body.size()
        || (2 * letters < body.size() && asTheyCome.indexOf("#$%&") >= 0);
  }

  /** Whether what the page says may be in a picture, with at most a stamp as text. */
  boolean mayBeAPicture() {
    if (body.isEmpty()) {
      return artwork.mayShowWords();
    }
    return artwork.mayShowAPageOfText()
        && !hasOcrLayer
        && body.stream().filter(this::isWithinMargins).limit(GLYPHS_OF_A_STAMP).count()
            < GLYPHS_OF_A_STAMP;
  }

  private boolean isWithinMargins(Glyph glyph) {
    return Math.abs(glyph.x() / page.width() - 0.5) < 0.5 - MARGIN / 2
        && Math.abs(glyph.y() / page.height() - 0.5) < 0.5 - MARGIN;
  }
}
