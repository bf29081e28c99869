package dev.assay.internal.evidence;

import dev.assay.Span;

/** Makes a {@link Span}, whose constructor is not public. */
public interface SpanFactory {
  Span span(String text, int start, int end, int otherMatches);
}
