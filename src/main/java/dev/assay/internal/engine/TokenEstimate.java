package dev.assay.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.internal.schema.Content;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.provider.Message;
import dev.assay.provider.Mode;
import dev.assay.provider.Request;
import dev.assay.provider.Usage;

/** Counts tokens where no server has. */
public final class TokenEstimate {
  private static final int CHARACTERS_PER_TOKEN = 4;

  /** English prose has up to five, and a receipt little more than two. */
  private static final int BYTES_PER_TOKEN = 3;

  /** About what vendors count for the image of a page. */
  private static final int TOKENS_PER_ATTACHMENT = 1_600;

  private static final int TOKENS_PER_VALUE = 8;
  private static final int ELEMENTS_PER_LIST = 5;
  private static final int DEEPEST = 8;

  private TokenEstimate() {}

  /** What the server reported. One that reports nothing must not make its replies free. */
  static Usage billedFor(Caller.Replied replied) {
    Usage reported = replied.reply().usage();
    if (reported.totalTokens() > 0) {
      return reported;
    }
    Request request = replied.request();
    long sent =
        request.system().length()
            + request.messages().stream().mapToLong(message -> message.text().length()).sum();
    long all = (sent + ReplyReader.outputOf(replied.reply()).length()) / CHARACTERS_PER_TOKEN;
    return Usage.of(sent / CHARACTERS_PER_TOKEN, all - sent / CHARACTERS_PER_TOKEN);
  }

  /** The tokens that a server will count in a request. */
  public static long inputOf(Request request) {
    boolean sendsSchema = request.mode() == Mode.STRICT_SCHEMA || request.mode() == Mode.TOOL_CALL;
    long tokens =
        (long) tokensIn(request.system()) + (sendsSchema ? tokensIn(request.schema()) : 0);
    for (Message message : request.messages()) {
      tokens += tokensIn(message.reply().map(ReplyReader::outputOf).orElse(message.text()));
      tokens += (long) TOKENS_PER_ATTACHMENT * message.attachments().size();
    }
    return tokens;
  }

  private static int tokensIn(String text) {
    return (text.getBytes(UTF_8).length + BYTES_PER_TOKEN - 1) / BYTES_PER_TOKEN;
  }

  /** A guess at an answer with every field filled, without any reasoning. */
  public static int outputOf(SchemaTree schema, int cap) {
    return Math.min(cap, outputOf(schema, cap, 0));
  }

  /** It stops once it is past the room, which bounds the work on a recursive schema. */
  private static int outputOf(SchemaTree schema, int room, int depth) {
    if (depth < DEEPEST && schema.all(Content.Items.class).findAny().isPresent()) {
      return ELEMENTS_PER_LIST * outputOf(schema.element(), room / ELEMENTS_PER_LIST, depth + 1);
    }
    int tokens = 0;
    for (String name : schema.propertyNames()) {
      if (depth < DEEPEST && tokens <= room) {
        tokens += tokensIn(name) + outputOf(schema.member(name), room - tokens, depth + 1);
      }
    }
    return Math.max(tokens, TOKENS_PER_VALUE);
  }
}
