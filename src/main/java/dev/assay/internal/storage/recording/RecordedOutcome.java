package dev.assay.internal.storage.recording;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.storage.Stored;
import dev.assay.internal.storage.StoredUsage;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.StopReason;
import dev.assay.provider.ToolCall;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** How a provider answered one request. */
sealed interface RecordedOutcome {
  Reply play() throws IOException, ProviderException;

  ObjectNode toJson();

  static RecordedOutcome read(Stored outcome) throws IOException {
    if (outcome.has("declined")) {
      return Declined.read(outcome);
    }
    return outcome.has("threw")
        ? new Threw(outcome.text("threw"), outcome.flag("io"))
        : Replied.read(outcome);
  }

  record Replied(Reply reply) implements RecordedOutcome {
    @Override
    public Reply play() {
      return reply;
    }

    @Override
    public ObjectNode toJson() {
      ObjectNode json = Json.object().set("reply", Lines.write(reply.text()));
      ArrayNode calls = json.putArray("toolCalls");
      reply
          .toolCalls()
          .forEach(
              call -> calls.addObject().put("id", call.id()).put("arguments", call.arguments()));
      json.put("stopReason", reply.stopReason().name())
          .set("usage", StoredUsage.write(reply.usage()));
      if (reply.hitServerLimit()) {
        json.put("hitServerLimit", true);
      }
      reply.note().ifPresent(note -> json.put("note", note));
      reply.state().ifPresent(state -> json.put("state", state));
      RecordedTokens.write(reply.tokenProbabilities(), json);
      return json;
    }

    static Replied read(Stored json) throws IOException {
      List<ToolCall> calls = new ArrayList<>();
      for (Stored call : json.objects("toolCalls")) {
        calls.add(ToolCall.of(call.text("id"), call.text("arguments")));
      }
      Reply reply =
          Reply.of(Lines.read(json, "reply"))
              .withToolCalls(calls)
              .withTokenProbabilities(RecordedTokens.read(json))
              .withStopReason(json.constant("stopReason", StopReason.class))
              .withHitServerLimit(json.has("hitServerLimit") && json.flag("hitServerLimit"))
              .withUsage(StoredUsage.read(json.object("usage")));
      Reply noted = json.optionalText("note").map(reply::withNote).orElse(reply);
      return new Replied(json.optionalText("state").map(noted::withState).orElse(noted));
    }
  }

  record Declined(ProviderException failure) implements RecordedOutcome {
    @Override
    public Reply play() throws ProviderException {
      throw failure;
    }

    @Override
    public ObjectNode toJson() {
      ObjectNode json =
          Json.object()
              .put("declined", failure.kind().name())
              .put("message", failure.getMessage())
              .put("detail", failure.detail());
      failure
          .retryAfter()
          .ifPresent(wait -> json.put("retryAfterMillis", TimeUnit.MILLISECONDS.convert(wait)));
      failure.outputRoom().ifPresent(room -> json.put("outputRoom", room));
      return json;
    }

    static Declined read(Stored json) throws IOException {
      ProviderException failure =
          ProviderException.of(
                  json.constant("declined", ProviderException.Kind.class), json.text("message"))
              .withDetail(json.text("detail"));
      if (json.has("outputRoom")) {
        failure = failure.withOutputRoom(Math.max(1, json.smallCount("outputRoom")));
      }
      return new Declined(
          json.has("retryAfterMillis")
              ? failure.withRetryAfter(Duration.ofMillis(json.count("retryAfterMillis")))
              : failure);
    }
  }

  /** Only the exception's class is kept, since its message may hold an address with a key in it. */
  record Threw(String type, boolean io) implements RecordedOutcome {
    @Override
    public Reply play() throws IOException {
      if (io) {
        throw new IOException("A recorded " + type);
      }
      throw new IllegalStateException("A recorded " + type);
    }

    @Override
    public ObjectNode toJson() {
      return Json.object().put("threw", type).put("io", io);
    }
  }
}
