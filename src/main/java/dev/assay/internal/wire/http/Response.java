package dev.assay.internal.wire.http;

import java.util.Optional;
import okhttp3.Headers;

/** A whole response. */
public record Response(int status, Headers headers, String body) {

  public Response withBody(String other) {
    return new Response(status, headers, other);
  }

  public boolean isSuccess() {
    return status / 100 == 2;
  }

  public Optional<String> header(String name) {
    return headers.values(name).stream().findFirst();
  }

  /** Leaves out the headers and the body, which may hold secrets or personal data. */
  @Override
  public String toString() {
    return "HTTP " + status;
  }
}
