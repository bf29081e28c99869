package dev.assay;

import static java.util.Objects.requireNonNull;

/**
 * Keeps failed extractions; see {@link Extractor#withDeadLetters}. {@code DeadLetterFile} is one,
 * and a lambda that sends {@link DeadLetter#toJson()} to a queue is another. It must be
 * thread-safe.
 */
@FunctionalInterface
public interface DeadLetterSink {
  /**
   * Returns once the letter is safe. A cancelled extraction's interrupt is held back meanwhile.
   *
   * @throws Exception if the letter may not have been kept; it is not offered again
   */
  void write(DeadLetter letter) throws Exception;

  /**
   * A sink that redacts each letter, and hands this one the result. If the redactor throws, nothing
   * is written.
   */
  default DeadLetterSink withRedaction(Redactor redactor) {
    requireNonNull(redactor, "redactor");
    return letter -> write(letter.redactedBy(redactor));
  }
}
