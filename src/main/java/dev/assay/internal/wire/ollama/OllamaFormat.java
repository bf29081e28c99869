package dev.assay.internal.wire.ollama;

import static dev.assay.internal.wire.WireJson.count;
import static dev.assay.internal.wire.WireJson.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.ApiCall;
import dev.assay.internal.wire.Assembler;
import dev.assay.internal.wire.LogProbabilities;
import dev.assay.internal.wire.Replies;
import dev.assay.internal.wire.StopWords;
import dev.assay.internal.wire.WireFormat;
import dev.assay.provider.Message;
import dev.assay.provider.Mode;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.ToolCall;
import dev.assay.provider.Usage;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Ollama's own {@code /api/chat}: its only route that can refuse an input instead of cutting it.
 */
public final class OllamaFormat implements WireFormat {
  private static final int SMALLEST_CONTEXT = 8_192;

  /** Ollama allocates the whole context up front, so a larger one is for the user to ask for. */
  private static final int LARGEST_CONTEXT = 131_072;

  private static final int TOKENS_PER_IMAGE = 2_048;
  private static final int TOKENS_PER_TURN = 32;

  /** These need no question first. */
  private static final Pattern KNOWN_TO_SEE =
      Pattern.compile(
          "llava|vision|vl(:|$)|moondream|minicpm-v|llama4|mistral-small3\\.[12]"
              + "|gemma3(:(4b|12b|27b|latest)|$)|^(gemma4|qwen3\\.5|ministral-3|\\w+-ocr)(:|$)");

  /** Ollama silently drops an image that the model cannot see, and the model then invents. */
  @Override
  public Optional<ModelCheck> checkBefore(ApiCall call) {
    if (!call.hasAttachments()
        || call.mediaDeclared()
        || KNOWN_TO_SEE.matcher(call.model()).find()) {
      return Optional.empty();
    }
    return Optional.of(
        new ModelCheck(
            "show",
            Json.object().put("model", call.model()),
            shown ->
                Json.elements(shown.path("capabilities"))
                    .anyMatch(each -> text(each).equals("vision")),
            "Ollama does not list vision among the capabilities of "
                + call.model()
                + "; if it takes images, say so in the provider's capabilities"));
  }

  @Override
  public List<String> route(ApiCall call) {
    return List.of("api", "chat");
  }

  @Override
  public ObjectNode write(ApiCall call) {
    Request request = call.request();
    ObjectNode body = Json.object().put("model", call.model());
    ArrayNode messages = body.putArray("messages");
    messages.addObject().put("role", "system").put("content", request.system());
    String tool = request.schemaName();
    call.forEachTurn(
        user -> {
          ObjectNode turn = messages.addObject().put("role", "user").put("content", user.text());
          user.attachments().forEach(file -> turn.withArray("/images").add(ApiCall.base64(file)));
        },
        reply -> messages.add(Replies.replay(reply, () -> assistantTurn(reply, tool))),
        (answered, text) -> {
          ObjectNode result = messages.addObject().put("role", "tool").put("tool_name", tool);
          if (!answered.id().isEmpty()) {
            result.put("tool_call_id", answered.id());
          }
          result.put("content", text);
        });
    switch (request.mode()) {
      case STRICT_SCHEMA -> body.set("format", call.schema());
      case TOOL_CALL ->
          body.putArray("tools")
              .addObject()
              .put("type", "function")
              .set("function", call.tool("parameters"));
      case JSON_MODE -> body.put("format", "json");
      case PROMPTED -> {}
    }
    ObjectNode options =
        body.putObject("options")
            .put("num_ctx", contextFor(request))
            .put("num_predict", request.maxOutputTokens());
    call.options().putSampling(options, "top_p");
    call.options()
        .effort()
        .ifPresent(effort -> body.putPOJO("think", effort.equals("none") ? false : effort));
    if (call.asksForLogprobs()) {
      body.put("logprobs", true);
    }
    return body.put("stream", call.streams()).put("truncate", false).put("shift", false);
  }

  /** A power of two, because every change of size makes Ollama load the model again. */
  private static int contextFor(Request request) {
    long needed = request.maxOutputTokens() + tokensIn(request.system());
    if (request.mode() == Mode.TOOL_CALL) {
      needed += tokensIn(request.schema());
    }
    for (Message message : request.messages()) {
      needed += tokensIn(message.reply().flatMap(Reply::state).orElse(message.text()));
      needed += (long) TOKENS_PER_IMAGE * message.attachments().size();
    }
    int context = SMALLEST_CONTEXT;
    while (context < needed && context < LARGEST_CONTEXT) {
      context *= 2;
    }
    return context;
  }

  /** A high estimate: words pack three letters to a token, but a digit is often one by itself. */
  private static long tokensIn(String text) {
    long thirds =
        text.chars().mapToLong(c -> c > 127 ? 4 : c == ' ' || Character.isLetter(c) ? 1 : 3).sum();
    return thirds / 3 + TOKENS_PER_TURN;
  }

  private static JsonNode assistantTurn(Reply reply, String tool) {
    ObjectNode turn = Json.object().put("role", "assistant").put("content", reply.text());
    for (ToolCall call : reply.toolCalls()) {
      turn.withArrayProperty("tool_calls")
          .addObject()
          .putObject("function")
          .put("name", tool)
          .set("arguments", Replies.argumentsObject(call));
    }
    return turn;
  }

  @Override
  public Assembler assembler() {
    return new OllamaAssembler();
  }

  @Override
  public Optional<Reply> read(JsonNode response, ApiCall call) throws ProviderException {
    JsonNode message = response.path("message");
    if (!message.isObject()) {
      return Optional.empty();
    }
    Reply reply =
        Reply.of(text(message.path("content")))
            .withToolCalls(Replies.toolCalls(message))
            .withTokenProbabilities(LogProbabilities.read(response.path("logprobs"), "logprob"))
            .withUsage(
                Usage.of(
                        count(response.path("prompt_eval_count")),
                        count(response.path("eval_count")))
                    .withCachedTokens(count(response.path("prompt_eval_cached_count"))))
            .withState(message.toString());
    String reason = text(response.path("done_reason"));
    return Optional.of(StopWords.ended(reply, reason, Replies.firstWithText(message, "thinking")));
  }
}
