package dev.assay.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.HttpProvider;
import dev.assay.provider.Providers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * A real HTTP server on loopback that plays a model. It gives its scripted responses in order,
 * repeats the last, and records what it was sent.
 *
 * <pre>{@code
 * try (var server = ModelServer.start(status(503, ""), chat("{\"name\":\"hinge\"}"))) {
 *   extractor.withProvider(server.provider()).extract(text);
 * }
 * }</pre>
 */
public final class ModelServer implements AutoCloseable {
  static {
    // Otherwise each response on a reused connection waits 40 ms for an acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  /** One scripted response. It may write anything, or stall until the server closes. */
  @FunctionalInterface
  public interface Step {
    void respond(HttpExchange exchange, Received request) throws IOException, InterruptedException;

    default Step withHeader(String name, String value) {
      return (exchange, request) -> {
        exchange.getResponseHeaders().add(name, value);
        respond(exchange, request);
      };
    }
  }

  /** A request as it arrived. The path includes any query. */
  public record Received(String path, Headers headers, String body) {
    public JsonNode json() {
      try {
        return Json.read(body);
      } catch (JsonProcessingException e) {
        throw new AssertionError("The request is not JSON: " + body, e);
      }
    }

    /** The header's value, or null. */
    public String header(String name) {
      return headers.getFirst(name);
    }
  }

  private final List<Step> script;
  private final List<Received> requests = new ArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  private ModelServer(List<Step> script) throws IOException {
    this.script = List.copyOf(script);
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  public static ModelServer start(Step... script) {
    return start(List.of(script));
  }

  public static ModelServer start(List<Step> script) {
    try {
      return new ModelServer(script);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A server whose model says each of these in turn, over Chat Completions. */
  public static ModelServer replying(String... contents) {
    return start(Stream.of(contents).map(ModelServer::chat).toList());
  }

  /** A Chat Completions response in which the model says this and stops. */
  public static Step chat(String content) {
    return chat(content, "stop");
  }

  public static Step chat(String content, String finishReason) {
    return chatMessage(Json.object().put("content", content), finishReason);
  }

  /**
   * A Chat Completions response with one call for each of the arguments, named c1, c2 and so on.
   */
  public static Step chatToolCalls(String... arguments) {
    ObjectNode message = Json.object().putNull("content");
    ArrayNode calls = message.putArray("tool_calls");
    for (String each : arguments) {
      ObjectNode call = calls.addObject().put("id", "c" + calls.size()).put("type", "function");
      call.putObject("function").put("name", "result").put("arguments", each);
    }
    return chatMessage(message, "tool_calls");
  }

  /** A Chat Completions response around the fields of an assistant's message, with no usage. */
  public static Step chatMessage(JsonNode fields, String finishReason) {
    ObjectNode body =
        Json.object()
            .put("id", "1")
            .put("object", "chat.completion")
            .put("created", 0)
            .put("model", "test-model");
    body.putArray("choices")
        .addObject()
        .put("index", 0)
        .put("finish_reason", finishReason)
        .putObject("message")
        .put("role", "assistant")
        .setAll((ObjectNode) fields);
    return (exchange, request) -> send(exchange, 200, Json.bytes(body));
  }

  /** An error in OpenAI's layout. */
  public static Step error(int status, String message) {
    return status(status, "{\"error\":{\"message\":" + Json.quote(message) + "}}");
  }

  public static Step ok(String body) {
    return status(200, body);
  }

  public static Step status(int status, String body) {
    return (exchange, request) -> send(exchange, status, body.getBytes(UTF_8));
  }

  /** Never answers. */
  public static Step stall() {
    return (exchange, request) -> Thread.sleep(Long.MAX_VALUE);
  }

  private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
    exchange.getResponseHeaders().putIfAbsent("Content-type", List.of("application/json"));
    exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
    exchange.getResponseBody().write(body);
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      var request =
          new Received(exchange.getRequestURI().toString(), exchange.getRequestHeaders(), body);
      record(request).respond(exchange, request);
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized Step record(Received request) {
    requests.add(request);
    return script.get(Math.min(requests.size(), script.size()) - 1);
  }

  /** The server's address, with no path. Every path is served. */
  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** A new compatible provider that calls this server. */
  public HttpProvider provider() {
    return Providers.openAiCompatible(url() + "/v1", "test-model");
  }

  /** The same, said to enforce a schema that the model does not see. */
  public HttpProvider constrainingProvider() {
    return provider().withCapabilities(model -> model.withConstrainsDecoding(true));
  }

  public synchronized List<Received> requests() {
    return List.copyOf(requests);
  }

  /** The body of a request, counted from zero. */
  public JsonNode body(int index) {
    return requests().get(index).json();
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
