package example.boot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.LocalDate;

/** A server whose model names an unknown product, until it is told of the catalog's objection. */
final class LoopbackOllama implements AutoCloseable {
  static final Order REPAIRED = new Order("ROPE-12", 2, LocalDate.of(2026, 3, 4));

  private static final String REPLY =
      """
      {"model": "small", "created_at": "2026-01-01T00:00:00Z", "done": true, "done_reason": "stop", \
      "prompt_eval_count": 90, "eval_count": 20, "message": {"role": "assistant", "content": \
      "{\\"product\\": \\"%s\\", \\"quantity\\": 2, \\"deliver_by\\": \\"2026-03-04\\"}"}}
      """;

  private final HttpServer server;

  LoopbackOllama() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/api/chat", LoopbackOllama::answer);
    server.start();
  }

  private static void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      byte[] reply =
          REPLY.formatted(request.contains("cordage") ? "ROPE-12" : "cordage").getBytes(UTF_8);
      exchange.getResponseHeaders().add("Content-Type", "application/json");
      exchange.sendResponseHeaders(200, reply.length);
      exchange.getResponseBody().write(reply);
    }
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
