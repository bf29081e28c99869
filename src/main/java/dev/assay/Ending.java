package dev.assay;

import dev.assay.provider.ProviderException;
import org.jspecify.annotations.Nullable;

/**
 * Why an extraction, or one model's part in it, ends without a value.
 *
 * @param summary safe to log
 * @param detail the words of a server, a model or an exception, which may quote the input
 */
record Ending(ExtractionError.Kind kind, String summary, String detail, @Nullable Throwable cause) {
  static final Ending CANCELLED =
      new Ending(ExtractionError.Kind.CANCELLED, "The extraction was cancelled");

  Ending(ExtractionError.Kind kind, String summary) {
    this(kind, summary, "", null);
  }

  static Ending thrown(ExtractionError.Kind kind, String summary, Throwable cause) {
    return new Ending(kind, summary, cause.toString(), cause);
  }

  static Ending declined(ProviderException e) {
    ExtractionError.Kind kind =
        e.kind() == ProviderException.Kind.MODE_REJECTED
            ? ExtractionError.Kind.REQUEST_REJECTED
            : ExtractionError.Kind.valueOf(e.kind().name());
    return new Ending(kind, String.valueOf(e.getMessage()), e.detail(), e);
  }

  Ending withDetail(String words) {
    return new Ending(kind, summary, words, cause);
  }

  /** Says in which step of a larger extraction this happened. */
  Ending in(String step) {
    return new Ending(kind, step + ": " + summary, detail, cause);
  }

  /** Names the limit that made this the end. */
  Ending because(String limit) {
    return new Ending(kind, summary + "; " + limit, detail, cause);
  }
}
