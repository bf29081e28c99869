package dev.assay.provider;

import static dev.assay.provider.Envelope.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.internal.support.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Chat Completions, which OpenAI defined and most other servers copy.
 *
 * @param capKey the name of the output cap
 * @param asksForUsage whether the server takes the option that adds usage to a stream
 */
record ChatFormat(Flavor flavor, String capKey, boolean asksForUsage) implements WireFormat {
  private static final String OLD_CAP = "max_tokens";
  private static final String NEW_CAP = "max_completion_tokens";
  private static final String STREAM_OPTIONS = "stream_options";

  static final ChatFormat COMPATIBLE = new ChatFormat(Flavor.COMPATIBLE, OLD_CAP, true);
  static final ChatFormat LLAMA_CPP = new ChatFormat(Flavor.LLAMA_CPP, OLD_CAP, true);
  static final ChatFormat OPENAI = new ChatFormat(Flavor.OPENAI, NEW_CAP, true);

  enum Flavor {
    /** Only the fields that every copy takes. */
    COMPATIBLE,
    /** Lives under {@code /v1}, and silently reads a named tool choice as {@code auto}. */
    LLAMA_CPP,
    /** Adds the fields that other servers may refuse. */
    OPENAI
  }

  @Override
  public List<String> route(String model) {
    return flavor == Flavor.LLAMA_CPP
        ? List.of("v1", "chat", "completions")
        : List.of("chat", "completions");
  }

  @Override
  public Optional<WireFormat> adaptedTo(ServerError error) {
    if (capKey.equals(OLD_CAP) && error.mentions("use '" + NEW_CAP + "'")) {
      return Optional.of(new ChatFormat(flavor, NEW_CAP, asksForUsage));
    }
    return asksForUsage && error.rejects(STREAM_OPTIONS)
        ? Optional.of(new ChatFormat(flavor, capKey, false))
        : Optional.empty();
  }

  @Override
  public void askForStream(ObjectNode body) {
    body.put("stream", true);
    if (asksForUsage) {
      body.putObject(STREAM_OPTIONS).put("include_usage", true);
    }
  }

  @Override
  public Assembler assembler(Pieces pieces) {
    return new ChatAssembler(pieces);
  }

  @Override
  public ObjectNode write(Call call) {
    Request request = call.request();
    ObjectNode body = Json.object().put("model", call.model());
    ArrayNode messages = body.putArray("messages");
    messages
        .addObject()
        .put("role", flavor == Flavor.OPENAI ? "developer" : "system")
        .put("content", request.system());
    call.turns().forEach(turn -> addTurn(messages, turn, request.schemaName()));
    switch (request.mode()) {
      case STRICT_SCHEMA ->
          body.putObject("response_format")
              .put("type", "json_schema")
              .putObject("json_schema")
              .put("name", request.schemaName())
              .put("strict", true)
              .set("schema", call.schema());
      case TOOL_CALL -> putTool(body, call);
      case JSON_MODE -> body.putObject("response_format").put("type", "json_object");
      case PROMPTED -> {}
    }
    body.put(capKey, request.maxOutputTokens());
    call.tuning().putSampling(body, "top_p");
    call.tuning().effort().ifPresent(effort -> body.put("reasoning_effort", effort));
    if (flavor == Flavor.OPENAI) {
      body.put("store", false).put("prompt_cache_key", call.cacheKey());
    }
    return body;
  }

  private void putTool(ObjectNode body, Call call) {
    body.putArray("tools")
        .addObject()
        .put("type", "function")
        .set("function", call.tool("parameters").put("strict", false));
    if (!call.forcesTool()) {
      body.put("tool_choice", "auto");
    } else if (flavor == Flavor.LLAMA_CPP) {
      body.put("tool_choice", "required");
    } else {
      body.putObject("tool_choice")
          .put("type", "function")
          .putObject("function")
          .put("name", call.request().schemaName());
    }
    if (flavor == Flavor.OPENAI) {
      body.put("parallel_tool_calls", false);
    }
  }

