package dev.assay.internal.wire.http;

/** Takes the lines of a successful response as they arrive. */
@FunctionalInterface
public interface LineReader {
  /**
   * Reads one line, which has no line break, and says whether it wants more.
   *
   * @param head the status and the headers
   */
  boolean read(Response head, String line);
}
