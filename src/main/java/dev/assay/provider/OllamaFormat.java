package dev.assay.provider;

import static dev.assay.provider.Envelope.count;
import static dev.assay.provider.Envelope.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.internal.support.json.Json;
import java.util.List;
import java.util.Optional;

/**
 * Ollama's own {@code /api/chat}: its only route that can refuse an input instead of cutting it.
 */
final class OllamaFormat implements WireFormat {
  private static final int SMALLEST_CONTEXT = 8_192;

  /** Ollama allocates the whole context up front, so a larger one is for the user to ask for. */
  private static final int LARGEST_CONTEXT = 131_072;

  private static final int TOKENS_PER_IMAGE = 2_048;
  private static final int TOKENS_PER_TURN = 32;

  @Override
  public List<String> route(String model) {
    return List.of("api", "chat");
  }

  @Override
  public ObjectNode write(Call call) {
    Request request = call.request();
    ObjectNode body = Json.object().put("model", call.model());
    ArrayNode messages = body.putArray("messages");
    messages.addObject().put("role", "system").put("content", request.system());
    call.turns().forEach(turn -> addTurn(messages, turn, request.schemaName()));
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
    call.tuning().putSampling(options, "top_p");
    call.tuning().effort().ifPresent(effort -> body.set("think", think(effort)));
    return body.put("stream", false).put("truncate", false).put("shift", false);
  }

  private static JsonNode think(String effort) {
    return effort.equals("none") ? BooleanNode.FALSE : TextNode.valueOf(effort);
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

  private static void addTurn(ArrayNode messages, Call.Turn turn, String tool) {
    Message message = turn.message();
    if (message.reply().isPresent()) {
      Reply reply = message.reply().get();
      messages.add(Replies.replay(reply, () -> assistantTurn(reply, tool)));
    } else if (turn.answers().isEmpty()) {
      ObjectNode user = messages.addObject().put("role", "user").put("content", message.text());
      message.attachments().forEach(image -> user.withArray("/images").add(Call.base64(image)));
    } else {
      for (ToolCall answered : turn.answers()) {
        ObjectNode result = messages.addObject().put("role", "tool").put("tool_name", tool);
        if (!answered.id().isEmpty()) {
          result.put("tool_call_id", answered.id());
        }
        result.put("content", message.text());
      }
    }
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
  public Assembler assembler(Pieces pieces) {
    return new OllamaAssembler(pieces);
  }

  @Override
  public Optional<Reply> read(JsonNode response) {
    JsonNode message = response.path("message");
    if (!message.isObject()) {
      return Optional.empty();
    }
    Reply reply =
        Reply.of(text(message.path("content")))
            .withToolCalls(ChatFormat.toolCalls(message))
            .withUsage(
                Usage.of(
                    count(response.path("prompt_eval_count")), count(response.path("eval_count"))))
            .withState(message.toString());
    String reason = text(response.path("done_reason"));
    return Optional.of(
        Replies.ended(
            reply, stopReason(reason), reason, Replies.firstWithText(message, "thinking")));
  }

  private static StopReason stopReason(String reason) {
    return switch (reason) {
      case "stop" -> StopReason.COMPLETE;
      case "length" -> StopReason.TRUNCATED;
      default -> StopReason.UNKNOWN;
    };
  }
}
