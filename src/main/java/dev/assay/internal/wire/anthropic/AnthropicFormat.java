package dev.assay.internal.wire.anthropic;

import static dev.assay.internal.wire.WireJson.count;
import static dev.assay.internal.wire.WireJson.ofType;
import static dev.assay.internal.wire.WireJson.text;
import static dev.assay.internal.wire.WireJson.textPart;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.ApiCall;
import dev.assay.internal.wire.Assembler;
import dev.assay.internal.wire.ModelOptions;
import dev.assay.internal.wire.Replies;
import dev.assay.internal.wire.StopWords;
import dev.assay.internal.wire.WireFormat;
import dev.assay.internal.wire.WireJson;
import dev.assay.provider.Attachment;
import dev.assay.provider.Message;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.ToolCall;
import dev.assay.provider.Usage;
import java.util.List;
import java.util.Map;
import java.util.Optional;

public final class AnthropicFormat implements WireFormat {
  public static final String VERSION = "2026-10-21";

  @Override
  public String keyHeader() {
    return "x-api-key";
  }

  @Override
  public List<String> route(ApiCall call) {
    return List.of("v1", "messages");
  }

  /** Only the older version takes sampling parameters. */
  @Override
  public Map<String, String> headers(ModelOptions options) {
    return Map.of("anthropic-version", options.samples() ? "2023-06-01" : VERSION);
  }

  @Override
  public ObjectNode write(ApiCall call) {
    Request request = call.request();
    ObjectNode body =
        Json.object().put("model", call.model()).put("max_tokens", request.maxOutputTokens());
    if (!request.system().isBlank()) {
      // The mark caches the tool and the system prompt, and not the input, which is seen once.
      ObjectNode system = textPart("text", request.system());
      system.putObject("cache_control").put("type", "ephemeral");
      body.putArray("system").add(system);
    }
    ArrayNode messages = body.putArray("messages");
    List<ToolCall> open = List.of();
    for (Message message : request.messages()) {
      messages.add(turn(message, open, request.schemaName()));
      open = message.reply().map(Reply::toolCalls).orElse(List.of());
    }
    switch (request.mode()) {
      case STRICT_SCHEMA ->
          body.withObject("/output_config/format")
              .put("type", "json_schema")
              .set("schema", call.schema());
      case TOOL_CALL -> putTool(body, call);
      case JSON_MODE, PROMPTED -> {}
    }
    call.options().putSampling(body, "top_p");
    call.options()
        .effort()
        .ifPresent(effort -> body.withObject("/output_config").put("effort", effort));
    return call.streams() ? body.put("stream", true) : body;
  }

  private static void putTool(ObjectNode body, ApiCall call) {
    body.putArray("tools").add(call.tool("input_schema"));
    ObjectNode choice = body.putObject("tool_choice");
    if (call.forcesTool()) {
      choice.put("type", "tool").put("name", call.request().schemaName());
    } else {
      choice.put("type", "auto");
    }
    choice.put("disable_parallel_tool_use", true);
  }

  private static ObjectNode turn(Message message, List<ToolCall> open, String tool) {
    Optional<Reply> reply = message.reply();
    return Json.object()
        .put("role", reply.isPresent() ? "assistant" : "user")
        .set(
            "content",
            reply.isPresent()
                ? Replies.replay(reply.get(), () -> assistantBlocks(reply.get(), tool))
                : userBlocks(message, open));
  }

  private static JsonNode userBlocks(Message message, List<ToolCall> open) {
    ArrayNode blocks = Json.array();
    for (ToolCall answered : open) {
      blocks
          .addObject()
          .put("type", "tool_result")
          .put("tool_use_id", answered.id())
          .put("is_error", true)
          .put("content", message.text());
    }
    for (Attachment attachment : message.attachments()) {
      blocks
          .addObject()
          .put("type", ApiCall.isImage(attachment) ? "image" : "document")
          .putObject("source")
          .put("type", "base64")
          .put("media_type", attachment.mediaType())
          .put("data", ApiCall.base64(attachment));
    }
    return open.isEmpty() ? blocks.add(textPart("text", message.text())) : blocks;
  }

  private static JsonNode assistantBlocks(Reply reply, String tool) {
    ArrayNode blocks = Json.array();
    if (!reply.text().isBlank()) {
      blocks.add(textPart("text", reply.text()));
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

  @Override
  public Assembler assembler() {
    return new AnthropicAssembler();
  }

  @Override
  public Optional<Reply> read(JsonNode response, ApiCall call) throws ProviderException {
    JsonNode content = response.path("content");
    if (!content.isArray()) {
      return Optional.empty();
    }
    String reason = text(response.path("stop_reason"));
    String explanation = text(response.at("/stop_details/explanation"));
    boolean explained = reason.equals("refusal") && !explanation.isBlank();
    Reply reply =
        Reply.of(explained ? explanation : WireJson.joined("text", "text", content))
            .withToolCalls(Replies.toolCalls(ofType("tool_use", content), "/id", "/input"))
            .withUsage(usage(response.path("usage")))
            .withState(replayable(content));
    Optional<String> reasoning = ofType("thinking", content).findAny().map(block -> "thinking");
    return Optional.of(StopWords.ended(reply, reason, reasoning));
  }

  /** Streamed arguments may be no JSON at all, and the API takes back nothing but an object. */
  private static String replayable(JsonNode content) {
    JsonNode blocks = content.deepCopy();
    ofType("tool_use", blocks)
        .filter(block -> block.path("input").isTextual())
        .forEach(block -> ((ObjectNode) block).putObject("input"));
    return blocks.toString();
  }

  /** {@code input_tokens} leaves out what was read from the cache or written to it. */
  private static Usage usage(JsonNode usage) {
    long cached = count(usage.path("cache_read_input_tokens"));
    long written = count(usage.path("cache_creation_input_tokens"));
    return Usage.of(
            count(usage.path("input_tokens")) + cached + written,
            count(usage.path("output_tokens")))
        .withCachedTokens(cached)
        .withCacheWriteTokens(written)
        .withReasoningTokens(count(usage.at("/output_tokens_details/thinking_tokens")));
  }
}
