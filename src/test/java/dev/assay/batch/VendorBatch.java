package dev.assay.batch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.batch.LoopbackVendor.Asked;
import dev.assay.internal.support.json.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A batch as a vendor holds it, and as each API shows it. */
final class VendorBatch {
  final String id;
  final Api api;
  final Instant created = Instant.now();
  final Map<String, Asked> requests;
  final JsonNode metadata;
  final List<String> replies = new ArrayList<>();
  final List<String> errors = new ArrayList<>();
  final Map<String, Integer> counts = new LinkedHashMap<>();

  /** In OpenAI's words. */
  String status = "in_progress";

  /** The code under which the whole batch is refused, or null. */
  String failure;

  /** How many requests are answered before it expires or is cancelled. */
  int finishes = Integer.MAX_VALUE;

  /** How many of the answered requests get no line. */
  int loses;

  int looks;

  VendorBatch(String id, Api api, Map<String, Asked> requests, JsonNode metadata) {
    this.id = id;
    this.api = api;
    this.requests = requests;
    this.metadata = metadata;
    List.of("succeeded", "errored", "canceled", "expired").forEach(type -> counts.put(type, 0));
  }

  boolean hasEnded() {
    return !status.equals("in_progress") && !status.equals("cancelling");
  }

  void answered(String customId, int status, JsonNode body) {
    ObjectNode line = Json.object().put("custom_id", customId);
    String type = status == 200 ? "succeeded" : "errored";
    if (api == Api.ANTHROPIC) {
      line.putObject("result").put("type", type).set(status == 200 ? "message" : "error", body);
    } else {
      line.putNull("error").putObject("response").put("status_code", status).set("body", body);
    }
    add(type, line);
  }

  void unanswered(String customId, boolean cancelled) {
    ObjectNode line = Json.object().put("custom_id", customId);
    String type = cancelled ? "canceled" : "expired";
    if (api == Api.ANTHROPIC) {
      line.putObject("result").put("type", type);
    } else {
      line.putNull("response")
          .putObject("error")
          .put("code", cancelled ? "batch_cancelled" : "batch_expired");
    }
    add(type, line);
  }

  private void add(String type, JsonNode line) {
    counts.merge(type, 1, Integer::sum);
    (api == Api.ANTHROPIC || type.equals("succeeded") ? replies : errors).add(line.toString());
  }

  ObjectNode json() {
    ObjectNode json = Json.object().put("id", id);
    ObjectNode shown = json.putObject("request_counts");
    if (api == Api.ANTHROPIC) {
      shown.put("processing", hasEnded() ? 0 : requests.size());
      counts.forEach(shown::put);
      boolean cancelled = status.startsWith("cancel");
      return json.put("created_at", created.toString())
          .put("cancel_initiated_at", cancelled ? created.toString() : null)
          .put("processing_status", hasEnded() ? "ended" : cancelled ? "canceling" : "in_progress");
    }
    shown.put("total", requests.size());
    shown.put("completed", hasEnded() ? replies.size() : requests.size() / 2);
    shown.put("failed", errors.size());
    if (status.equals("failed")) {
      json.putObject("errors")
          .putArray("data")
          .addObject()
          .put("code", failure)
          .put("message", "No.");
    }
    json.set("metadata", metadata);
    return json.put("status", status)
        .put("created_at", created.getEpochSecond())
        .put("output_file_id", replies.isEmpty() ? null : "out-" + id)
        .put("error_file_id", errors.isEmpty() ? null : "err-" + id);
  }
}
