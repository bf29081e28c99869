package dev.assay.provider;

import static dev.assay.provider.Envelope.ofType;
import static dev.assay.provider.Envelope.text;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.internal.support.json.Json;
import java.util.List;
import java.util.Optional;

/** OpenAI's Responses API, used without any state on the server. */
final class ResponsesFormat implements WireFormat {
  private static final int SMALLEST_CAP = 16;

  private final List<String> route;

  ResponsesFormat(String... route) {
    this.route = List.of(route);
  }

  @Override
  public List<String> route(String model) {
    return route;
  }

  @Override
  public ObjectNode write(Call call) {
    Request request = call.request();
    ObjectNode body = Json.object().put("model", call.model());
    ArrayNode input = body.putArray("input");
    // JSON mode looks for the word "json" in the input, and not in the instructions.
    input.addObject().put("role", "developer").put("content", request.system());
    call.turns().forEach(turn -> addTurn(input, turn, request.schemaName()));
    switch (request.mode()) {
      case STRICT_SCHEMA ->
          body.withObject("/text/format")
              .put("type", "json_schema")
              .put("name", request.schemaName())
              .put("strict", true)
              .set("schema", call.schema());
      case TOOL_CALL -> putTool(body, call);
      case JSON_MODE -> body.withObject("/text/format").put("type", "json_object");
      case PROMPTED -> {}
    }
    body.put("max_output_tokens", Math.max(SMALLEST_CAP, request.maxOutputTokens()));
    call.tuning().putSampling(body, "top_p");
    call.tuning().effort().ifPresent(effort -> body.putObject("reasoning").put("effort", effort));
    return body.put("store", false).put("prompt_cache_key", call.cacheKey());
  }

  private static void putTool(ObjectNode body, Call call) {
    body.putArray("tools")
        .add(call.tool("parameters").put("type", "function").put("strict", false));
    if (call.forcesTool()) {
      body.putObject("tool_choice")
          .put("type", "function")
          .put("name", call.request().schemaName());
    }
    body.put("parallel_tool_calls", false);
  }

  private static void addTurn(ArrayNode input, Call.Turn turn, String tool) {
    Message message = turn.message();
    if (message.reply().isPresent()) {
      Reply reply = message.reply().get();
      Replies.replay(reply, () -> assistantItems(reply, tool)).forEach(input::add);
    } else if (turn.answers().isEmpty()) {
      input.addObject().put("role", "user").set("content", content(message));
    } else {
      for (ToolCall answered : turn.answers()) {
        input
            .addObject()
            .put("type", "function_call_output")
            .put("call_id", answered.id())
            .put("output", message.text());
      }
    }
  }

  private static JsonNode content(Message message) {
    if (message.attachments().isEmpty()) {
      return TextNode.valueOf(message.text());
    }
    ArrayNode parts = Json.array();
    for (Attachment attachment : message.attachments()) {
      ObjectNode part = parts.addObject();
      if (Call.isImage(attachment)) {
        part.put("type", "input_image")
            .put("image_url", Call.dataUrl(attachment))
            .put("detail", "auto");
      } else {
        part.put("type", "input_file")
            .put("filename", "document-" + parts.size() + ".pdf")
            .put("file_data", Call.dataUrl(attachment));
      }
    }
    return parts.add(Json.object().put("type", "input_text").put("text", message.text()));
  }

  private static JsonNode assistantItems(Reply reply, String tool) {
    ArrayNode items = Json.array();
    if (!reply.text().isEmpty()) {
      items.addObject().put("role", "assistant").put("content", reply.text());
    }
    for (ToolCall call : reply.toolCalls()) {
      items
          .addObject()
          .put("type", "function_call")
          .put("call_id", call.id())
          .put("name", tool)
          .put("arguments", call.arguments());
    }
    return items;
  }

  @Override
  public Assembler assembler(Pieces pieces) {
    return new ResponsesAssembler(pieces);
  }

  @Override
  public Optional<Reply> read(JsonNode response) {
    JsonNode output = response.path("output");
    if (!output.isArray()) {
      return Optional.empty();
    }
    JsonNode answer = finalAnswer(output).path("content");
    String refusal =
        ofType("message", output)
            .map(message -> Envelope.joined("refusal", "refusal", message.path("content")))
            .collect(joining());
    Reply reply =
        Reply.of(refusal.isEmpty() ? Envelope.joined("output_text", "text", answer) : refusal)
            .withToolCalls(ofType("function_call", output).map(ResponsesFormat::toolCall).toList())
            .withUsage(Replies.openAiUsage(response.path("usage"), "input", "output"))
            .withState(output.toString());
    if (!refusal.isEmpty()) {
      return Optional.of(reply.withStopReason(StopReason.REFUSED));
    }
    String status = text(response.path("status"));
    String reason =
        status.equals("incomplete") ? text(response.at("/incomplete_details/reason")) : status;
    Optional<String> reasoning = ofType("reasoning", output).findAny().map(item -> "reasoning");
    return Optional.of(Replies.ended(reply, stopReason(reason), reason, reasoning));
  }

  /** Messages before the last, and any marked as commentary, are the model thinking aloud. */
  private static JsonNode finalAnswer(JsonNode output) {
    return ofType("message", output)
        .filter(message -> !isCommentary(message))
        .reduce(MissingNode.getInstance(), (earlier, later) -> later);
  }

  static boolean isCommentary(JsonNode message) {
    return text(message.path("phase")).equals("commentary");
  }

  private static ToolCall toolCall(JsonNode item) {
    return ToolCall.of(text(item.path("call_id")), Envelope.arguments(item.path("arguments")));
  }

  private static StopReason stopReason(String reason) {
    return switch (reason) {
      case "completed" -> StopReason.COMPLETE;
      case "max_output_tokens", "max_messages", "reasoning_deadline_exceeded" ->
          StopReason.TRUNCATED;
      case "content_filter" -> StopReason.REFUSED;
      default -> StopReason.UNKNOWN;
    };
  }
}
