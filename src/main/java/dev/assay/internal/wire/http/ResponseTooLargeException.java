package dev.assay.internal.wire.http;

import java.io.IOException;

/** A body went past the limit, so asking again would not help. */
public final class ResponseTooLargeException extends IOException {
  private static final long serialVersionUID = 1L;

  ResponseTooLargeException(int limit) {
    super("The response is larger than the limit of " + limit + " bytes");
  }
}
