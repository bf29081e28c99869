package dev.assay.internal.wire.ollama;

import static dev.assay.internal.wire.WireJson.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.Assembler;
import dev.assay.internal.wire.WireJson;
import java.util.Optional;

/** The lines of Ollama's {@code /api/chat}. Tool calls come whole. */
final class OllamaAssembler extends Assembler {

  private final PartialObject response = new PartialObject();
  private final PartialObject message = new PartialObject("content", "thinking");
  private final ArrayNode calls = Json.array();
  private final ArrayNode tokens = Json.array();

  @Override
  public boolean readsJsonLines() {
    return true;
  }

  @Override
  public boolean add(JsonNode line) {
    response.addAll(line);
    message.addAll(line.path("message"));
    line.path("logprobs").forEach(tokens::add);
    previewText(text(line.at("/message/content")));
    for (JsonNode call : line.at("/message/tool_calls")) {
      previewArguments(calls.size(), WireJson.arguments(call.at("/function/arguments")));
      calls.add(call);
    }
    return !isDone();
  }

  /** Without streaming, Ollama gives these errors under HTTP 500. */
  @Override
  public JsonNode asError(JsonNode line) {
    String words = text(line.path("error"));
    return words.isEmpty()
        ? line
        : Json.object().set("error", Json.object().put("message", words).put("code", 500));
  }

  private boolean isDone() {
    return response.field("done").booleanValue();
  }

  @Override
  public Optional<JsonNode> response() {
    if (!isDone()) {
      return Optional.empty();
    }
    ObjectNode whole = message.whole();
    if (!calls.isEmpty()) {
      whole.set("tool_calls", calls);
    }
    response.add("logprobs", tokens);
    return Optional.of(response.whole().set("message", whole));
  }
}
