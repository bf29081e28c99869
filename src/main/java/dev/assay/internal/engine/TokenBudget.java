package dev.assay.internal.engine;

import static dev.assay.ExtractionError.Kind.BUDGET_EXHAUSTED;

import java.util.Optional;

/** Counts the tokens of replies against a limit, from any number of threads. */
public final class TokenBudget {
  private final String name;
  private final long limit;
  private long spent;
  private long replies;

  /** The name starts a sentence, such as "The budget". */
  public TokenBudget(String name, long limit) {
    this.name = name;
    this.limit = limit;
  }

  synchronized void spend(long tokens) {
    spent += tokens;
    replies++;
  }

  synchronized long left() {
    return limit - spent;
  }

  /** Whether anything will be left after this many more replies, if they are like those so far. */
  public synchronized boolean outlasts(int moreReplies) {
    return left() > (replies == 0 ? 0 : spent / replies * moreReplies);
  }

  public Optional<Ending> ifSpent() {
    return left() > 0
        ? Optional.empty()
        : Optional.of(
            new Ending(
                BUDGET_EXHAUSTED, name + " of " + limit + " tokens (withTokenBudget) is spent"));
  }
}
