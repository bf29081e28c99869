package dev.assay;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets another thread stop an extraction. It interrupts only the search for a result, and never the
 * listeners or the dead-letter sink that are then told of it.
 */
@SuppressWarnings("Interruption") // The thread is inside work that it offered to have interrupted.
final class Cancellation {
  private @Nullable Thread working;
  private boolean requested;

  synchronized void request() {
    requested = true;
    if (working != null) {
      working.interrupt();
    }
  }

  /** Makes the interrupt again, since a provider or a listener may have swallowed it. */
  synchronized void renew() {
    if (requested) {
      request();
    }
  }

  <R> R covering(Supplier<R> work) {
    begin();
    try {
      return work.get();
    } finally {
      end();
    }
  }

  private synchronized void begin() {
    working = Thread.currentThread();
    renew();
  }

  private synchronized void end() {
    working = null;
    if (requested) {
      Thread.interrupted();
    }
  }
}
