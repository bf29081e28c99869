package dev.assay.internal.wire.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.Adjustment;
import dev.assay.internal.wire.ApiCall;
import dev.assay.internal.wire.Replies;
import dev.assay.internal.wire.ServerError;
import dev.assay.provider.Reply;
import dev.assay.provider.ToolCall;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Writes the model's earlier turns. Servers send more in one than they take back. */
final class ChatHistory {
  private static final Set<String> STANDARD_FIELDS = Set.of("role", "content", "tool_calls");

  /** Each vendor has its own names for reasoning and its signatures, which some demand back. */
  private static final Pattern REASONING_FIELD =
      Pattern.compile("\\w*(reasoning|thinking|thought|signature|encrypted)\\w*|extra_content");

  private ChatHistory() {}

  static ObjectNode textTurn(String text) {
    return Json.object().put("role", "assistant").put("content", text);
  }

  static JsonNode turn(Reply reply, ApiCall call) {
    Supplier<JsonNode> plain = () -> plainTurn(reply, call.request().schemaName());
    JsonNode sent = call.has(Adjustment.PLAIN_HISTORY) ? plain.get() : Replies.replay(reply, plain);
    ObjectNode turn = Json.object();
    for (Map.Entry<String, JsonNode> field : sent.properties()) {
      if (STANDARD_FIELDS.contains(field.getKey())
          || REASONING_FIELD.matcher(field.getKey()).matches()) {
        turn.set(field.getKey(), field.getValue());
      }
    }
    turn.path("tool_calls")
        .forEach(each -> Replies.emptyUnreadableArguments(each.path("function")));
    return turn;
  }

  private static JsonNode plainTurn(Reply reply, String tool) {
    ObjectNode turn = textTurn(reply.text());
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

  /** Whether the error names a field that was sent only because the server had sent it. */
  static boolean isRefused(ServerError error, ApiCall call) {
    return call.request().messages().stream()
        .flatMap(message -> message.reply().stream())
        .flatMap(reply -> turn(reply, call).properties().stream())
        .map(Map.Entry::getKey)
        .anyMatch(field -> !STANDARD_FIELDS.contains(field) && error.rejects(field));
  }
}
