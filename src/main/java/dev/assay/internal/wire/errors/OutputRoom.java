package dev.assay.internal.wire.errors;

import dev.assay.internal.wire.ServerError;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads, from a refusal that counts the output cap, a smaller cap that the server may take. The
 * wordings are from responses that each server's users have published.
 */
final class OutputRoom {
  /** With less, a cut-off is likelier than an answer, and the input is the thing to blame. */
  private static final int LEAST = 128;

  /** A formula that needs the cap finds no room in this one. */
  private static final int UNKNOWN = 0;

  /** A wording with one or two numbers, and the room that follows from them and the cap. */
  private record Row(Pattern wording, Formula room) {}

  private interface Formula {
    long of(long first, long second, long cap);
  }

  private static final Formula CONTEXT_THEN_INPUT = (context, input, cap) -> context - input;

  private static final List<Row> ROWS =
      List.of(
          // vLLM, which may stop counting the input once it is too long, and so gives no room
          row("you requested # output tokens", (asked, unused, cap) -> asked / 2),
          row("max_model_len=(?:max_total_tokens=)?#", (context, unused, cap) -> context / 2),
          row("context length is # tokens and your request has # input", CONTEXT_THEN_INPUT),
          // Older vLLM, OpenAI, DeepSeek, OpenRouter and SGLang
          row(
              "context length (?:is|of) # tokens.*?requested (?:about |a total of )?# tokens",
              (context, total, cap) -> cap - (total - context)),
          // TGI and Together
          row("`max_new_tokens` must be <= #\\. given: # `inputs`", CONTEXT_THEN_INPUT),
          // Anthropic
          row("context limit: # \\+ \\d+ > #", (input, context, cap) -> context - input),
          // Vertex AI
          row("maxoutputtokens value of .{0,80} to # \\(exclusive", (end, unused, cap) -> end - 1),
          // The model's own maximum, at Anthropic, OpenAI, Groq, DeepSeek and Bedrock
          maximum("> #, which is the maximum allowed number of output tokens"),
          maximum("supports at most # completion tokens"),
          maximum("`max_(?:completion_)?tokens` must be less than or equal to `#`"),
          maximum("range of max_tokens is \\[1, #]"),
          maximum("maximum tokens you requested exceeds? the model limit of #"));

  /** A refusal that adds the cap to the input also says how much of the sum is the cap. */
  private static final Pattern STATED_CAP =
      Pattern.compile("(\\d{1,9}) (?:tokens )?(?:in|for) the (?:completion|output)");

  private OutputRoom() {}

  static OptionalInt in(ServerError error, OptionalInt sentCap) {
    int cap = sentCap.orElseGet(() -> statedCap(error));
    for (Row row : ROWS) {
      Matcher said = row.wording().matcher(error.searched());
      if (said.find()) {
        long first = Long.parseLong(said.group(1));
        long room = row.room().of(first, Long.parseLong(said.group(said.groupCount())), cap);
        boolean helps = room >= LEAST && room < (cap == UNKNOWN ? Integer.MAX_VALUE : cap);
        return helps ? OptionalInt.of((int) room) : OptionalInt.empty();
      }
    }
    return OptionalInt.empty();
  }

  private static int statedCap(ServerError error) {
    Matcher said = STATED_CAP.matcher(error.searched());
    return said.find() ? Integer.parseInt(said.group(1)) : UNKNOWN;
  }

  private static Row maximum(String wording) {
    return row(wording, (most, unused, cap) -> most);
  }

  private static Row row(String wording, Formula room) {
    return new Row(Pattern.compile(wording.replace("#", "(\\d{1,12})"), Pattern.DOTALL), room);
  }
}
