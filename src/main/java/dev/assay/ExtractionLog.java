package dev.assay;

import dev.assay.internal.support.json.Json;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What is logged of an extraction. Inputs and replies are personal data, and stay at DEBUG. */
final class ExtractionLog {
  private static final Logger LOG = LoggerFactory.getLogger(Extractor.class);

  private ExtractionLog() {}

  static void listenerThrew(Object listener, Throwable thrown) {
    LOG.warn("The listener {} threw {}", listener.getClass().getName(), withoutMessage(thrown));
    LOG.debug("The listener threw", thrown);
  }

  static void sinkThrew(Input input, Throwable thrown) {
    LOG.error(
        "The dead letter for {} was not kept: the sink threw {}", input, withoutMessage(thrown));
    LOG.debug("The sink threw", thrown);
  }

  /** The message of somebody else's exception may quote anything. */
  private static String withoutMessage(Throwable thrown) {
    StackTraceElement[] frames = thrown.getStackTrace();
    return thrown.getClass().getName() + (frames.length == 0 ? "" : " at " + frames[0]);
  }

  static void record(Extraction<?> result) {
    Trace trace = result.trace();
    if (result instanceof Extraction.Failure<?> failure) {
      LOG.warn(
          "Could not extract {} (schema {}) with {} from {}: {}",
          trace.labels().schema(),
          trace.schemaFingerprint(),
          trace.model(),
          trace.input(),
          failure.error());
      if (LOG.isDebugEnabled()) {
        LOG.debug(
            "{} was {}, and ended with {}\n{}",
            trace.input(),
            Json.quote(trace.input().text()),
            Json.quote(failure.error().message()),
            trace.render());
      }
    } else if (LOG.isDebugEnabled()) {
      LOG.debug("Extracted {}", trace.render());
    }
  }
}
