package dev.assay.provider;

import static dev.assay.provider.Envelope.count;
import static dev.assay.provider.Envelope.ofType;
import static dev.assay.provider.Envelope.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Anthropic's Messages API. */
final class AnthropicFormat implements WireFormat {
  @Override
  public List<String> route(String model) {
    return List.of("v1", "messages");
  }

  /** Only the older version takes sampling parameters. */
  @Override
  public Map<String, String> headers(Tuning tuning) {
    return Map.of("anthropic-version", tuning.samples() ? "2023-06-01" : "2026-10-21");
  }

  @Override
  public ObjectNode write(Call call) {
    Request request = call.request();
    ObjectNode body =
        Json.object().put("model", call.model()).put("max_tokens", request.maxOutputTokens());
    if (!request.system().isBlank()) {
      // The mark caches the tool and the system prompt, and not the input, which is seen once.
      ObjectNode system = textBlock(request.system());
      system.putObject("cache_control").put("type", "ephemeral");
      body.putArray("system").add(system);
    }
    ArrayNode messages = body.putArray("messages");
    call.turns().forEach(turn -> messages.add(message(turn, request.schemaName())));
    switch (request.mode()) {
      case STRICT_SCHEMA ->
          body.withObject("/output_config/format")
              .put("type", "json_schema")
              .set("schema", call.schema());
      case TOOL_CALL -> putTool(body, call);
      case JSON_MODE, PROMPTED -> {}
    }
    call.tuning().putSampling(body, "top_p");
    call.tuning()
        .effort()
        .ifPresent(effort -> body.withObject("/output_config").put("effort", effort));
    return body;
  }

  private static void putTool(ObjectNode body, Call call) {
    body.putArray("tools").add(call.tool("input_schema"));
    ObjectNode choice = body.putObject("tool_choice");
    if (call.forcesTool()) {
      choice.put("type", "tool").put("name", call.request().schemaName());
    } else {
      choice.put("type", "auto");
    }
    choice.put("disable_parallel_tool_use", true);
  }

  private static ObjectNode message(Call.Turn turn, String tool) {
    Optional<Reply> reply = turn.message().reply();
    return Json.object()
        .put("role", reply.isPresent() ? "assistant" : "user")
        .set(
            "content",
            reply.isPresent()
                ? Replies.replay(reply.get(), () -> assistantBlocks(reply.get(), tool))
                : userBlocks(turn));
  }

  private static JsonNode userBlocks(Call.Turn turn) {
    ArrayNode blocks = Json.array();
    for (ToolCall answered : turn.answers()) {
      blocks
          .addObject()
          .put("type", "tool_result")
          .put("tool_use_id", answered.id())
          .put("is_error", true)
          .put("content", turn.message().text());
    }
    for (Attachment attachment : turn.message().attachments()) {
      blocks
          .addObject()
          .put("type", Call.isImage(attachment) ? "image" : "document")
          .putObject("source")
          .put("type", "base64")
          .put("media_type", attachment.mediaType())
          .put("data", Call.base64(attachment));
    }
    return turn.answers().isEmpty() ? blocks.add(textBlock(turn.message().text())) : blocks;
  }

  private static JsonNode assistantBlocks(Reply reply, String tool) {
    ArrayNode blocks = Json.array();
    if (!reply.text().isBlank()) {
      blocks.add(textBlock(reply.text()));
    }
    for (ToolCall call : reply.toolCalls()) {
      blocks
          .addObject()
          .put("type", "tool_use")
          .put("id", call.id())
          .put("name", tool)
          .set("input", Replies.argumentsObject(call));
    }
    return blocks;
  }

  private static ObjectNode textBlock(String text) {
    return Json.object().put("type", "text").put("text", text);
  }

  @Override
  public Assembler assembler(Pieces pieces) {
    return new AnthropicAssembler(pieces);
  }

  @Override
  public Optional<Reply> read(JsonNode response) {
    JsonNode content = response.path("content");
    if (!content.isArray()) {
      return Optional.empty();
    }
    String reason = text(response.path("stop_reason"));
    String explanation = text(response.at("/stop_details/explanation"));
    boolean explained = reason.equals("refusal") && !explanation.isBlank();
    Reply reply =
        Reply.of(explained ? explanation : Envelope.joined("text", "text", content))
            .withToolCalls(ofType("tool_use", content).map(AnthropicFormat::toolCall).toList())
            .withUsage(usage(response.path("usage")))
            .withState(replayable(content));
    Optional<String> reasoning = ofType("thinking", content).findAny().map(block -> "thinking");
    return Optional.of(Replies.ended(reply, stopReason(reason), reason, reasoning));
  }

  /** Streamed arguments may be no JSON at all, and the API takes back nothing but an object. */
  private static String replayable(JsonNode content) {
    JsonNode blocks = content.deepCopy();
    ofType("tool_use", blocks)
        .filter(block -> block.path("input").isTextual())
        .forEach(block -> ((ObjectNode) block).putObject("input"));
    return blocks.toString();
  }

  private static ToolCall toolCall(JsonNode block) {
    return ToolCall.of(text(block.path("id")), Envelope.arguments(block.path("input")));
  }

  /** {@code input_tokens} leaves out what was read from the cache or written to it. */
  private static Usage usage(JsonNode usage) {
    long cached = count(usage.path("cache_read_input_tokens"));
    long written = count(usage.path("cache_creation_input_tokens"));
    return Usage.of(
            count(usage.path("input_tokens")) + cached + written,
            count(usage.path("output_tokens")))
        .withCachedTokens(cached)
        .withReasoningTokens(count(usage.at("/output_tokens_details/thinking_tokens")));
  }

  private static StopReason stopReason(String reason) {
    return switch (reason) {
      case "end_turn", "tool_use" -> StopReason.COMPLETE;
      case "max_tokens", "model_context_window_exceeded" -> StopReason.TRUNCATED;
      case "refusal" -> StopReason.REFUSED;
      case "schema_enforcement_failed" -> StopReason.MALFORMED;
      default -> StopReason.UNKNOWN;
    };
  }
}
