package dev.assay.provider;

import static dev.assay.provider.Envelope.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The events of Anthropic's Messages API. */
final class AnthropicAssembler implements Assembler {
  private static final String ARGUMENTS = "partial_json";

  private final Pieces pieces;
  private final Fragments message = new Fragments();
  private final Fragments usage = new Fragments();
  private final Map<Integer, Fragments> blocks = new TreeMap<>();
  private boolean stopped;

  AnthropicAssembler(Pieces pieces) {
    this.pieces = pieces;
  }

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
    Fragments block =
        blocks.computeIfAbsent(
            index, unused -> new Fragments("text", "thinking", "signature", ARGUMENTS));
    block.addAll(fragment);
    switch (text(block.field("type"))) {
      case "text" -> pieces.text(text(fragment.path("text")));
      case "tool_use" -> pieces.arguments(index, text(fragment.path(ARGUMENTS)));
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
    for (Fragments fragments : blocks.values()) {
      ObjectNode block = fragments.whole();
      String arguments = text(block.path(ARGUMENTS));
      if (!arguments.isEmpty()) {
        block.set(
            "input",
            Envelope.read(arguments).isObject()
                ? Envelope.verbatim(arguments)
                : TextNode.valueOf(arguments));
      }
      // The API opens text blocks that stay empty, and refuses them in a replay.
      if (!"".equals(block.path("text").textValue())) {
        content.add(block.<ObjectNode>without(ARGUMENTS));
      }
    }
    return Optional.of(response);
  }
}
