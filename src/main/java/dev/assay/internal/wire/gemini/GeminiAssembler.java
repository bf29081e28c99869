package dev.assay.internal.wire.gemini;

import static dev.assay.internal.wire.WireJson.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.Assembler;
import dev.assay.internal.wire.WireJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gemini's partial responses, each of which has the shape of a whole one. */
final class GeminiAssembler extends Assembler {

  private final PartialObject response = new PartialObject();
  private final PartialObject candidate = new PartialObject();
  private final List<PartialObject> parts = new ArrayList<>();
  private final ArrayNode tokens = Json.array();
  private boolean endsInPlainText;

  @Override
  public boolean add(JsonNode partial) {
    response.addAll(partial);
    JsonNode first = partial.at("/candidates/0");
    if (first.path("index").asInt() == 0) {
      candidate.addAll(first);
      first.at(GeminiFormat.TOKENS).forEach(tokens::add);
      first.at("/content/parts").forEach(this::addPart);
    }
    return true; // nothing marks the last event
  }

  /** Only bare text is joined: a signature must go back in the part that it came in. */
  private void addPart(JsonNode part) {
    boolean plainText = part.size() == 1 && part.has("text");
    if (plainText && text(part.path("text")).isEmpty()) {
      return;
    }
    if (!plainText || !endsInPlainText) {
      parts.add(new PartialObject("text"));
    }
    endsInPlainText = plainText;
    parts.get(parts.size() - 1).addAll(part);
    if (part.has("functionCall")) {
      previewArguments(parts.size(), WireJson.arguments(part.at("/functionCall/args")));
    } else if (!GeminiFormat.isThought(part)) {
      previewText(text(part.path("text")));
    }
  }

  @Override
  public Optional<JsonNode> response() {
    if (candidate.field("finishReason").isMissingNode()
        && !response.field("promptFeedback").has("blockReason")) {
      return Optional.empty();
    }
    ObjectNode whole = response.whole();
    ObjectNode only = candidate.whole();
    only.putObject("logprobsResult").set("chosenCandidates", tokens);
    ArrayNode joined = only.putObject("content").putArray("parts");
    parts.forEach(part -> joined.add(part.whole()));
    whole.putArray("candidates").add(only);
    return Optional.of(whole);
  }
}
