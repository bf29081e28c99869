package dev.assay.internal.document;

import static dev.assay.document.DocumentException.Kind.DAMAGED;
import static dev.assay.document.DocumentException.Kind.NOT_INSTALLED;
import static dev.assay.document.DocumentException.Kind.TOO_LARGE;

import dev.assay.document.DocumentException;

/** Says what it means that a library threw something while it read a file. */
public final class ReadFailures {
  private static final int MOST_CAUSES = 20;

  private ReadFailures() {}

  /**
   * What to throw in its place. Libraries wrap what passes through them, so its causes count too.
   *
   * @param subject such as "The file" or "Page 2 of the PDF"
   */
  public static DocumentException of(String subject, Throwable thrown) {
    Throwable cause = thrown;
    for (int i = 0; i < MOST_CAUSES; i++) {
      if (cause instanceof DocumentException known) {
        return known;
      } else if (cause instanceof OutOfMemoryError) {
        return new DocumentException(TOO_LARGE, subject + " does not fit in the heap", cause);
      } else if (cause instanceof StackOverflowError) {
        return new DocumentException(TOO_LARGE, subject + " is nested too deeply", cause);
      } else if (cause instanceof LinkageError) {
        return new DocumentException(
            NOT_INSTALLED, "A library is missing, or is of another version: " + cause, cause);
      }
      cause = cause.getCause() == null ? cause : cause.getCause();
    }
    // An unchecked exception's message is about the library's code, and not about the file.
    String why =
        cause instanceof RuntimeException || cause.getMessage() == null
            ? "it is cut short, or breaks the rules of its format"
            : cause.getMessage();
    return new DocumentException(DAMAGED, subject + " is damaged: " + why, thrown);
  }
}
