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
import dev.assay.internal.wire.http.OneShotBody;
import dev.assay.provider.ProviderException;
import dev.assay.provider.ProviderException.Kind;
import dev.assay.provider.Request;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import okhttp3.MediaType;
import okhttp3.MultipartBody;
import okhttp3.RequestBody;
import okio.Okio;

/** OpenAI's Batch API: a file goes up, and a file of replies and one of errors come back. */
public final class OpenAiBatches implements BatchApi {
  private static final Set<String> ENDED = Set.of("completed", "failed", "expired", "cancelled");
  private static final MediaType JSON_LINES = MediaType.get("application/jsonl");
  private static final String TAG = "assay_batch";

  private final BatchClient client;
  private final String endpoint;

  public OpenAiBatches(BatchClient client) {
    this.client = client;
    this.endpoint = "/v1/" + String.join("/", client.liveRoute());
  }

  @Override
  public Capacity capacity() {
    return new Capacity(50_000, 200_000_000);
  }

  @Override
  public char separator() {
    return '\n';
  }

  @Override
  public byte[] entry(String id, Request request) throws IOException {
    ObjectNode line = Json.object().put("custom_id", id).put("method", "POST").put("url", endpoint);
    byte[] json = WireJson.write(line.set("body", client.bodyOf(request)));
    // Replayed tool arguments are as the model wrote them, and a raw line end is only ever space.
    for (int i = 0; i < json.length; i++) {
      json[i] = json[i] == '\n' || json[i] == '\r' ? (byte) ' ' : json[i];
    }
    return json;
  }

  @Override
  public CreateCall prepare(String tag, Spool entries, Duration timeout)
      throws IOException, InterruptedException, ProviderException {
    RequestBody lines =
        new OneShotBody(
            JSON_LINES, entries.size(), sink -> sink.writeAll(Okio.source(entries.read())));
    RequestBody form =
        new MultipartBody.Builder()
            .setType(MultipartBody.FORM)
            .addFormDataPart("purpose", "batch")
            .addFormDataPart("file", "assay-" + tag + ".jsonl", lines)
            .build();
    ObjectNode batch =
        Json.object()
            .put(
                "input_file_id",
                text(client.send(client.at("files"), form, timeout, "id").get("id")))
            .put("endpoint", endpoint)
            .put("completion_window", "24h");
    batch.putObject("metadata").put(TAG, tag);
    RequestBody create = OneShotBody.json(WireJson.write(batch));
    return () -> text(client.send(client.at("batches"), create, timeout, "id").path("id"));
  }

  @Override
  public List<Match> find(String tag, long requests, Instant sent)
      throws IOException, InterruptedException, ProviderException {
    return new Listing(
            client,
            client.at("batches"),
            "after",
            batch -> Instant.ofEpochSecond(count(batch.path("created_at"))))
        .since(sent, batch -> text(batch.path("metadata").path(TAG)).equals(tag)).stream()
            .map(batch -> new Match(statusOf(batch), true))
            .toList();
  }

  @Override
  public Optional<Status> status(String id)
      throws IOException, InterruptedException, ProviderException {
    return client.find(client.at("batches", id)).map(this::statusOf);
  }

  private Status statusOf(JsonNode batch) {
    String status = text(batch.path("status"));
    return new Status(
        text(batch.path("id")),
        ENDED.contains(status),
        status.startsWith("cancel"),
        count(batch.at("/request_counts/completed")),
        Stream.of("output_file_id", "error_file_id")
            .map(field -> text(batch.path(field)))
            .filter(file -> !file.isEmpty())
            .toList(),
        status.equals("failed") ? failureOf(batch.at("/errors/data/0")) : null);
  }

  private ProviderException failureOf(JsonNode error) {
    String code = text(error.path("code"));
    String words = code + ": " + text(error.path("message"));
    return code.equals("token_limit_exceeded")
        ? client.failure(
            Kind.RATE_LIMITED,
            "The account's queue has no room for this many tokens; make the batches smaller"
                + " (withMaxBatchSize)",
            words)
        : client.failure(Kind.REQUEST_REJECTED, "The vendor refused the batch's file", words);
  }

  @Override
  public void cancel(String id) throws IOException, InterruptedException, ProviderException {
    RequestBody nothing = OneShotBody.json(new byte[0]);
    client.send(client.at("batches", id, "cancel"), nothing, BatchClient.SHORT_CALL, "id");
  }

  @Override
  public boolean download(String results, LineReader reader)
      throws IOException, InterruptedException, ProviderException {
    return client.download(client.at("files", results, "content"), this::lineOf, reader);
  }

  private Line lineOf(JsonNode line) {
    String id = text(line.path("custom_id"));
    JsonNode response = line.path("response");
    return response.isObject()
        ? client.lineOf(id, response.path("status_code").asInt(), response.path("body"))
        : new Unanswered(id, null);
  }

  @Override
  public ProviderException refusal(String record, Request request) {
    return client.refusal(record, request);
  }
}
