package dev.assay.internal.evidence.texts;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is worked out when it is first needed. Not thread-safe. */
public final class Lazy<T> {
  private final Supplier<T> supplier;
  private @Nullable T value;

  public Lazy(Supplier<T> supplier) {
    this.supplier = supplier;
  }

  public T get() {
    if (value == null) {
      value = supplier.get();
    }
    return value;
  }
}
