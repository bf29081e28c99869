package dev.assay.internal.wire.batch;

import static dev.assay.internal.wire.WireJson.count;
import static dev.assay.internal.wire.WireJson.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.batch.BatchApi;
import dev.assay.internal.batch.Spool;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.WireJson;
import dev.assay.internal.wire.client.BatchClient;
import dev.assay.internal.wire.http.Address;
import dev.assay.internal.wire.http.OneShotBody;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Request;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.RequestBody;
import okio.Okio;

/** Anthropic's Message Batches API: the requests go in the create call, which takes no tag. */
public final class AnthropicBatches implements BatchApi {
  private static final String START = "{\"requests\":[";
  private static final String END = "]}";

  /** A line names its error, but not the status that a live call would have had. */
  private static final Map<String, Integer> STATUSES =
      Map.of(
          "invalid_request_error", 400,
          "authentication_error", 401,
          "billing_error", 402,
          "permission_error", 403,
          "not_found_error", 404,
          "request_too_large", 413,
          "rate_limit_error", 429);

  private final BatchClient client;

  public AnthropicBatches(BatchClient client) {
    this.client = client;
  }

  private Address at(String... route) {
    return client.at(
        Stream.concat(Stream.of("v1", "messages", "batches"), Stream.of(route))
            .toArray(String[]::new));
  }

  @Override
  public Capacity capacity() {
    return new Capacity(100_000, 256_000_000 - START.length() - END.length());
  }

  @Override
  public char separator() {
    return ',';
  }

  @Override
  public byte[] entry(String id, Request request) throws IOException {
    JsonNode params = client.bodyOf(request).deepCopy();
    // A batch outlasts the usual five minutes, and each lapse would be billed as another write.
    if (params.at("/system/0/cache_control") instanceof ObjectNode mark && !mark.has("ttl")) {
      mark.put("ttl", "1h");
    }
    return WireJson.write(Json.object().put("custom_id", id).set("params", params));
  }

  @Override
  public CreateCall prepare(String tag, Spool entries, Duration timeout) {
    RequestBody body =
        new OneShotBody(
            OneShotBody.JSON,
            START.length() + entries.size() + END.length(),
            sink -> {
              sink.writeUtf8(START).writeAll(Okio.source(entries.read()));
              sink.writeUtf8(END);
            });
    return () -> text(client.send(at(), body, timeout, "id").path("id"));
  }

  @Override
  public List<Match> find(String tag, long requests, Instant sent)
      throws IOException, InterruptedException, ProviderException {
    return new Listing(
            client,
            at(),
            "after_id",
            batch -> OffsetDateTime.parse(text(batch.path("created_at"))).toInstant())
        .since(sent, batch -> sizeOf(batch) == requests).stream()
            .map(batch -> new Match(statusOf(batch), false))
            .toList();
  }

  private static long sizeOf(JsonNode batch) {
    return Json.elements(batch.path("request_counts")).mapToLong(WireJson::count).sum();
  }

  @Override
  public Optional<Status> status(String id)
      throws IOException, InterruptedException, ProviderException {
    return client.find(at(id)).map(AnthropicBatches::statusOf);
  }

  /** The results are fetched from the provider's own address, so that the key goes nowhere else. */
  private static Status statusOf(JsonNode batch) {
    String id = text(batch.path("id"));
    return new Status(
        id,
        text(batch.path("processing_status")).equals("ended"),
        batch.hasNonNull("cancel_initiated_at"),
        count(batch.at("/request_counts/succeeded")),
        List.of(id),
        null);
  }

  @Override
  public void cancel(String id) throws IOException, InterruptedException, ProviderException {
    client.send(at(id, "cancel"), OneShotBody.json(new byte[0]), BatchClient.SHORT_CALL, "id");
  }

  @Override
  public boolean download(String results, LineReader reader)
      throws IOException, InterruptedException, ProviderException {
    return client.download(at(results, "results"), this::lineOf, reader);
  }

  private Line lineOf(JsonNode line) {
    String id = text(line.path("custom_id"));
    JsonNode result = line.path("result");
    return switch (text(result.path("type"))) {
      case "succeeded" -> client.lineOf(id, 200, result.path("message"));
      case "errored" ->
          client.lineOf(
              id,
              STATUSES.getOrDefault(text(result.at("/error/error/type")), 500),
              result.path("error"));
      default -> new Unanswered(id, null);
    };
  }

  @Override
  public ProviderException refusal(String record, Request request) {
    return client.refusal(record, request);
  }
}
