package dev.assay.internal.chatmodel;

import dev.assay.provider.Usage;
import java.util.List;

/** Reads usage under whichever names a framework, or the vendor's SDK beneath it, gives it. */
public final class TokenCounts {
  private static final String[] INPUT = {"promptTokens", "inputTokenCount"};
  private static final String[] OUTPUT = {"completionTokens", "outputTokenCount"};
  private static final String[] TOTAL = {"totalTokens", "totalTokenCount"};
  private static final String[] CACHED = {
    "cacheReadInputTokens",
    "cachedContentTokenCount",
    "promptTokensDetails.cachedTokens",
    "inputTokensDetails.cachedTokens"
  };
  private static final String[] CACHE_WRITE = {"cacheWriteInputTokens", "cacheCreationInputTokens"};
  private static final String[] REASONING = {
    "thoughtsTokenCount",
    "completionTokensDetails.reasoningTokens",
    "completionTokenDetails.reasoningTokens",
    "outputTokensDetails.reasoningTokens"
  };

  private TokenCounts() {}

  /** The largest of each count among these objects, since a stream reports running totals. */
  public static Usage in(List<Object> reports, Backend backend) {
    long input = most(reports, INPUT);
    long cached = most(reports, CACHED);
    long written = most(reports, CACHE_WRITE);
    if (backend.countsCacheApart()) {
      input += cached + written;
    }
    // Some servers count reasoning in the total alone.
    return Usage.of(input, Math.max(most(reports, OUTPUT), most(reports, TOTAL) - input))
        .withCachedTokens(cached)
        .withCacheWriteTokens(written)
        .withReasoningTokens(most(reports, REASONING));
  }

  private static long most(List<Object> reports, String[] paths) {
    return reports.stream()
        .flatMap(report -> Reflective.read(report, Number.class, paths).stream())
        .mapToLong(Number::longValue)
        .reduce(0, Math::max);
  }
}
