package dev.assay.provider;

import org.jspecify.annotations.Nullable;

/** Tokens spent, as the server counted them. A count that it did not report is zero. */
public final class Usage {
  /** No tokens. */
  public static final Usage NONE = new Usage(0, 0, 0, 0, 0);

  private record Counts(long input, long output, long cached, long written, long reasoning) {}

  private final Counts counts;

  private Usage(long input, long output, long cached, long written, long reasoning) {
    if ((input | output | cached | written | reasoning) < 0) {
      throw new IllegalArgumentException("A token count cannot be negative");
    }
    this.counts = new Counts(input, output, cached, written, reasoning);
  }

  /** The two totals, which include cached and reasoning tokens. Neither may be negative. */
  public static Usage of(long inputTokens, long outputTokens) {
    return new Usage(inputTokens, outputTokens, 0, 0, 0);
  }

  /** Says how many of the input tokens were read from the provider's cache. */
  public Usage withCachedTokens(long tokens) {
    return new Usage(counts.input, counts.output, tokens, counts.written, counts.reasoning);
  }

  /** Says how many of the input tokens were written to the provider's cache. */
  public Usage withCacheWriteTokens(long tokens) {
    return new Usage(counts.input, counts.output, counts.cached, tokens, counts.reasoning);
  }

  /** Says how many of the output tokens were reasoning. */
  public Usage withReasoningTokens(long tokens) {
    return new Usage(counts.input, counts.output, counts.cached, counts.written, tokens);
  }

  /** All tokens read, cached ones included. */
  public long inputTokens() {
    return counts.input;
  }

  /** All tokens written, reasoning included. */
  public long outputTokens() {
    return counts.output;
  }

  /** The part of {@link #inputTokens()} that came from the provider's cache. */
  public long cachedTokens() {
    return counts.cached;
  }

  /**
   * The part of {@link #inputTokens()} that was written to the provider's cache, which some vendors
   * bill above the usual price. None of it is in {@link #cachedTokens()}.
   */
  public long cacheWriteTokens() {
    return counts.written;
  }

  /** The part of {@link #outputTokens()} that was reasoning. */
  public long reasoningTokens() {
    return counts.reasoning;
  }

  /** Input and output together, which is what a token budget counts. */
  public long totalTokens() {
    return counts.input + counts.output;
  }

  /** The sum of the two, count by count. */
  public Usage plus(Usage other) {
    return new Usage(
        counts.input + other.counts.input,
        counts.output + other.counts.output,
        counts.cached + other.counts.cached,
        counts.written + other.counts.written,
        counts.reasoning + other.counts.reasoning);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Usage that && counts.equals(that.counts);
  }

  @Override
  public int hashCode() {
    return counts.hashCode();
  }

  @Override
  public String toString() {
    return counts.input
        + " tokens in"
        + part(counts.cached, "cached")
        + part(counts.written, "written to cache")
        + ", "
        + counts.output
        + " out"
        + part(counts.reasoning, "reasoning");
  }

  private static String part(long tokens, String what) {
    return tokens == 0 ? "" : " (" + tokens + " " + what + ")";
  }
}
