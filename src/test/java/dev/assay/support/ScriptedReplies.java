package dev.assay.support;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The model-written cases of {@code replies/cases.jsonl}: replies, and what to make of them. */
public final class ScriptedReplies {
  private ScriptedReplies() {}

  public static List<JsonNode> cases() throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/replies/cases.jsonl")).stream()
        .map(Results::tree)
        .toList();
  }

  /** Serves a case's replies in order, and the last one from then on. */
  public static ModelServer serve(JsonNode scripted) {
    return ModelServer.start(
        Json.elements(scripted.get("replies")).map(ScriptedReplies::step).toList());
  }

  private static ModelServer.Step step(JsonNode reply) {
    if (!reply.has("status")) {
      return ModelServer.chatMessage(
          reply.<ObjectNode>deepCopy().without("finish_reason"),
          reply.path("finish_reason").asText("stop"));
    }
    ModelServer.Step step =
        ModelServer.status(reply.get("status").asInt(), reply.get("body").asText());
    for (var header : reply.path("headers").properties()) {
      step = step.withHeader(header.getKey(), header.getValue().asText());
    }
    return step;
  }
}
