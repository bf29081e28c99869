package dev.assay;

/**
 * Thrown by {@link Extraction#orElseThrow()}. Its message is safe to log: it names the kind, the
 * codes and the declared paths, and quotes neither the input nor a reply.
 */
public final class ExtractionException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  // They hold personal data, which should not travel wherever an exception is serialized to.
  private final transient ExtractionError error;
  private final transient Trace trace;

  ExtractionException(ExtractionError error, Trace trace) {
    super(error.toString(), error.cause().orElse(null));
    this.error = error;
    this.trace = trace;
  }

  /** What went wrong, in full. Null in a copy made by Java serialization. */
  public ExtractionError error() {
    return error;
  }

  /** What was tried. Null in a copy made by Java serialization. */
  public Trace trace() {
    return trace;
  }
}
