package dev.assay.internal.engine.settings;

import org.jspecify.annotations.Nullable;

/** How much is read, written and said at once. A null cap leaves it to the model. */
public record Sizes(
    int inputLength,
    @Nullable Integer outputTokens,
    int issuesFedBack,
    int partLength,
    int passagesLength,
    int concurrentParts) {
  private static final int WHOLE = Integer.MAX_VALUE;

  static final Sizes DEFAULT = new Sizes(4_000_000, null, 20, WHOLE, WHOLE, 4);

  public boolean showsPassages() {
    return passagesLength != WHOLE;
  }

  public Sizes withInputLength(int inputLength) {
    return new Sizes(
        inputLength, outputTokens, issuesFedBack, partLength, passagesLength, concurrentParts);
  }

  public Sizes withOutputTokens(Integer outputTokens) {
    return new Sizes(
        inputLength, outputTokens, issuesFedBack, partLength, passagesLength, concurrentParts);
  }

  public Sizes withIssuesFedBack(int issuesFedBack) {
    return new Sizes(
        inputLength, outputTokens, issuesFedBack, partLength, passagesLength, concurrentParts);
  }

  public Sizes withPartLength(int partLength) {
    return new Sizes(inputLength, outputTokens, issuesFedBack, partLength, WHOLE, concurrentParts);
  }

  public Sizes withPassagesLength(int passagesLength) {
    return new Sizes(
        inputLength, outputTokens, issuesFedBack, WHOLE, passagesLength, concurrentParts);
  }

  public Sizes withConcurrentParts(int concurrentParts) {
    return new Sizes(
        inputLength, outputTokens, issuesFedBack, partLength, passagesLength, concurrentParts);
  }
}
