package dev.assay.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.HttpProvider;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import okhttp3.MultipartReader;
import okio.Okio;

/**
 * OpenAI and Anthropic on loopback, as their guides describe them: live calls and batches, with
 * their limits. A batch ends at the second look, its lines come shuffled, and every reply is
 * billed.
 */
final class LoopbackVendor implements AutoCloseable {
  static final int TOKENS_IN = 20;
  static final int TOKENS_OUT = 10;

  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final Pattern INPUT = Pattern.compile("(?s)<document>\\n(.*)\\n</document>");

  static {
    // Otherwise each response on a reused connection waits 40 ms for an acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  /** What a model reads in a request. The turn counts its earlier replies. */
  record Asked(String text, int turn, boolean strict, int cap, boolean live) {
    Asked inAnyWay() {
      return new Asked(text, turn, strict, cap, false);
    }
  }

  /** The text of a reply, or of an error. */
  record Answer(int status, String text, boolean whole) {
    static Answer of(String text) {
      return new Answer(200, text, true);
    }

    static Answer error(int status, String message) {
      return new Answer(status, message, true);
    }
  }

  /** A moment in a call, at which a test may step in. */
  enum Moment {
    LIVE_CALL,
    UPLOADING,
    BEFORE_CREATE,
    AFTER_CREATE,
    LISTING,
    POLLING,
    BEFORE_DOWNLOAD,
    HALF_DOWNLOADED,
    CANCELLING
  }

  /** Ends a call with this status, or with none if it is zero. */
  static final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1L;
    final int status;

    Fault(int status, String message) {
      super(message);
      this.status = status;
    }
  }

  final Api api;
  final List<VendorBatch> batches = new CopyOnWriteArrayList<>();
  final List<Asked> liveCalls = Collections.synchronizedList(new ArrayList<>());

  volatile Function<Asked, Answer> model;
  volatile Consumer<Moment> at = moment -> {};
  volatile Consumer<VendorBatch> onCreate = batch -> {};

  /** Sees each entry of a batch, each create call's body, and each upload's fields. */
  volatile BiConsumer<String, JsonNode> inspector = (what, json) -> {};

  /** While this is set, no batch ends. */
  volatile boolean slow;

