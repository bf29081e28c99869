package dev.assay.provider;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tokens spent, as the server counted them. A count that it did not report is zero. */
public final class Usage {
  /** No tokens. */
  public static final Usage NONE = new Usage(0, 0, 0, 0);

  private final long inputTokens;
  private final long outputTokens;
  private final long cachedTokens;
  private final long reasoningTokens;

  private Usage(long inputTokens, long outputTokens, long cachedTokens, long reasoningTokens) {
    if ((inputTokens | outputTokens | cachedTokens | reasoningTokens) < 0) {
      throw new IllegalArgumentException("A token count cannot be negative");
    }
    this.inputTokens = inputTokens;
    this.outputTokens = outputTokens;
    this.cachedTokens = cachedTokens;
    this.reasoningTokens = reasoningTokens;
  }

  /** The two totals, which include cached and reasoning tokens. Neither may be negative. */
  public static Usage of(long inputTokens, long outputTokens) {
    return new Usage(inputTokens, outputTokens, 0, 0);
  }

  /** Says how many of the input tokens were read from the provider's cache. */
  public Usage withCachedTokens(long tokens) {
    return new Usage(inputTokens, outputTokens, tokens, reasoningTokens);
  }

  /** Says how many of the output tokens were reasoning. */
  public Usage withReasoningTokens(long tokens) {
    return new Usage(inputTokens, outputTokens, cachedTokens, tokens);
  }

  /** All tokens read, cached ones included. */
  public long inputTokens() {
    return inputTokens;
  }

  /** All tokens written, reasoning included. */
  public long outputTokens() {
    return outputTokens;
  }

  /** The part of {@link #inputTokens()} that came from the provider's cache. */
  public long cachedTokens() {
    return cachedTokens;
  }

  /** The part of {@link #outputTokens()} that was reasoning. */
  public long reasoningTokens() {
    return reasoningTokens;
  }

  /** Input and output together, which is what a token budget counts. */
  public long totalTokens() {
    return inputTokens + outputTokens;
  }

  /** The sum of the two, count by count. */
  public Usage plus(Usage other) {
    return new Usage(
        inputTokens + other.inputTokens,
        outputTokens + other.outputTokens,
        cachedTokens + other.cachedTokens,
        reasoningTokens + other.reasoningTokens);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Usage that
        && inputTokens == that.inputTokens
        && outputTokens == that.outputTokens
        && cachedTokens == that.cachedTokens
        && reasoningTokens == that.reasoningTokens;
  }

  @Override
  public int hashCode() {
    return Objects.hash(inputTokens, outputTokens, cachedTokens, reasoningTokens);
  }

  @Override
  public String toString() {
    return inputTokens
        + " tokens in"
        + part(cachedTokens, "cached")
        + ", "
        + outputTokens
        + " out"
        + part(reasoningTokens, "reasoning");
  }

  private static String part(long tokens, String what) {
    return tokens == 0 ? "" : " (" + tokens + " " + what + ")";
  }
}
