package dev.assay.written;

import dev.assay.support.ModelServer;
import dev.assay.support.Watched;

final class Pieces {
  private Pieces() {}

  /** A Chat Completions stream, a character at a time. */
  static ModelServer.Step of(String reply) {
    StringBuilder events = new StringBuilder();
    for (String c : Watched.chunks(reply, 1)) {
      events.append(
          "data: {\"choices\":[{\"delta\":{\"content\":\"%s\"}}]}\n\n"
              .formatted(c.equals("\"") ? "\\\"" : c));
    }
    events.append("data: {\"choices\":[{\"delta\":{},\"finish_reason\":\"stop\"}]}\n\n");
    return ModelServer.ok(events + "data: [DONE]\n\n");
  }
}
