package dev.assay.internal.wire.http;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.Headers;

/** A whole response. */
public record Response(int status, Headers headers, String body) {
  /** Some clients list the status line among the headers, under a null name or {@code :status}. */
  public static Response of(int status, Map<String, List<String>> headers, String body) {
    Headers.Builder named = new Headers.Builder();
    headers.forEach(
        (name, values) -> {
          if (name != null && name.matches("[\\w-]+")) {
            values.forEach(value -> named.addUnsafeNonAscii(name, value));
          }
        });
    return new Response(status, named.build(), body);
  }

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
