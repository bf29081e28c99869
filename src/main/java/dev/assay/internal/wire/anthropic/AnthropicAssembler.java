package dev.assay.internal.wire.anthropic;

import static dev.assay.internal.wire.WireJson.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.wire.Assembler;
import dev.assay.internal.wire.WireJson;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

final class AnthropicAssembler extends Assembler {
  private static final String ARGUMENTS = "partial_json";

  private final PartialObject message = new PartialObject();
  private final PartialObject usage = new PartialObject();
  private final Map<Integer, PartialObject> blocks = new TreeMap<>();
  private boolean stopped;

  @Override
  public boolean add(JsonNode event) {
    int index = event.path("index").asInt();
    switch (text(event.path("type"))) {
      case "message_start" -> usage.addAll(event.at("/message/usage"));
      case "content_block_start" -> addToBlock(index, event.path("content_block"));
      case "content_block_delta" -> {
        if (event.path("delta") instanceof ObjectNode delta) {
          addToBlock(index, delta.without("type"));
        }
      }
      case "message_delta" -> {
        message.addAll(event.path("delta"));
        usage.addAll(event.path("usage"));
      }
      case "message_stop" -> stopped = true;
      default -> {}
    }
    return !stopped;
  }

  private void addToBlock(int index, JsonNode fragment) {
    PartialObject block =
        blocks.computeIfAbsent(
            index, unused -> new PartialObject("text", "thinking", "signature", ARGUMENTS));
    block.addAll(fragment);
    switch (text(block.field("type"))) {
      case "text" -> previewText(text(fragment.path("text")));
      case "tool_use" -> previewArguments(index, text(fragment.path(ARGUMENTS)));
      default -> {}
    }
  }

  @Override
  public Optional<JsonNode> response() {
    if (!stopped) {
      return Optional.empty();
    }
    ObjectNode response = message.whole().set("usage", usage.whole());
    ArrayNode content = response.putArray("content");
    for (PartialObject fragments : blocks.values()) {
      ObjectNode block = fragments.whole();
      String arguments = text(block.path(ARGUMENTS));
      if (!arguments.isEmpty()) {
        block.set(
            "input",
            WireJson.read(arguments).isObject()
                ? WireJson.verbatim(arguments)
                : block.textNode(arguments));
      }
      // The API opens text blocks that stay empty, and refuses them in a replay.
      if (!"".equals(block.path("text").textValue())) {
        content.add(block.<ObjectNode>without(ARGUMENTS));
      }
    }
    return Optional.of(response);
  }
}
