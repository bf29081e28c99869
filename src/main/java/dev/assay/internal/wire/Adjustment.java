package dev.assay.internal.wire;

/** A change to the usual request, which a server has shown that it needs. */
public enum Adjustment {
  /** The output cap is named {@code max_completion_tokens}. */
  NEW_CAP_NAME(true),
  /** A stream does not ask for usage. */
  NO_STREAM_OPTIONS(true),
  /** The reply is asked for whole. */
  NO_STREAM(false),
  /** Earlier replies go back as their text and their calls alone. */
  PLAIN_HISTORY(false),
  /** The model charges for cache writes, though its name does not say so. */
  CACHE_MARK(true),
  /** The server takes no mark for its cache. */
  NO_CACHE_MARK(true),
  /** The model gives no token probabilities. */
  NO_LOGPROBS(true),
  /** This request goes without token probabilities, in case they are why it was refused. */
  NO_LOGPROBS_ONCE(false);

  private final boolean lasting;

  Adjustment(boolean lasting) {
    this.lasting = lasting;
  }

  /** Whether it holds for the server, and not only for the request that brought it out. */
  public boolean isLasting() {
    return lasting;
  }
}
