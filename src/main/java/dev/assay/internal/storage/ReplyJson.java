package dev.assay.internal.storage;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.provider.Reply;
import dev.assay.provider.StopReason;
import dev.assay.provider.ToolCall;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** All of a reply but its text, which each format keeps in its own way. */
public final class ReplyJson {
  private ReplyJson() {}

  public static ObjectNode write(Reply reply, ObjectNode json) {
    ArrayNode calls = json.putArray("toolCalls");
    reply
        .toolCalls()
        .forEach(call -> calls.addObject().put("id", call.id()).put("arguments", call.arguments()));
    json.put("stopReason", reply.stopReason().name())
        .set("usage", StoredUsage.write(reply.usage()));
    if (reply.hitServerLimit()) {
      json.put("hitServerLimit", true);
    }
    reply.note().ifPresent(note -> json.put("note", note));
    reply.state().ifPresent(state -> json.put("state", state));
    StoredTokens.write(reply.tokenProbabilities(), json);
    return json;
  }

  public static Reply read(String text, Stored json) throws IOException {
    List<ToolCall> calls = new ArrayList<>();
    for (Stored call : json.objects("toolCalls")) {
      calls.add(ToolCall.of(call.text("id"), call.text("arguments")));
    }
    Reply reply =
        Reply.of(text)
            .withToolCalls(calls)
            .withTokenProbabilities(StoredTokens.read(json))
            .withStopReason(json.constant("stopReason", StopReason.class))
            .withHitServerLimit(json.has("hitServerLimit") && json.flag("hitServerLimit"))
            .withUsage(StoredUsage.read(json.object("usage")));
    Reply noted = json.optionalText("note").map(reply::withNote).orElse(reply);
    return json.optionalText("state").map(noted::withState).orElse(noted);
  }
}
