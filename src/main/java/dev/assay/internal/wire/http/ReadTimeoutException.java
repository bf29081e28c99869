package dev.assay.internal.wire.http;

import java.io.IOException;
import java.time.Duration;

/** The server took the connection, and then sent nothing for as long as the call allowed. */
public final class ReadTimeoutException extends IOException {
  private static final long serialVersionUID = 1L;

  ReadTimeoutException(Duration limit) {
    super("The server was silent for " + limit);
  }
}
