package dev.assay;

import static java.util.Objects.requireNonNull;

import java.time.Instant;

/** A failed extraction, with all that it takes to understand it and to run it again. Immutable. */
public final class DeadLetter {
  private final Instant failedAt;
  private final ExtractionError error;
  private final Trace trace;
  private final boolean redacted;

  DeadLetter(Instant failedAt, ExtractionError error, Trace trace, boolean redacted) {
    this.failedAt = failedAt;
    this.error = error;
    this.trace = trace;
    this.redacted = redacted;
  }

  /** A letter for a failure that has just happened, for code that chooses which ones to keep. */
  public static DeadLetter of(Extraction.Failure<?> failure) {
    return new DeadLetter(Instant.now(), failure.error(), failure.trace(), false);
  }

  /**
   * Reads what {@link #toJson()} wrote, in this or an earlier version of Assay.
   *
   * @throws IllegalArgumentException if it is anything else, naming the cause
   */
  public static DeadLetter fromJson(String json) {
    return LetterReader.read(requireNonNull(json, "json"));
  }

  /**
   * The input to run again, with its id, context and attachments, and a document's file and boxes.
   * Its old deadline would end a new extraction at once, so only {@code trace().input()} has it.
   */
  public Input input() {
    return trace.input().withoutDeadline();
  }

  /** When the extraction failed. */
  public Instant failedAt() {
    return failedAt;
  }

  /**
   * Why. Once the letter has been stored or redacted, the error has no {@code cause()}, though its
   * message still tells of it.
   */
  public ExtractionError error() {
    return error;
  }

  /** What was tried, with the schema's name, version and fingerprint. */
  public Trace trace() {
    return trace;
  }

  /**
   * Whether a {@link Redactor} has been over it, so that the input may not be the one that failed.
   */
  public boolean isRedacted() {
    return redacted;
  }

  /** The letter as one line of JSON that UTF-8 carries without loss. It may be personal data. */
  public String toJson() {
    return LetterWriter.verbatim(this);
  }

  /** Goes by way of the stored form, so that nothing which the redactor did not see survives. */
  DeadLetter redactedBy(Redactor redactor) {
    return fromJson(LetterWriter.redacted(this, redactor));
  }

  /** Leaves out the input and the replies. Safe to log. */
  @Override
  public String toString() {
    return "DeadLetter[" + trace.labels().schema() + ", " + trace.input() + ", " + error + "]";
  }
}
