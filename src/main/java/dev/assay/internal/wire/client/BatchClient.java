package dev.assay.internal.wire.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.batch.BatchApi;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.ApiCall;
import dev.assay.internal.wire.ServerError;
import dev.assay.internal.wire.WireFormat;
import dev.assay.internal.wire.WireJson;
import dev.assay.internal.wire.http.Address;
import dev.assay.internal.wire.http.Response;
import dev.assay.internal.wire.http.ResponseTooLargeException;
import dev.assay.internal.wire.http.Transport;
import dev.assay.provider.Mode;
import dev.assay.provider.ProviderException;
import dev.assay.provider.ProviderException.Kind;
import dev.assay.provider.Request;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import okhttp3.Headers;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/** Calls a server's batch routes, and writes and reads a batch's lines as live calls would be. */
public final class BatchClient {
  /** For a call that moves little. */
  public static final Duration SHORT_CALL = Duration.ofMinutes(2);

  private static final Duration LONGEST_DOWNLOAD = Duration.ofHours(6);
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(5);
  private static final int NOT_FOUND = 404;

  /** Results come long after their requests, and in another process. */
  private static final Request UNKNOWN =
      Request.of(Mode.PROMPTED, "", List.of()).withMaxOutputTokens(Integer.MAX_VALUE);

  private final Connection connection;
  private final WireFormat format;
  private final Function<Request, ApiCall> onWire;
  private final Function<ApiCall, JsonNode> bodies;
  private final ApiCall anyCall;
  private volatile Secrets secrets = Secrets.NONE;

  BatchClient(
      Connection connection,
      WireFormat format,
      Function<Request, ApiCall> onWire,
      Function<ApiCall, JsonNode> bodies) {
    this.connection = connection;
    this.format = format;
    this.onWire = onWire;
    this.bodies = bodies;
    this.anyCall = onWire.apply(UNKNOWN);
  }

  /** The route of a live call. */
  public List<String> liveRoute() {
    return format.route(anyCall);
  }

  /** The body of a live call. */
  public JsonNode bodyOf(Request request) {
    return bodies.apply(onWire.apply(request));
  }

  public Address at(String... route) {
    return connection.base().resolve(List.of(route));
  }

  /** Posts the body, or gets if there is none. The response must have this field. */
  public JsonNode send(Address address, @Nullable RequestBody body, Duration timeout, String field)
      throws IOException, InterruptedException, ProviderException {
    return objectIn(call(address, body, timeout), address, field);
  }

  /** Gets an object with an id, unless the server has none at this address. */
  public Optional<JsonNode> find(Address address)
      throws IOException, InterruptedException, ProviderException {
    Response response = call(address, null, SHORT_CALL);
    return response.status() == NOT_FOUND
        ? Optional.empty()
        : Optional.of(objectIn(response, address, "id"));
  }

  /** Reads JSON Lines, and says whether the server had them. */
  public boolean download(
      Address address, Function<JsonNode, BatchApi.Line> meaning, BatchApi.LineReader reader)
      throws IOException, InterruptedException, ProviderException {
    Transport.Bounds bounds =
        new Transport.Bounds(LONGEST_DOWNLOAD, LONGEST_SILENCE, connection.maxResponseBytes());
    Response response =
        guarded(
            address,
            headers ->
                connection
                    .transport()
                    .download(
                        address,
                        headers,
                        bounds,
                        line -> line.isBlank() || reader.read(meaning.apply(parsed(line)))));
    if (response.isSuccess() || response.status() == NOT_FOUND) {
      return response.isSuccess();
    }
    throw declined(response, address, anyCall);
  }

  /** To skip it would be to pay for it again, though the next download may bring it whole. */
  private static JsonNode parsed(String line) throws IOException {
    JsonNode json = WireJson.read(line);
    if (!json.path("custom_id").isTextual()) {
      throw new IOException("A line of the batch's results is cut off, or is not of this API");
    }
    return json;
  }

  /** What a line means that stands for this response to a live call. */
  public BatchApi.Line lineOf(String id, int status, JsonNode body) {
    Response response = new Response(status, Headers.of(), "");
    try {
      Exchange exchange = new Exchange(liveAddress(), secrets, new byte[0], response, body);
      return new BatchApi.Answered(id, exchange.reply(format, anyCall));
    } catch (ProviderException e) {
      return switch (e.kind()) {
        case RATE_LIMITED, UNAVAILABLE -> new BatchApi.Unanswered(id, null);
        case ACCESS_DENIED, MISCONFIGURED -> new BatchApi.Unanswered(id, e);
        default -> new BatchApi.Refused(id, recordOf(response, body, e));
      };
    }
  }

  /** The error's names and its words, but no other part of a body that may echo the request. */
  private JsonNode recordOf(Response response, JsonNode body, ProviderException refusal) {
    var record = Json.object().put("status", response.status());
    var error = record.putObject("error").put("message", refusal.detail());
    JsonNode said = ServerError.in(response, body).map(ServerError::json).orElse(body);
    for (String name : List.of("type", "code", "param")) {
      error.put(name, secrets.detail(WireJson.text(said.path(name))));
    }
    return record;
  }

  public ProviderException refusal(String record, Request request) {
    int status = WireJson.read(record).path("status").asInt();
    return declined(
        new Response(status, Headers.of(), record), liveAddress(), onWire.apply(request));
  }

  /** Why the vendor turned down a whole batch, in its own words. */
  public ProviderException failure(Kind kind, String message, String words) {
    return ProviderException.of(kind, message).withDetail(secrets.detail(words));
  }

  private Address liveAddress() {
    return connection.base().resolve(liveRoute());
  }

  private JsonNode objectIn(Response response, Address address, String field)
      throws ProviderException {
    JsonNode body = WireJson.read(response.body());
    if (!response.isSuccess() || !body.hasNonNull(field)) {
      throw declined(response, address, anyCall);
    }
    return body;
  }

  private ProviderException declined(Response response, Address address, ApiCall call) {
    Exchange exchange =
        new Exchange(address, secrets, new byte[0], response, WireJson.read(response.body()));
    return exchange
        .error()
        .map(error -> exchange.declined(error, call))
        .orElseGet(exchange::noReply);
  }

  private Response call(Address address, @Nullable RequestBody body, Duration timeout)
      throws IOException, InterruptedException, ProviderException {
    Transport.Bounds bounds =
        new Transport.Bounds(timeout, Duration.ZERO, connection.maxResponseBytes());
    return guarded(address, headers -> connection.transport().send(address, headers, body, bounds));
  }

  private interface HttpCall {
    Response with(Map<String, String> headers) throws IOException, InterruptedException;
  }

  /** Adds the key as it is now, and keeps it out of any failure. */
  private Response guarded(Address address, HttpCall call)
      throws IOException, InterruptedException, ProviderException {
    Map<String, String> headers = connection.headersOver(format.headers(anyCall.options()));
    secrets = secrets.updatedTo(headers, address);
    try {
      return call.with(headers);
    } catch (ResponseTooLargeException e) {
      throw ProviderException.of(
          Kind.PROVIDER_FAILED, e.getMessage() + "; withMaxResponseBytes sets it");
    } catch (IOException e) {
      throw secrets.redact(e);
    }
  }
}