  private final Map<Asked, Integer> billed = new HashMap<>();
  private final Map<String, Map<String, Asked>> uploads = new HashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  LoopbackVendor(Api api, Function<Asked, Answer> model) throws IOException {
    this.api = api;
    this.model = model;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  HttpProvider provider() {
    return api.at(url());
  }

  /** How often each request has been paid for. */
  synchronized Map<Asked, Integer> billed() {
    return Map.copyOf(billed);
  }

  List<Integer> batchSizes() {
    return batches.stream().map(batch -> batch.requests.size()).toList();
  }

  /** Has the fault happen at the next such moment only. */
  void failOnce(Moment when, int status) {
    at =
        moment -> {
          if (moment == when) {
            at = later -> {};
            throw new Fault(status, "Not now.");
          }
        };
  }

  private void handle(HttpExchange exchange) throws IOException {
    try {
      route(exchange);
    } catch (Fault fault) {
      if (fault.status == 0) {
        throw new IOException("The connection is dropped", fault);
      }
      send(exchange, fault.status, api.error(fault.status, fault.getMessage()));
    }
    exchange.close();
  }

  private void route(HttpExchange exchange) throws IOException {
    String key =
        exchange.getRequestHeaders().getFirst(api == Api.ANTHROPIC ? "x-api-key" : "authorization");
    require(key != null && key.endsWith(Api.KEY), 401, "Wrong key.");
    require(
        api != Api.ANTHROPIC || exchange.getRequestHeaders().containsKey("anthropic-version"),
        400,
        "anthropic-version: header is required");
    String path = exchange.getRequestURI().getPath();
    String root = api == Api.ANTHROPIC ? "/v1/messages/batches" : "/v1/batches";
    boolean post = exchange.getRequestMethod().equals("POST");
    String[] rest =
        path.startsWith(root + "/") ? path.substring(root.length() + 1).split("/", -1) : null;
    if (path.equals(root)) {
      send(exchange, 200, post ? create(exchange) : list(exchange));
    } else if (rest != null && rest.length == 1 && !post) {
      at.accept(Moment.POLLING);
      send(exchange, 200, look(named(rest[0])));
    } else if (rest != null && rest[1].equals("cancel") && post) {
      at.accept(Moment.CANCELLING);
      send(exchange, 200, cancel(named(rest[0])));
    } else if (rest != null && rest[1].equals("results") && api == Api.ANTHROPIC && !post) {
      require(named(rest[0]).hasEnded(), 400, "The batch has not ended.");
      download(exchange, named(rest[0]).replies);
    } else if (path.equals("/v1/files") && post) {
      send(exchange, 200, upload(exchange));
    } else if (path.matches("/v1/files/(out|err)-\\w+/content") && !post) {
      VendorBatch batch = named(path.replaceAll(".*-|/content", ""));
      download(exchange, path.contains("/out-") ? batch.replies : batch.errors);
    } else {
      require(post && path.matches("/v1/(responses|chat/completions|messages)"), 404, "No route.");
      Asked asked = asked(MAPPER.readTree(exchange.getRequestBody()), true);
      at.accept(Moment.LIVE_CALL);
      liveCalls.add(asked);
      Answer answer = model.apply(asked);
      send(exchange, answer.status(), bill(asked, answer));
    }
  }

  private static void require(boolean holds, int status, String message) {
    if (!holds) {
      throw new Fault(status, message);
    }
  }

  private VendorBatch named(String id) {
    return batches.stream()
        .filter(batch -> batch.id.equals(id))
        .findFirst()
        .orElseThrow(() -> new Fault(404, "No such batch."));
  }

  private Asked asked(JsonNode body, boolean live) {
    require(!body.path("stream").asBoolean(), 400, "No stream is offered here.");
    JsonNode turns = body.has("input") ? body.get("input") : body.get("messages");
    String text = null;
    int turn = 0;
    for (JsonNode message : turns) {
      JsonNode content = message.path("content");
      String role = message.path("role").asText();
      if (role.equals("assistant")) {
        turn++;
      } else if (role.equals("user") && text == null) {
        text = content.isTextual() ? content.asText() : content.findPath("text").asText();
      }
    }
    Matcher input = INPUT.matcher(text);
    boolean strict = body.findValuesAsText("type").contains("json_schema");
    int cap =
        body.path(api == Api.RESPONSES ? "max_output_tokens" : "max_tokens")
            .asInt(body.path("max_completion_tokens").asInt());
    return new Asked(input.find() ? input.group(1) : text, turn, strict, cap, live);
  }

  private synchronized JsonNode bill(Asked asked, Answer answer) {
    if (answer.status() != 200) {
      return api.error(answer.status(), answer.text());
    }
    billed.merge(asked.inAnyWay(), 1, Integer::sum);
    return api.reply(
        answer.text(), answer.whole(), TOKENS_IN, answer.whole() ? TOKENS_OUT : asked.cap());
  }

  private void add(Map<String, Asked> requests, JsonNode entry, String field) {
    inspector.accept("entry", entry);
    String id = entry.path("custom_id").asText();
    require(id.matches("[A-Za-z0-9_-]{1,64}"), 400, "custom_id is malformed.");
    require(
        requests.put(id, asked(entry.get(field), false)) == null, 400, "custom_id is repeated.");
    require(
        requests.size() <= (api == Api.ANTHROPIC ? 100_000 : 50_000), 400, "Too many requests.");
  }

  private JsonNode upload(HttpExchange exchange) throws IOException {
    String boundary =
        exchange.getRequestHeaders().getFirst("content-type").replaceAll(".*boundary=", "");
    Map<String, Asked> requests = new LinkedHashMap<>();
    ObjectNode fields = Json.object();
    var form = new MultipartReader(Okio.buffer(Okio.source(exchange.getRequestBody())), boundary);
    for (var part = form.nextPart(); part != null; part = form.nextPart()) {
      String disposition = part.headers().get("content-disposition");
      String name = disposition.replaceAll(".*?; name=\"(\\w+)\".*", "$1");
      if (!name.equals("file")) {
        fields.put(name, part.body().readUtf8());
        continue;
      }
      require(disposition.endsWith(".jsonl\""), 400, "The file must be .jsonl.");
      fields.put(name, "");
      var lines = new BufferedReader(new InputStreamReader(part.body().inputStream(), UTF_8));
      long bytes = -1;
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        bytes += line.getBytes(UTF_8).length + 1;
        require(bytes <= 200_000_000, 413, "The file is too large.");
        JsonNode entry = MAPPER.readTree(line);
        require(entry.path("method").asText().equals("POST"), 400, "Only POST.");
        require(entry.path("url").asText().equals(endpoint()), 400, "Wrong url.");
        add(requests, entry, "body");
        if (requests.size() == 1) {
          at.accept(Moment.UPLOADING);
        }
      }
    }
    inspector.accept("upload", fields);
    require(fields.path("purpose").asText().equals("batch"), 400, "Wrong purpose.");
    synchronized (this) {
      String id = "file-" + uploads.size();
      uploads.put(id, requests);
      return Json.object().put("id", id);
    }
  }

