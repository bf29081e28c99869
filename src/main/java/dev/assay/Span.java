package dev.assay;

import dev.assay.internal.document.Layout;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A stretch of an input's text. Immutable. */
public final class Span {
  private final int start;
  private final int end;
  private final int otherMatches;
  private final String whole;
  private final Layout layout;

  Span(String whole, int start, int end, int otherMatches) {
    this(whole, start, end, otherMatches, Layout.NONE);
  }

  private Span(String whole, int start, int end, int otherMatches, Layout layout) {
    this.otherMatches = otherMatches;
    this.start = start;
    this.end = end;
    this.whole = whole;
    this.layout = layout;
  }

  /** The same spans, each knowing its place in the document. */
  static Map<String, Span> placed(Map<String, Span> spans, Layout layout) {
    Map<String, Span> placed = new LinkedHashMap<>(spans);
    placed.replaceAll(
        (path, span) -> new Span(span.whole, span.start, span.end, span.otherMatches, layout));
    return Collections.unmodifiableMap(placed);
  }

  /** The index in {@link Input#text()} of the first character. */
  public int start() {
    return start;
  }

  /** The index just past the last character. */
  public int end() {
    return end;
  }

  /** The characters, as the input has them. */
  public String text() {
    return whole.substring(start, end);
  }

  /**
   * How many other places in the text hold the same value. With 0, this is the only one. With more,
   * it is the one that best suits the field, by the words around it and the record's other values.
   * It plays no part in {@link #equals}.
   */
  public int otherMatches() {
    return otherMatches;
  }

  /**
   * Where this is printed: one box for each of its lines, around whole words. Empty unless the
   * input came from {@link dev.assay.document.Documents} and this part of it from a PDF or an
   * image.
   */
  public List<Box> boxes() {
    return layout.places(start, end).stream()
        .map(place -> new Box(place.page().number(), place.area()))
        .toList();
  }

  /**
   * The name of the attachment or the sheet that this came from. Names of nested ones are joined by
   * a slash, as in {@code order.xlsx/Totals}. The sender chose it, so never use it as a path.
   */
  public Optional<String> source() {
    return layout.sourceAt(start);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Span that
        && start == that.start
        && end == that.end
        && text().equals(that.text());
  }

  @Override
  public int hashCode() {
    return 31 * start + end;
  }

  /** The range without the text. Safe to log. */
  @Override
  public String toString() {
    return "Span[" + start + ", " + end + ")";
  }
}
