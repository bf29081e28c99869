package dev.assay.internal.wire.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.function.BiPredicate;
import okhttp3.ResponseBody;
import okio.Buffer;
import okio.BufferedSource;
import okio.ForwardingSource;
import okio.Okio;
import okio.Source;

/** Reads the body of a response, up to a limit on its size once it is decompressed. */
final class Bodies {
  private Bodies() {}

  static Response whole(okhttp3.Response response, int maxBytes) throws IOException {
    ResponseBody body = response.body();
    if (body.contentLength() > maxBytes || body.source().request(maxBytes + 1L)) {
      throw new ResponseTooLargeException(maxBytes);
    }
    return new Response(response.code(), response.headers(), body.string());
  }

  /** Hands over lines until they end or the reader has had enough, and gives the head alone. */
  static Response byLine(
      okhttp3.Response response, int maxBytes, BiPredicate<Response, String> reader)
      throws IOException {
    Response head = new Response(response.code(), response.headers(), "");
    Source limited = new Limited(response.body().source(), maxBytes);
    BufferedReader lines =
        new BufferedReader(new InputStreamReader(Okio.buffer(limited).inputStream(), UTF_8));
    String line = lines.readLine();
    while (line != null && reader.test(head, line)) {
      line = lines.readLine();
    }
    return head;
  }

  /** The same for a body of any size, where the limit is on each line. */
  static Response download(okhttp3.Response response, int maxBytes, Transport.LineTaker lines)
      throws IOException {
    BufferedSource body = response.body().source();
    boolean wanted = true;
    while (wanted && !body.exhausted()) {
      if (body.indexOf((byte) '\n', 0, maxBytes + 1L) < 0 && body.request(maxBytes + 1L)) {
        throw new ResponseTooLargeException(maxBytes);
      }
      wanted = lines.take(requireNonNull(body.readUtf8Line()));
    }
    return new Response(response.code(), response.headers(), "");
  }

  private static final class Limited extends ForwardingSource {
    private final int maxBytes;
    private long total;

    Limited(Source body, int maxBytes) {
      super(body);
      this.maxBytes = maxBytes;
    }

    @Override
    public long read(Buffer sink, long most) throws IOException {
      long read = super.read(sink, most);
      total += Math.max(0, read);
      if (total > maxBytes) {
        throw new ResponseTooLargeException(maxBytes);
      }
      return read;
    }
  }
}
