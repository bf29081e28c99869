package dev.assay.internal.engine;

import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.Usage;

/** Counts tokens where no server has. */
public final class TokenEstimate {
  private static final int CHARACTERS_PER_TOKEN = 4;

  private TokenEstimate() {}

  /** What the server reported. One that reports nothing must not make its replies free. */
  static Usage orReported(Request request, Reply reply) {
    if (reply.usage().totalTokens() > 0) {
      return reply.usage();
    }
    long sent =
        request.system().length()
            + request.messages().stream().mapToLong(message -> message.text().length()).sum();
    long all = (sent + ReplyReader.outputOf(reply).length()) / CHARACTERS_PER_TOKEN;
    return Usage.of(sent / CHARACTERS_PER_TOKEN, all - sent / CHARACTERS_PER_TOKEN);
  }
}
