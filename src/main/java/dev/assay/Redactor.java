package dev.assay;

import dev.assay.provider.Attachment;
import java.util.Optional;

/** Removes what must not be stored from a dead letter; see {@link DeadLetterSink#withRedaction}. */
@FunctionalInterface
public interface Redactor {
  /**
   * What to keep in place of a text that is not empty: the input with its id and context, the name
   * of a file, a sheet or an example, a reply, an issue's path or message, the error's words, or
   * the reason for a step down or a fallback. Replies and messages may hold a value in JSON's
   * escapes, or cut short.
   */
  String redact(String text);

  /**
   * What to keep in place of an image, a PDF, or a file that the input was read from. Unless this
   * is overridden, nothing.
   */
  default Optional<Attachment> redactAttachment(Attachment attachment) {
    return Optional.empty();
  }
}
