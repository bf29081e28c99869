package dev.assay.accuracy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/**
 * Stands between a library and a local model, and keeps each reply on disk under the whole request.
 * A second run then asks the model only what has changed.
 */
final class StoredReplies implements AutoCloseable {
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final HttpServer server;
  private final String upstream;
  private final Path folder;

  StoredReplies(String upstream, Path folder) throws IOException {
    this.upstream = upstream;
    this.folder = Files.createDirectories(folder);
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().toString();
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      Path file = folder.resolve(UUID.nameUUIDFromBytes((path + body).getBytes(UTF_8)) + ".json");
      if (Files.exists(file)) {
        send(exchange, 200, Files.readAllBytes(file));
        return;
      }
      var request =
          HttpRequest.newBuilder(URI.create(upstream + path))
              .header("Content-Type", "application/json")
              .POST(BodyPublishers.ofString(body));
      var response = client.send(request.build(), BodyHandlers.ofByteArray());
      if (response.statusCode() == 200) {
        Path whole = Files.write(Files.createTempFile(folder, "reply", ".tmp"), response.body());
        Files.move(whole, file, StandardCopyOption.ATOMIC_MOVE);
      }
      send(exchange, response.statusCode(), response.body());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
