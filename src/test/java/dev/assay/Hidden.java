package dev.assay;

import dev.assay.internal.engine.Constructors;

/** The root package's hidden constructors, for tests of the internals. */
public final class Hidden {
  public static final Constructors CONSTRUCTORS = HiddenConstructors.INSTANCE;

  private Hidden() {}
}