  private static void addTurn(ArrayNode messages, Call.Turn turn, String tool) {
    Message message = turn.message();
    if (message.reply().isPresent()) {
      Reply reply = message.reply().get();
      messages.add(Replies.replay(reply, () -> assistantTurn(reply, tool)));
    } else if (turn.answers().isEmpty()) {
      messages.addObject().put("role", "user").set("content", content(message));
    } else {
      for (ToolCall answered : turn.answers()) {
        messages
            .addObject()
            .put("role", "tool")
            .put("tool_call_id", answered.id())
            .put("content", message.text());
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
        part.put("type", "image_url").putObject("image_url").put("url", Call.dataUrl(attachment));
      } else {
        part.put("type", "file")
            .putObject("file")
            .put("filename", "document-" + parts.size() + ".pdf")
            .put("file_data", Call.dataUrl(attachment));
      }
    }
    return parts.add(Json.object().put("type", "text").put("text", message.text()));
  }

  private static ObjectNode assistantTurn(String text) {
    return Json.object().put("role", "assistant").put("content", text);
  }

  private static JsonNode assistantTurn(Reply reply, String tool) {
    ObjectNode turn = assistantTurn(reply.text());
    for (ToolCall call : reply.toolCalls()) {
      turn.withArrayProperty("tool_calls")
          .addObject()
          .put("id", call.id())
          .put("type", "function")
          .putObject("function")
          .put("name", tool)
          .put("arguments", call.arguments());
    }
    return turn;
  }

  @Override
  public Optional<Reply> read(JsonNode response) throws ProviderException {
    JsonNode choice = response.path("choices").path(0);
    String finish = text(choice.path("finish_reason"));
    if (finish.equals("insufficient_system_resource")) {
      throw ProviderException.of(
          ProviderException.Kind.UNAVAILABLE, "The server ran out of resources mid-reply");
    }
    // A filtered choice may come without a message.
    if (!choice.path("message").isObject() && finish.isEmpty()) {
      return Optional.empty();
    }
    ObjectNode turn = replayable(choice.path("message"));
    String refusal = text(turn.path("refusal"));
    Reply reply =
        Reply.of(refusal.isBlank() ? answer(turn.path("content")) : refusal)
            .withToolCalls(toolCalls(turn))
            .withUsage(Replies.openAiUsage(response.path("usage"), "prompt", "completion"));
    // A turn of text alone is rebuilt from the reply, so most need no second copy as state.
    if (!turn.equals(assistantTurn(reply.text()))) {
      reply = reply.withState(turn.toString());
    }
    return Optional.of(
        refusal.isBlank()
            ? Replies.ended(
                reply,
                stopReason(finish),
                finish,
                Replies.firstWithText(turn, "reasoning_content", "reasoning", "thinking"))
            : reply.withStopReason(StopReason.REFUSED));
  }

  /** The message less its empty fields, which servers send but do not all take back. */
  private static ObjectNode replayable(JsonNode message) {
    ObjectNode turn = Json.object().put("role", "assistant").putNull("content");
    for (Map.Entry<String, JsonNode> field : message.properties()) {
      JsonNode value = field.getValue();
      if (!value.isNull() && !(value.isArray() && value.isEmpty())) {
        turn.set(field.getKey(), value);
      }
    }
    int position = 0;
    for (JsonNode call : turn.path("tool_calls")) {
      position++;
      if (call instanceof ObjectNode object && text(call.path("id")).isEmpty()) {
        object.put("id", "call_" + position); // a result cannot be sent without one
      }
    }
    return turn;
  }

  /** Mistral's content may be chunks, of which some are thinking. */
  static String answer(JsonNode content) {
    return content.isArray() ? Envelope.joined("text", "text", content) : text(content);
  }

  /** The calls in an assistant's message. Ollama's own API has the same shape. */
  static List<ToolCall> toolCalls(JsonNode message) {
    return Json.elements(message.path("tool_calls"))
        .map(
            call ->
                ToolCall.of(
                    text(call.path("id")), Envelope.arguments(call.at("/function/arguments"))))
        .toList();
  }

  private static StopReason stopReason(String finish) {
    return switch (finish) {
      case "stop", "tool_calls", "function_call" -> StopReason.COMPLETE;
      case "length", "model_length" -> StopReason.TRUNCATED;
      case "content_filter" -> StopReason.REFUSED;
      default -> StopReason.UNKNOWN;
    };
  }
}
