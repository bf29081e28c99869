package dev.assay.internal.wire.http;

import java.io.IOException;
import okhttp3.MediaType;
import okhttp3.RequestBody;
import okio.BufferedSink;

/** OkHttp resends any other body by itself, and the first request may already be billed. */
public final class OneShotBody extends RequestBody {
  public static final MediaType JSON = MediaType.get("application/json");

  @FunctionalInterface
  public interface BodyWriter {
    void writeTo(BufferedSink sink) throws IOException;
  }

  private final MediaType type;
  private final long length;
  private final BodyWriter writer;

  public OneShotBody(MediaType type, long length, BodyWriter writer) {
    this.type = type;
    this.length = length;
    this.writer = writer;
  }

  public static OneShotBody json(byte[] json) {
    return new OneShotBody(JSON, json.length, sink -> sink.write(json));
  }

  @Override
  public MediaType contentType() {
    return type;
  }

  @Override
  public long contentLength() {
    return length;
  }

  @Override
  public void writeTo(BufferedSink sink) throws IOException {
    writer.writeTo(sink);
  }

  @Override
  public boolean isOneShot() {
    return true;
  }
}
