package dev.assay.internal.engine;

import dev.assay.provider.Provider;
import java.time.Instant;

/** All that the loop takes from outside, except replies, which come through a {@link Caller}. */
public interface Environment {
  long nanoTime();

  Instant now();

  /** A random number from 0 up to but not including the bound. */
  long random(long bound);

  /** Throws an {@link IllegalStateException} that says what to set, if there is none. */
  Provider defaultProvider();

  ModeMemory modeMemory();

  Constructors constructors();

  default Buyer buyer() {
    return Buyer.LIVE;
  }
}
