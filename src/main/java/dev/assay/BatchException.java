package dev.assay;

import dev.assay.internal.engine.Ending;

/**
 * A batch job got no further this time. Nothing that it has paid for is lost: advance it again once
 * the cause is gone. Its message is safe to log.
 */
public final class BatchException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ExtractionError.Kind kind;
  private final String detail;

  BatchException(String job, Ending ending) {
    super(
        "The batch job " + job + " stopped with " + ending.kind() + ": " + ending.summary(),
        ending.cause());
    this.kind = ending.kind();
    this.detail = ending.detail();
  }

  /**
   * Why. {@code UNAVAILABLE} is an outage of the vendor or of the store, {@code CANCELLED} an
   * interrupt, and {@code TIMEOUT} the end of a wait.
   */
  public ExtractionError.Kind kind() {
    return kind;
  }

  /** The vendor's own words, which may quote an input; or an empty string. */
  public String detail() {
    return detail;
  }
}
