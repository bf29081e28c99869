package dev.assay.internal.wire.chat;

import static dev.assay.internal.wire.WireJson.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.ApiCall;
import dev.assay.internal.wire.Assembler;
import dev.assay.internal.wire.Replies;
import dev.assay.internal.wire.ServerError;
import dev.assay.internal.wire.WireFormat;
import dev.assay.internal.wire.WireJson;
import dev.assay.provider.Message;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.StopReason;
import dev.assay.provider.ToolCall;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Chat Completions, which OpenAI defined and most other servers copy.
 *
 * @param capKey the name of the output cap
 * @param asksForUsage whether the server takes the option that adds usage to a stream
 */
public record ChatFormat(Flavor flavor, String capKey, boolean asksForUsage) implements WireFormat {
  private static final String OLD_CAP = "max_tokens";
  private static final String NEW_CAP = "max_completion_tokens";
  private static final String STREAM_OPTIONS = "stream_options";

  public static final WireFormat COMPATIBLE = new ChatFormat(Flavor.COMPATIBLE, OLD_CAP, true);
  public static final WireFormat LLAMA_CPP = new ChatFormat(Flavor.LLAMA_CPP, OLD_CAP, true);
  public static final WireFormat OPENAI = new ChatFormat(Flavor.OPENAI, NEW_CAP, true);
  public static final WireFormat OPENROUTER = new ChatFormat(Flavor.OPENROUTER, OLD_CAP, true);

  enum Flavor {
    /** Only the fields that every copy takes. */
    COMPATIBLE,
    /** Lives under {@code /v1}, and silently reads a named tool choice as {@code auto}. */
    LLAMA_CPP,
    /** Adds the fields that other servers may refuse. */
    OPENAI,
    /** Unless told not to, silently drops a schema that the backend cannot enforce. */
    OPENROUTER
  }

  @Override
  public List<String> route(ApiCall call) {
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
  public Assembler assembler() {
    return new ChatAssembler();
  }

  @Override
  public ObjectNode write(ApiCall call) {
    Request request = call.request();
    ObjectNode body = Json.object().put("model", call.model());
    ArrayNode messages = body.putArray("messages");
    messages
        .addObject()
        .put("role", flavor == Flavor.OPENAI ? "developer" : "system")
        .put("content", request.system());
    call.forEachTurn(
        user -> messages.addObject().put("role", "user").set("content", content(user)),
        reply ->
            messages.add(Replies.replay(reply, () -> assistantTurn(reply, request.schemaName()))),
        (answered, text) ->
            messages
                .addObject()
                .put("role", "tool")
                .put("tool_call_id", answered.id())
                .put("content", text));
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
    call.options().putSampling(body, "top_p");
    call.options().effort().ifPresent(effort -> body.put("reasoning_effort", effort));
    if (flavor == Flavor.OPENAI) {
      body.put("store", false).put("prompt_cache_key", call.cacheKey());
    }
    if (call.streams()) {
      body.put("stream", true);
      if (asksForUsage) {
        body.putObject(STREAM_OPTIONS).put("include_usage", true);
      }
    }
    if (flavor == Flavor.OPENROUTER) {
      body.putObject("provider").put("require_parameters", true);
    }
    return body;
  }

  private void putTool(ObjectNode body, ApiCall call) {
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

  private static JsonNode content(Message message) {
    return ApiCall.content(
        message,
        "text",
        (image, url) -> image.put("type", "image_url").putObject("image_url").put("url", url),
        file -> file.put("type", "file").putObject("file"));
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
            .withToolCalls(Replies.toolCalls(turn))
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
    return content.isArray() ? WireJson.joined("text", "text", content) : text(content);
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
