package dev.assay;

import dev.assay.internal.evidence.SpanFactory;

/** The root package's hidden constructors, for tests of the internals. */
public final class Hidden {
  public static final SpanFactory CONSTRUCTORS = Span::new;

  private Hidden() {}
}
