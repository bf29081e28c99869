package dev.assay.internal.wire.chat;

import static dev.assay.internal.wire.WireJson.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.Adjustment;
import dev.assay.internal.wire.ApiCall;
import dev.assay.internal.wire.Assembler;
import dev.assay.internal.wire.LogProbabilities;
import dev.assay.internal.wire.OpenAiCache;
import dev.assay.internal.wire.Replies;
import dev.assay.internal.wire.ServerError;
import dev.assay.internal.wire.StopWords;
import dev.assay.internal.wire.WireFormat;
import dev.assay.internal.wire.WireJson;
import dev.assay.provider.Message;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.StopReason;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Chat Completions, which OpenAI defined and most other servers copy. */
public enum ChatFormat implements WireFormat {
  /** Only the fields that every copy takes. */
  COMPATIBLE,
  /** Lives under {@code /v1}, and silently reads a named tool choice as {@code auto}. */
  LLAMA_CPP,
  /** Adds the fields that other servers may refuse. */
  OPENAI,
  /** Unless told not to, silently drops a schema that the backend cannot enforce. */
  OPENROUTER;

  private static final String NEW_CAP = "max_completion_tokens";
  private static final String STREAM_OPTIONS = "stream_options";

  @Override
  public List<String> route(ApiCall call) {
    return this == LLAMA_CPP
        ? List.of("v1", "chat", "completions")
        : List.of("chat", "completions");
  }

  @Override
  public Optional<Adjustment> adjustmentFor(ServerError error, ApiCall call) {
    if (!capKey(call).equals(NEW_CAP) && error.mentions("use '" + NEW_CAP + "'")) {
      return Optional.of(Adjustment.NEW_CAP_NAME);
    }
    if (call.streams()
        && !call.has(Adjustment.NO_STREAM_OPTIONS)
        && error.rejects(STREAM_OPTIONS)) {
      return Optional.of(Adjustment.NO_STREAM_OPTIONS);
    }
    if (this == OPENAI && OpenAiCache.isRefused(error, call)) {
      return Optional.of(Adjustment.NO_CACHE_MARK);
    }
    return ChatHistory.isRefused(error, call)
        ? Optional.of(Adjustment.PLAIN_HISTORY)
        : Optional.empty();
  }

  private String capKey(ApiCall call) {
    return this == OPENAI || call.has(Adjustment.NEW_CAP_NAME) ? NEW_CAP : "max_tokens";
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
    ObjectNode prompt =
        messages
            .addObject()
            .put("role", this == OPENAI ? "developer" : "system")
            .put("content", request.system());
    call.forEachTurn(
        user -> messages.addObject().put("role", "user").set("content", content(user)),
        reply -> messages.add(ChatHistory.turn(reply, call)),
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
    body.put(capKey(call), request.maxOutputTokens());
    call.options().putSampling(body, "top_p");
    call.options().effort().ifPresent(effort -> body.put("reasoning_effort", effort));
    if (call.asksForLogprobs()) {
      body.put("logprobs", true);
      if (this == LLAMA_CPP) {
        body.put("top_logprobs", 1); // it would send 20, and takes 0 to mean none at all
      }
    }
    if (this == OPENAI) {
      OpenAiCache.apply(call, body.put("store", false), prompt, "text");
    }
    if (call.streams()) {
      body.put("stream", true);
      if (!call.has(Adjustment.NO_STREAM_OPTIONS)) {
        body.putObject(STREAM_OPTIONS).put("include_usage", true);
      }
    }
    if (this == OPENROUTER) {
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
    } else if (this == LLAMA_CPP) {
      body.put("tool_choice", "required");
    } else {
      body.putObject("tool_choice")
          .put("type", "function")
          .putObject("function")
          .put("name", call.request().schemaName());
    }
    if (this == OPENAI) {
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

  @Override
  public Optional<Reply> read(JsonNode response, ApiCall call) throws ProviderException {
    JsonNode choice = response.path("choices").path(0);
    String finish = text(choice.path("finish_reason"));

    // A filtered choice may come without a message.
    if (!choice.path("message").isObject() && finish.isEmpty()) {
      return Optional.empty();
    }
    ObjectNode turn = replayable(choice.path("message"));
    String refusal = text(turn.path("refusal"));
    Reply reply =
        Reply.of(refusal.isBlank() ? answer(turn.path("content")) : refusal)
            .withToolCalls(Replies.toolCalls(turn))
            .withTokenProbabilities(
                LogProbabilities.read(choice.at("/logprobs/content"), "logprob"))
            .withUsage(Replies.openAiUsage(response.path("usage"), "prompt", "completion"));
    // A turn of text alone is rebuilt from the reply, so most need no second copy as state.
    if (!turn.equals(ChatHistory.textTurn(reply.text()))) {
      reply = reply.withState(turn.toString());
    }
    if (!refusal.isBlank()) {
      return Optional.of(reply.withStopReason(StopReason.REFUSED));
    }
    Optional<String> reasoning =
        Replies.firstWithText(turn, "reasoning_content", "reasoning", "thinking");
    Reply ended = StopWords.ended(reply, finish, reasoning);
    return Optional.of(
        finish.isEmpty() ? StopWords.ended(reply, byLength(reply, call), "", reasoning) : ended);
  }

  /** Some servers, such as mlx-lm and Snowflake, give no word for a normal end. */
  private StopReason byLength(Reply reply, ApiCall call) {
    long cap =
        call.options().extraBody().path(capKey(call)).asLong(call.request().maxOutputTokens());
    long written = reply.usage().outputTokens();
    if (written > 0) {
      // Servers differ by a few tokens in what they count against the cap.
      return written < cap - cap / 20 - 1 ? StopReason.COMPLETE : StopReason.TRUNCATED;
    }
    // No token is shorter than a byte.
    int most = reply.state().orElse(reply.text()).getBytes(UTF_8).length;
    return most < cap ? StopReason.COMPLETE : StopReason.UNKNOWN;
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
}
