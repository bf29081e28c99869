package dev.assay.provider;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Fingerprint;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** A request with everything else that decides its body. */
record Call(Request request, String model, boolean forcesTool, Tuning tuning) {
  private static final String TOOL_DESCRIPTION = "Call this once, with the whole answer.";

  /** A message, with the tool calls of the turn before it. Its text answers each of them. */
  record Turn(Message message, List<ToolCall> answers) {}

  List<Turn> turns() {
    List<Turn> turns = new ArrayList<>();
    List<ToolCall> open = List.of();
    for (Message message : request.messages()) {
      turns.add(new Turn(message, open));
      open = message.reply().map(Reply::toolCalls).orElse(List.of());
    }
    return turns;
  }

  boolean hasAttachments() {
    return request.messages().stream().anyMatch(message -> !message.attachments().isEmpty());
  }

  /** The schema's own bytes, since servers cache what they compile from them. */
  JsonNode schema() {
    return Envelope.verbatim(request.schema());
  }

  /** The one tool, with its schema under the key that the API uses. */
  ObjectNode tool(String schemaKey) {
    return Json.object()
        .put("name", request.schemaName())
        .put("description", TOOL_DESCRIPTION)
        .set(schemaKey, schema());
  }

  /** Names the constant prefix, so that requests which share it reach the same cache. */
  String cacheKey() {
    return Fingerprint.of(request.system() + request.schema());
  }

  static String base64(Attachment attachment) {
    return Base64.getEncoder().encodeToString(attachment.bytes());
  }

  static String dataUrl(Attachment attachment) {
    return "data:" + attachment.mediaType() + ";base64," + base64(attachment);
  }

  static boolean isImage(Attachment attachment) {
    return attachment.mediaType().startsWith("image/");
  }
}
