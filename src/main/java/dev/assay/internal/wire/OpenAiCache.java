package dev.assay.internal.wire;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Fingerprint;
import java.util.regex.Pattern;

/**
 * Keeps documents out of OpenAI's prompt cache. From gpt-5.6 a write is charged for, and unless the
 * end of the prompt is marked, each document is written and the prompt is never reused. Source:
 * https://developers.openai.com/api/docs/guides/prompt-caching.
 */
public final class OpenAiCache {
  private static final Pattern CHARGES_FOR_WRITES =
      Pattern.compile("(?i)gpt-(5\\.([6-9]|[1-9]\\d)|[6-9]|1\\d)(?!\\d)");

  private OpenAiCache() {}

  /** Names the constant prefix and, where the model takes it, marks the message that ends it. */
  public static void apply(ApiCall call, ObjectNode body, ObjectNode prompt, String textType) {
    String system = call.request().system();
    body.put("prompt_cache_key", Fingerprint.of(system + call.request().schema()));
    if (marks(call)) {
      body.putObject("prompt_cache_options").put("mode", "explicit");
      ObjectNode part = WireJson.textPart(textType, system);
      part.putObject("prompt_cache_breakpoint").put("mode", "explicit");
      prompt.putArray("content").add(part);
    }
  }

  /** Whether the error turns down the mark, as a gateway or an older model does. */
  public static boolean isRefused(ServerError error, ApiCall call) {
    return marks(call) && error.rejects("prompt_cache_(options|breakpoint)");
  }

  private static boolean marks(ApiCall call) {
    return !call.has(Adjustment.NO_CACHE_MARK)
        && (call.has(Adjustment.CACHE_MARK) || CHARGES_FOR_WRITES.matcher(call.model()).find());
  }
}
