package dev.assay.internal.engine.run;

import static dev.assay.ExtractionError.Kind.CHECK_FAILED;

import dev.assay.internal.engine.Ending;
import dev.assay.internal.engine.Outcome;
import dev.assay.internal.engine.Session;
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
   * Runs the session. A request that meets a check ends as cancelled too, whether the check throws
   * or passes: nobody may be left to take the value, and the input must not vanish.
   */
  <T> Outcome<T> covering(Session<T> session) {
    Outcome<T> outcome;
    boolean cancelled;
    begin();
    try {
      outcome = session.run();
    } finally {
      cancelled = end();
    }
    boolean stands =
        outcome instanceof Outcome.Failed<T> failed && failed.ending().kind() != CHECK_FAILED;
    return cancelled && !stands ? session.failed(Ending.CANCELLED) : outcome;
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
