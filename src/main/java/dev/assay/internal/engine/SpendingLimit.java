package dev.assay.internal.engine;

import static dev.assay.ExtractionError.Kind.BUDGET_EXHAUSTED;
import static dev.assay.ExtractionError.Kind.MISCONFIGURED;
import static java.math.BigDecimal.ZERO;

import dev.assay.internal.support.Money;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Request;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The tokens and the money that an extraction or a run may spend, from any number of threads. Both
 * are counted as replies come. Money is also set aside for each call under way, so that calls side
 * by side cannot pass the limit together.
 */
public final class SpendingLimit {
  /** Servers reject an output cap below this, and no answer is shorter. */
  static final int SMALLEST_CAP = 16;

  private final String name;
  private final long tokenLimit;
  private final @Nullable BigDecimal costLimit;
  private long replies;
  private long tokens;
  private BigDecimal cost = ZERO;
  private BigDecimal setAside = ZERO;
  private @Nullable Ending refusal;

  /** The name starts a sentence, such as "The budget". */
  public SpendingLimit(String name, long tokenLimit, @Nullable BigDecimal costLimit) {
    this.name = name;
    this.tokenLimit = tokenLimit;
    this.costLimit = costLimit;
  }

  /** Makes the call if it can be paid for, with no larger an output cap than can. */
  Caller.Result payFor(
      Request wanted, Capabilities model, Budget time, Function<Request, Caller.Result> call) {
    Request request = wanted;
    BigDecimal most = ZERO;
    synchronized (this) {
      Optional<Ending> obstacle = ifOutOfTokens();
      if (obstacle.isEmpty() && costLimit != null) {
        Quote quote = Quote.of(wanted, model.price().orElseThrow());
        obstacle = awaitMoney(quote, costLimit, time).or(this::ifOutOfTokens);
        request = wanted.withMaxOutputTokens(quote.outputWithin(costLimit.subtract(cost)));
        most = quote.costWith(request.maxOutputTokens());
      }
      if (obstacle.isPresent()) {
        return new Caller.GaveUp(obstacle.get());
      }
      setAside = setAside.add(most);
    }
    try {
      Caller.Result result = call.apply(request);
      if (result instanceof Caller.Replied replied) {
        spend(replied, model);
      }
      return result;
    } finally {
      release(most);
    }
  }

  /** A reply is cut short, or a call refused, only when no other call may still give money back. */
  private synchronized Optional<Ending> awaitMoney(Quote quote, BigDecimal limit, Budget time) {
    BigDecimal whole = quote.costWith(quote.outputCap());
    try {
      while (setAside.signum() > 0 && cost.add(setAside).add(whole).compareTo(limit) > 0) {
        if (time.isOutOfTime()) {
          return Optional.of(time.outOfTime());
        }
        TimeUnit.NANOSECONDS.timedWait(this, time.timeLeft().toNanos());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.of(Ending.CANCELLED);
    }
    BigDecimal least = quote.costWith(Math.min(SMALLEST_CAP, quote.outputCap()));
    if (cost.add(least).compareTo(limit) <= 0) {
      return Optional.empty();
    }
    refusal =
        new Ending(
            BUDGET_EXHAUSTED,
            "%s of %s (withCostBudget) does not cover the next call: %s is spent, and that call is estimated at %s or more"
                .formatted(name, Money.text(limit), Money.text(cost), Money.text(least)));
    return Optional.of(refusal);
  }

  private synchronized void release(BigDecimal amount) {
    setAside = setAside.subtract(amount);
    notifyAll();
  }

  synchronized void spend(Caller.Replied replied, Capabilities model) {
    replies++;
    tokens += TokenEstimate.billedFor(replied).totalTokens();
    cost = cost.add(Quote.costOf(replied, model).orElse(ZERO));
  }

  synchronized long tokensLeft() {
    return tokenLimit - tokens;
  }

  /** Whether anything will be left after this many more replies, if they are like those so far. */
  public synchronized boolean outlasts(int moreReplies) {
    return ifSpent().isEmpty()
        && outlasts(BigDecimal.valueOf(tokenLimit), BigDecimal.valueOf(tokens), moreReplies)
        && (costLimit == null || outlasts(costLimit, cost, moreReplies));
  }

  private boolean outlasts(BigDecimal limit, BigDecimal spent, int moreReplies) {
    BigDecimal expected = spent.multiply(BigDecimal.valueOf(replies + moreReplies));
    return replies == 0 || limit.multiply(BigDecimal.valueOf(replies)).compareTo(expected) > 0;
  }

  /** Why no more inputs should be taken. */
  public synchronized Optional<Ending> ifSpent() {
    if (costLimit != null && cost.compareTo(costLimit) >= 0) {
      return spent(Money.text(costLimit) + " (withCostBudget)");
    }
    return ifOutOfTokens().or(() -> Optional.ofNullable(refusal));
  }

  private Optional<Ending> ifOutOfTokens() {
    return tokensLeft() > 0 ? Optional.empty() : spent(tokenLimit + " tokens (withTokenBudget)");
  }

  private Optional<Ending> spent(String limit) {
    return Optional.of(new Ending(BUDGET_EXHAUSTED, name + " of " + limit + " is spent"));
  }

  boolean isInMoney() {
    return costLimit != null;
  }

  Optional<Ending> ifUnpriced(Capabilities model) {
    return costLimit == null || model.price().isPresent()
        ? Optional.empty()
        : Optional.of(
            new Ending(
                MISCONFIGURED,
                name
                    + " is in money (withCostBudget), but "
                    + model.model()
                    + " has no price; give its provider one with withPrice, zero if it is free"));
  }
}
