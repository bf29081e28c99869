package dev.assay.internal.storage;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Usage;
import java.io.IOException;

/** Token counts in a file. */
public final class StoredUsage {
  private StoredUsage() {}

  public static ObjectNode write(Usage usage) {
    ObjectNode json =
        Json.object()
            .put("input", usage.inputTokens())
            .put("output", usage.outputTokens())
            .put("cached", usage.cachedTokens())
            .put("reasoning", usage.reasoningTokens());
    return usage.cacheWriteTokens() == 0 ? json : json.put("cacheWrite", usage.cacheWriteTokens());
  }

  public static Usage read(Stored usage) throws IOException {
    return Usage.of(usage.count("input"), usage.count("output"))
        .withCachedTokens(usage.count("cached"))
        .withCacheWriteTokens(usage.has("cacheWrite") ? usage.count("cacheWrite") : 0)
        .withReasoningTokens(usage.count("reasoning"));
  }
}
