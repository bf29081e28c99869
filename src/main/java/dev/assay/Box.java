package dev.assay;

import dev.assay.internal.document.Area;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A rectangle on a page of a document. Its edges are fractions of the page as it is displayed, from
 * 0 at the top left corner to 1, so they hold at any zoom and on a turned page. Immutable.
 */
public final class Box {
  private final int page;
  private final Area area;

  Box(int page, Area area) {
    this.page = page;
    this.area = area;
  }

  /** The page, from 1. In an attachment, which {@link Span#source()} names, it is that file's. */
  public int page() {
    return page;
  }

  /** The left edge, as a fraction of the page's width. */
  public double left() {
    return area.left();
  }

  /** The top edge, as a fraction of the page's height. */
  public double top() {
    return area.top();
  }

  /** The right edge, as a fraction of the page's width. */
  public double right() {
    return area.right();
  }

  /** The bottom edge, as a fraction of the page's height. */
  public double bottom() {
    return area.bottom();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Box that && page == that.page && area.equals(that.area);
  }

  @Override
  public int hashCode() {
    return 31 * page + area.hashCode();
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "Box[page %d, %.3f, %.3f, %.3f, %.3f]",
        page,
        left(),
        top(),
        right(),
        bottom());
  }
}
