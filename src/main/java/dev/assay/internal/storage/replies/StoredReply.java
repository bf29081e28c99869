package dev.assay.internal.storage.replies;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.storage.ReplyJson;
import dev.assay.internal.storage.Stored;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Reply;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A reply, and how it was paid for.
 *
 * @param buyer the job that paid, if that may span several runs
 * @param batched whether it came in a vendor's batch
 * @param steppedDown whether a stronger mode was given up before it was asked for
 */
public record StoredReply(
    Reply reply, @Nullable String buyer, boolean batched, boolean steppedDown) {
  StoredReply withoutBuyer() {
    return new StoredReply(reply, null, batched, steppedDown);
  }

  String toJson() throws IOException {
    ObjectNode json = ReplyJson.write(reply, Json.object().put("text", reply.text()));
    if (buyer != null) {
      json.put("buyer", buyer);
    }
    if (batched) {
      json.put("batched", true);
    }
    if (steppedDown) {
      json.put("steppedDown", true);
    }
    return Sql.text(json);
  }

  static StoredReply fromJson(String text) throws IOException {
    Stored json;
    try {
      json = new Stored(Json.read(text), "A stored reply");
    } catch (JsonProcessingException e) {
      throw new IOException("A stored reply is not JSON", e);
    }
    return new StoredReply(
        ReplyJson.read(json.text("text"), json),
        json.optionalText("buyer").orElse(null),
        json.has("batched") && json.flag("batched"),
        json.has("steppedDown") && json.flag("steppedDown"));
  }
}
