package dev.assay.internal.wire.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import okhttp3.ResponseBody;
import okio.Buffer;
import okio.ForwardingSource;
import okio.Okio;
import okio.Source;

/** Reads the body of a response, up to a limit on its size once it is decompressed. */
final class Bodies {
  private Bodies() {}

  static Response whole(okhttp3.Response response, int maxBytes)
      throws IOException, ResponseTooLargeException {
    ResponseBody body = response.body();
    if (body.contentLength() > maxBytes || body.source().request(maxBytes + 1L)) {
      throw new ResponseTooLargeException(maxBytes);
    }
    return new Response(response.code(), response.headers(), body.string());
  }

  /** Hands over lines until they end or the reader has had enough, and gives the head alone. */
  static Response byLine(okhttp3.Response response, int maxBytes, LineReader reader)
      throws IOException, ResponseTooLargeException {
    Response head = new Response(response.code(), response.headers(), "");
    Source limited = new Limited(response.body().source(), maxBytes);
    BufferedReader lines =
        new BufferedReader(new InputStreamReader(Okio.buffer(limited).inputStream(), UTF_8));
    try {
      String line = lines.readLine();
      while (line != null && reader.read(head, line)) {
        line = lines.readLine();
      }
      return head;
    } catch (PastLimit e) {
      throw new ResponseTooLargeException(maxBytes);
    }
  }

  private static final class PastLimit extends IOException {
    private static final long serialVersionUID = 1L;
  }

  private static final class Limited extends ForwardingSource {
    private long bytesLeft;

    Limited(Source body, int maxBytes) {
      super(body);
      this.bytesLeft = maxBytes;
    }

    @Override
    public long read(Buffer sink, long most) throws IOException {
      long read = super.read(sink, most);
      bytesLeft -= Math.max(0, read);
      if (bytesLeft < 0) {
        throw new PastLimit();
      }
      return read;
    }
  }
}
