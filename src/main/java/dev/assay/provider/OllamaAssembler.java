package dev.assay.provider;

import static dev.assay.provider.Envelope.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import java.util.Optional;

/** The lines of Ollama's {@code /api/chat}. Tool calls come whole. */
final class OllamaAssembler implements Assembler {
  private final Pieces pieces;
  private final Fragments response = new Fragments();
  private final Fragments message = new Fragments("content", "thinking");
  private final ArrayNode calls = Json.array();

  OllamaAssembler(Pieces pieces) {
    this.pieces = pieces;
  }

  @Override
  public boolean readsJsonLines() {
    return true;
  }

  @Override
  public boolean add(JsonNode line) {
    response.addAll(line);
    message.addAll(line.path("message"));
    pieces.text(text(line.at("/message/content")));
    for (JsonNode call : line.at("/message/tool_calls")) {
      pieces.arguments(calls.size(), Envelope.arguments(call.at("/function/arguments")));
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
    return Optional.of(response.whole().set("message", whole));
  }
}
