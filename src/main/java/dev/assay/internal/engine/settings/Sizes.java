package dev.assay.internal.engine.settings;

import org.jspecify.annotations.Nullable;

/** How much is read, written and said at once. A null cap leaves it to the model. */
public record Sizes(
    int inputLength,
    @Nullable Integer outputTokens,
    int issuesFedBack,
    int partLength,
    int concurrentParts) {
  static final Sizes DEFAULT = new Sizes(4_000_000, null, 20, Integer.MAX_VALUE, 4);

  public Sizes withInputLength(int inputLength) {
    return new Sizes(inputLength, outputTokens, issuesFedBack, partLength, concurrentParts);
  }

  public Sizes withOutputTokens(Integer outputTokens) {
    return new Sizes(inputLength, outputTokens, issuesFedBack, partLength, concurrentParts);
  }

  public Sizes withIssuesFedBack(int issuesFedBack) {
    return new Sizes(inputLength, outputTokens, issuesFedBack, partLength, concurrentParts);
  }

  public Sizes withPartLength(int partLength) {
    return new Sizes(inputLength, outputTokens, issuesFedBack, partLength, concurrentParts);
  }

  public Sizes withConcurrentParts(int concurrentParts) {
    return new Sizes(inputLength, outputTokens, issuesFedBack, partLength, concurrentParts);
  }
}
