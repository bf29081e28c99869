package dev.assay.internal.storage.recording;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.storage.ReplyJson;
import dev.assay.internal.storage.Stored;
import dev.assay.internal.support.AlreadyRetried;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import java.io.IOException;
import java.time.Duration;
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
      return ReplyJson.write(reply, Json.object().set("reply", Lines.write(reply.text())));
    }

    static Replied read(Stored json) throws IOException {
      return new Replied(ReplyJson.read(Lines.read(json, "reply"), json));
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
      if (AlreadyRetried.marks(failure)) {
        json.put("alreadyRetried", true);
      }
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
      if (json.has("retryAfterMillis")) {
        failure = failure.withRetryAfter(Duration.ofMillis(json.count("retryAfterMillis")));
      }
      if (json.has("alreadyRetried") && json.flag("alreadyRetried")) {
        AlreadyRetried.mark(failure);
      }
      return new Declined(failure);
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
