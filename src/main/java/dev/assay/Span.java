package dev.assay;

import org.jspecify.annotations.Nullable;

/** A stretch of an input's text. Immutable. */
public final class Span {
  private final int start;
  private final int end;
  private final int otherMatches;
  private final String source;

  Span(String source, int start, int end, int otherMatches) {
    this.otherMatches = otherMatches;
    this.start = start;
    this.end = end;
    this.source = source;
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
    return source.substring(start, end);
  }

  /**
   * How many other places in the text hold the same value. With 0, this is the only one. With more,
   * it is the one that best suits the field, by the words around it and the record's other values.
   * It plays no part in {@link #equals}.
   */
  public int otherMatches() {
    return otherMatches;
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
