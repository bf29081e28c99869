package dev.assay.integration;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.support.ModelServer.Step;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/** Writes the binary frames of a Bedrock stream. */
final class EventStream {
  private static final byte STRING = 7;

  private final ByteArrayOutputStream frames = new ByteArrayOutputStream();

  EventStream event(String type, String json) {
    return frame("event", type, json);
  }

  EventStream exception(String type, String json) {
    return frame("exception", type, json);
  }

  private EventStream frame(String kind, String type, String json) {
    ByteBuffer headers = ByteBuffer.allocate(256);
    header(headers, ":message-type", kind);
    header(headers, ":" + kind + "-type", type);
    header(headers, ":content-type", "application/json");
    byte[] payload = json.getBytes(UTF_8);
    ByteBuffer frame = ByteBuffer.allocate(headers.position() + payload.length + 16);
    appendChecksum(frame.putInt(frame.capacity()).putInt(headers.position()));
    appendChecksum(frame.put(headers.flip()).put(payload));
    frames.writeBytes(frame.array());
    return this;
  }

  private static void header(ByteBuffer headers, String name, String value) {
    headers.put((byte) name.length()).put(name.getBytes(UTF_8));
    headers.put(STRING).putShort((short) value.length()).put(value.getBytes(UTF_8));
  }

  private static void appendChecksum(ByteBuffer frame) {
    CRC32 checksum = new CRC32();
    checksum.update(frame.duplicate().flip());
    frame.putInt((int) checksum.getValue());
  }

  Step response() {
    return response(frames.toByteArray());
  }

  static Step response(byte[] body) {
    return (exchange, request) -> {
      exchange.getResponseHeaders().add("Content-Type", "application/vnd.amazon.eventstream");
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    };
  }
}
