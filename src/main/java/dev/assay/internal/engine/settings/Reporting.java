package dev.assay.internal.engine.settings;

import dev.assay.DeadLetterSink;
import dev.assay.ExtractionListener;
import dev.assay.internal.review.CalibratedRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who hears of an extraction, under which name, and whether its values are scored and reviewed. */
public record Reporting(
    String schemaName,
    @Nullable String schemaVersion,
    List<ExtractionListener> listeners,
    @Nullable DeadLetterSink deadLetters,
    boolean confidence,
    @Nullable CalibratedRule review) {

  public Reporting withSchema(String schemaName, String schemaVersion) {
    return new Reporting(schemaName, schemaVersion, listeners, deadLetters, confidence, review);
  }

  public Reporting withConfidence() {
    return new Reporting(schemaName, schemaVersion, listeners, deadLetters, true, review);
  }

  public Reporting withListeners(List<ExtractionListener> listeners) {
    return new Reporting(schemaName, schemaVersion, listeners, deadLetters, confidence, review);
  }

  public Reporting withDeadLetters(DeadLetterSink deadLetters) {
    return new Reporting(schemaName, schemaVersion, listeners, deadLetters, confidence, review);
  }

  public Reporting withReview(CalibratedRule review) {
    return new Reporting(schemaName, schemaVersion, listeners, deadLetters, confidence, review);
  }
}
