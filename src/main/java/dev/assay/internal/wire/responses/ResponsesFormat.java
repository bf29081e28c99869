package dev.assay.internal.wire.responses;

import static dev.assay.internal.wire.WireJson.ofType;
import static dev.assay.internal.wire.WireJson.text;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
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
import dev.assay.provider.TokenProbability;
import dev.assay.provider.ToolCall;
import java.util.List;
import java.util.Optional;

/** OpenAI's Responses API, used without any state on the server. */
public record ResponsesFormat(List<String> route, String keyHeader) implements WireFormat {
  public static final WireFormat OPENAI = new ResponsesFormat(List.of("responses"), BEARER);
  public static final WireFormat AZURE =
      new ResponsesFormat(List.of("openai", "v1", "responses"), "api-key");

  private static final int SMALLEST_CAP = 16;

  @Override
  public List<String> route(ApiCall call) {
    return route;
  }

  @Override
  public ObjectNode write(ApiCall call) {
    Request request = call.request();
    ObjectNode body = Json.object().put("model", call.model());
    ArrayNode input = body.putArray("input");
    // JSON mode looks for the word "json" in the input, and not in the instructions.
    ObjectNode prompt = input.addObject().put("role", "developer").put("content", request.system());
    call.forEachTurn(
        user -> input.addObject().put("role", "user").set("content", content(user)),
        reply -> input.addAll(replayed(reply, request.schemaName())),
        (answered, text) ->
            input
                .addObject()
                .put("type", "function_call_output")
                .put("call_id", answered.id())
                .put("output", text));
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
    call.options().putSampling(body, "top_p");
    call.options().effort().ifPresent(effort -> body.putObject("reasoning").put("effort", effort));
    if (call.asksForLogprobs()) {
      body.putArray("include").add("message.output_text.logprobs");
    }
    OpenAiCache.apply(call, body.put("store", false), prompt, "input_text");
    return call.streams() ? body.put("stream", true) : body;
  }

  @Override
  public Optional<Adjustment> adjustmentFor(ServerError error, ApiCall call) {
    return OpenAiCache.isRefused(error, call)
        ? Optional.of(Adjustment.NO_CACHE_MARK)
        : Optional.empty();
  }

  private static void putTool(ObjectNode body, ApiCall call) {
    body.putArray("tools")
        .add(call.tool("parameters").put("type", "function").put("strict", false));
    if (call.forcesTool()) {
      body.putObject("tool_choice")
          .put("type", "function")
          .put("name", call.request().schemaName());
    }
    body.put("parallel_tool_calls", false);
  }

  private static JsonNode content(Message message) {
    return ApiCall.content(
        message,
        "input_text",
        (image, url) ->
            image.put("type", "input_image").put("image_url", url).put("detail", "auto"),
        file -> file.put("type", "input_file"));
  }

  /**
   * The server stores nothing, so it cannot take back reasoning that is only an id. Without that
   * item it refuses the others' ids too, which tie them to it.
   */
  private static List<JsonNode> replayed(Reply reply, String tool) {
    JsonNode items = Replies.replay(reply, () -> assistantItems(reply, tool));
    ofType("function_call", items).forEach(Replies::emptyUnreadableArguments);
    List<JsonNode> kept =
        Json.elements(items)
            .filter(item -> !isReasoning(item) || !text(item.path("encrypted_content")).isEmpty())
            .toList();
    if (kept.size() < items.size()) {
      for (JsonNode item : kept) {
        if (item instanceof ObjectNode object && !isReasoning(item)) {
          object.remove("id");
        }
      }
    }
    return kept;
  }

  private static boolean isReasoning(JsonNode item) {
    return text(item.path("type")).equals("reasoning");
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
  public Assembler assembler() {
    return new ResponsesAssembler();
  }

  @Override
  public Optional<Reply> read(JsonNode response, ApiCall call) throws ProviderException {
    JsonNode output = response.path("output");
    if (!output.isArray()) {
      return Optional.empty();
    }
    JsonNode answer = finalAnswer(output).path("content");
    List<TokenProbability> tokens = takeTokens(output, answer);
    String refusal =
        ofType("message", output)
            .map(message -> WireJson.joined("refusal", "refusal", message.path("content")))
            .collect(joining());
    Reply reply =
        Reply.of(refusal.isEmpty() ? WireJson.joined("output_text", "text", answer) : refusal)
            .withToolCalls(
                Replies.toolCalls(ofType("function_call", output), "/call_id", "/arguments"))
            .withUsage(Replies.openAiUsage(response.path("usage"), "input", "output"))
            .withTokenProbabilities(tokens)
            .withState(output.toString());
    if (!refusal.isEmpty()) {
      return Optional.of(reply.withStopReason(StopReason.REFUSED));
    }
    String status = text(response.path("status"));
    String reason =
        status.equals("incomplete") ? text(response.at("/incomplete_details/reason")) : status;
    Optional<String> reasoning = ofType("reasoning", output).findAny().map(item -> "reasoning");
    Reply ended = StopWords.ended(reply, reason, reasoning);
    boolean contradicts = status.equals("incomplete") && ended.stopReason() == StopReason.COMPLETE;
    return Optional.of(
        contradicts ? StopWords.ended(reply, StopReason.UNKNOWN, status, reasoning) : ended);
  }

  /** Reads the answer's tokens, and empties every list of them, which a repair would send back. */
  private static List<TokenProbability> takeTokens(JsonNode output, JsonNode answer) {
    List<JsonNode> entries =
        ofType("output_text", answer)
            .flatMap(part -> Json.elements(part.path("logprobs")))
            .toList();
    for (JsonNode list : output.findValues("logprobs")) {
      if (list instanceof ArrayNode array) {
        array.removeAll();
      }
    }
    return LogProbabilities.read(entries, "logprob");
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
}