  private String endpoint() {
    return api == Api.CHAT ? "/v1/chat/completions" : "/v1/responses";
  }

  private JsonNode create(HttpExchange exchange) throws IOException {
    Map<String, Asked> requests = new LinkedHashMap<>();
    JsonNode metadata = null;
    if (api == Api.ANTHROPIC) {
      long bytes = Long.parseLong(exchange.getRequestHeaders().getFirst("content-length"));
      require(bytes <= 256_000_000, 413, "The batch is too large.");
      JsonParser body = MAPPER.createParser(exchange.getRequestBody());
      body.nextToken();
      require("requests".equals(body.nextFieldName()), 400, "requests: Field required");
      body.nextToken();
      while (body.nextToken() == JsonToken.START_OBJECT) {
        add(requests, body.readValueAsTree(), "params");
        if (requests.size() == 1) {
          at.accept(Moment.UPLOADING);
        }
      }
      require(body.nextToken() == JsonToken.END_OBJECT, 400, "Extra inputs are not permitted");
    } else {
      JsonNode body = MAPPER.readTree(exchange.getRequestBody());
      inspector.accept("create", body);
      require(body.path("endpoint").asText().equals(endpoint()), 400, "Wrong endpoint.");
      require(body.path("completion_window").asText().equals("24h"), 400, "Wrong window.");
      synchronized (this) {
        requests = uploads.get(body.path("input_file_id").asText());
      }
      metadata = body.get("metadata");
    }
    at.accept(Moment.BEFORE_CREATE);
    VendorBatch batch = create(requests, metadata);
    JsonNode created = batch.json();
    at.accept(Moment.AFTER_CREATE);
    return created;
  }

  synchronized VendorBatch create(Map<String, Asked> requests, JsonNode metadata) {
    VendorBatch batch = new VendorBatch("batch_" + batches.size(), api, requests, metadata);
    batches.add(batch);
    onCreate.accept(batch);
    return batch;
  }

  /** Newest first, in pages that are shorter than any limit, so that there are several. */
  private JsonNode list(HttpExchange exchange) {
    at.accept(Moment.LISTING);
    String after =
        HttpUrl.get(url() + exchange.getRequestURI())
            .queryParameter(api == Api.ANTHROPIC ? "after_id" : "after");
    int next = (after == null ? batches.size() : batches.indexOf(named(after))) - 1;
    ObjectNode page = Json.object().put("has_more", next >= 2);
    page.putArray("data");
    for (int i = next; i >= 0 && i > next - 2; i--) {
      page.withArray("data").add(look(batches.get(i)));
    }
    return page;
  }

  synchronized JsonNode cancel(VendorBatch batch) {
    require(!batch.hasEnded(), 409, "The batch has ended.");
    batch.status = "cancelling";
    return batch.json();
  }

  private synchronized JsonNode look(VendorBatch batch) {
    if (!batch.hasEnded() && !slow && ++batch.looks > 1) {
      end(batch);
    }
    return batch.json();
  }

  private void end(VendorBatch batch) {
    boolean cancelled = batch.status.equals("cancelling");
    if (batch.failure != null) {
      batch.status = "failed";
      return;
    }
    List<String> ids = new ArrayList<>(batch.requests.keySet());
    Collections.shuffle(ids, new Random(batches.indexOf(batch)));
    for (int i = 0; i < ids.size(); i++) {
      Asked asked = batch.requests.get(ids.get(i));
      if (i < batch.loses) {
        batch.counts.merge("errored", 1, Integer::sum);
      } else if (i < batch.finishes) {
        Answer answer = model.apply(asked);
        batch.answered(ids.get(i), answer.status(), bill(asked, answer));
      } else {
        batch.unanswered(ids.get(i), cancelled);
      }
    }
    batch.status = cancelled ? "cancelled" : batch.finishes < ids.size() ? "expired" : "completed";
  }

  private void download(HttpExchange exchange, List<String> lines) throws IOException {
    at.accept(Moment.BEFORE_DOWNLOAD);
    exchange.sendResponseHeaders(200, 0);
    OutputStream out = new BufferedOutputStream(exchange.getResponseBody());
    for (int i = 0; i < lines.size(); i++) {
      if (i == lines.size() / 2) {
        out.flush();
        at.accept(Moment.HALF_DOWNLOADED);
      }
      out.write((lines.get(i) + "\n").getBytes(UTF_8));
    }
    out.flush();
  }

  private static void send(HttpExchange exchange, int status, JsonNode json) throws IOException {
    byte[] body = MAPPER.writeValueAsBytes(json);
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
