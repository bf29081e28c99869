package dev.assay;

import dev.assay.internal.engine.Constructors;
import dev.assay.internal.engine.Purpose;

/** The root package's hidden members, for tests of the internals. */
public final class Hidden {
  public static final Constructors CONSTRUCTORS = HiddenConstructors.INSTANCE;

  private Hidden() {}

  public static Purpose purposeOf(Attempt attempt) {
    return attempt.purpose();
  }
}
