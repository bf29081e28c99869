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

  /**
   * Does the work. A request that meets a check ends as cancelled too, whether the check throws or
   * passes: nobody may be left to take the value, and the input must not vanish.
   */
  <T> Extraction<T> covering(Supplier<Extraction<T>> work, Transcript transcript) {
    Extraction<T> result;
    boolean cancelled;
    begin();
    try {
      result = work.get();
    } finally {
      cancelled = end();
    }
    boolean stands =
        result instanceof Extraction.Failure<T> failure
            && failure.error().kind() != ExtractionError.Kind.CHECK_FAILED;
    return cancelled && !stands ? transcript.failure(Ending.CANCELLED) : result;
  }

  private synchronized void begin() {
    working = Thread.currentThread();
    renew();
  }

  private synchronized boolean end() {
    working = null;
    if (requested) {
      Thread.interrupted();
    }
    return requested;
  }
}
