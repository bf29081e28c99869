package dev.assay.internal.chatmodel;

import dev.assay.internal.wire.WireJson;
import dev.assay.provider.Message;
import dev.assay.provider.Mode;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.ToolCall;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes a request's turns as a framework's messages.
 *
 * @param <M> the framework's type of message
 */
public interface TurnWriter<M> {
  /** The state of a reply that came with reasoning, which no framework hands back reliably. */
  String REASONED = "reasoned";

  M system(String text);

  M user(Message message);

  M assistant(String text, List<ToolCall> calls);

  /** The same result for each of the calls. */
  List<M> results(List<ToolCall> calls, String text);

  /** Calls that the server would refuse to take back are replayed as the model's text. */
  default List<M> of(Request request, Backend backend) {
    List<M> messages = new ArrayList<>();
    if (!request.system().isBlank()) {
      messages.add(system(request.system()));
    }
    List<ToolCall> open = List.of();
    for (Message message : request.messages()) {
      Reply reply = message.reply().orElse(null);
      if (reply == null) {
        messages.addAll(open.isEmpty() ? List.of(user(message)) : results(open, message.text()));
        open = List.of();
      } else {
        open = takesCallsBack(reply, request, backend) ? reply.toolCalls() : List.of();
        messages.add(assistant(open.isEmpty() ? asText(reply) : reply.text(), open));
      }
    }
    return messages;
  }

  private static boolean takesCallsBack(Reply reply, Request request, Backend backend) {
    return request.mode() == Mode.TOOL_CALL
        && !backend.demandsReasoningBack()
        && reply.state().isEmpty()
        && reply.toolCalls().stream().allMatch(call -> WireJson.read(call.arguments()).isObject());
  }

  /** Never blank, which several servers refuse. */
  private static String asText(Reply reply) {
    String text =
        reply.toolCalls().isEmpty()
            ? reply.text()
            : String.join("\n", reply.toolCalls().stream().map(ToolCall::arguments).toList());
    return text.isBlank() ? "(no answer)" : text;
  }
}
