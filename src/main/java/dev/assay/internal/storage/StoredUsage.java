package dev.assay.internal.storage;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Usage;
import java.io.IOException;

/** Token counts in a file. */
public final class StoredUsage {
  private StoredUsage() {}

  public static ObjectNode write(Usage usage) {
    return Json.object()
        .put("input", usage.inputTokens())
        .put("output", usage.outputTokens())
        .put("cached", usage.cachedTokens())
        .put("reasoning", usage.reasoningTokens());
  }

  public static Usage read(Stored usage) throws IOException {
    return Usage.of(usage.count("input"), usage.count("output"))
        .withCachedTokens(usage.count("cached"))
        .withReasoningTokens(usage.count("reasoning"));
  }
}
