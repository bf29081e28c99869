package dev.assay;

/**
 * Hears what an extractor does; see {@link Extractor#withListener}. Override the methods that you
 * need. More may be added.
 *
 * <p>An extraction begins with {@link #onStart} and ends with {@link #onResult} or {@link
 * #onAbort}. Its events come one at a time, on the thread that runs it (the caller's, for {@code
 * extract}), and a slow listener delays it. Extractions run side by side, so a listener must be
 * thread-safe. Whatever a listener throws is logged, and affects neither the result nor the other
 * listeners.
 *
 * <p>A text that is read in parts is one extraction. Its calls overlap, so they are not reported;
 * its attempts are, as each part ends.
 */
public interface ExtractionListener {
  /** An extraction begins. No model has been chosen yet. */
  default void onStart(ExtractionEvent.Started event) {}

  /** A request is about to be sent. Each retry and each step down in mode is a call of its own. */
  default void onCallStart(ExtractionEvent.CallStarted event) {}

  /** The provider has replied or thrown. The reply has not been read yet. */
  default void onCallEnd(ExtractionEvent.CallEnded event) {}

  /** A reply has been read and judged. */
  default void onAttempt(ExtractionEvent.Attempted event) {}

  /** The result is about to be returned. Any dead letter has been handed to the sink. */
  default void onResult(ExtractionEvent.Finished event) {}

  /** An {@link Error}, such as a test's failed assertion, is escaping, so no result will come. */
  default void onAbort(ExtractionEvent.Aborted event) {}
}
