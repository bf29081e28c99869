package dev.assay;

import static dev.assay.Arguments.atLeast;

import dev.assay.internal.engine.run.Estimator.Requests;
import dev.assay.internal.support.Money;
import dev.assay.provider.Price;
import dev.assay.provider.Usage;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What a run would cost, from {@link Extractor#estimate(Iterable)}. It counts the next request of
 * each input, or of each part of a long text, and nothing that depends on the reply to that: no
 * repair and no fallback. Immutable.
 */
public final class CostEstimate {
  private final long inputs;
  private final long storedReplies;
  private final Map<Optional<Price>, Requests> requests;

  CostEstimate(long inputs, long storedReplies, Map<Optional<Price>, Requests> requests) {
    this.inputs = inputs;
    this.storedReplies = storedReplies;
    this.requests = requests;
  }

  /**
   * A copy in which each reply has this many tokens, reasoning included, in place of Assay's guess.
   * Take the mean from an evaluation or a small run.
   *
   * @throws IllegalArgumentException if it is negative
   */
  public CostEstimate withOutputTokensPerCall(int tokens) {
    atLeast(0, tokens, "tokens");
    Map<Optional<Price>, Requests> changed = new HashMap<>(requests);
    changed.replaceAll(
        (price, all) ->
            new Requests(all.count(), Usage.of(all.usage().inputTokens(), all.count() * tokens)));
    return new CostEstimate(inputs, storedReplies, changed);
  }

  /** How many inputs were read, with those that need no call, such as blank ones. */
  public long inputs() {
    return inputs;
  }

  /** How many requests would be sent. */
  public long calls() {
    return requests.values().stream().mapToLong(Requests::count).sum();
  }

  /** How many replies the extractor's reply store holds already. They are in no other figure. */
  public long storedReplies() {
    return storedReplies;
  }

  /**
   * The tokens of those calls, none of them cached. In the input, three bytes of UTF-8 count as a
   * token, and an attachment as 1,600, however many pages it has. The output is a guess from the
   * schema, with five elements in each list and no reasoning; see {@link #withOutputTokensPerCall}.
   */
  public Usage usage() {
    return requests.values().stream().map(Requests::usage).reduce(Usage.NONE, Usage::plus);
  }

  /** What those tokens cost; empty if the model has no {@link Price}. */
  public Optional<BigDecimal> cost() {
    return costAt(price -> price);
  }

  /** What they cost in batches. Without a {@link Price#batch()}, it is the same. */
  public Optional<BigDecimal> batchCost() {
    return costAt(price -> price.batch().orElse(price));
  }

  private Optional<BigDecimal> costAt(UnaryOperator<Price> rate) {
    return requests.entrySet().stream()
        .map(each -> each.getKey().map(rate).map(price -> price.costOf(each.getValue().usage())))
        .reduce(Money.ZERO, Money::plus);
  }

  /**
   * One line that is safe to log, such as {@code 120 inputs, 120 calls, about 9000 tokens in, …}.
   */
  @Override
  public String toString() {
    return inputs
        + " inputs, "
        + (storedReplies == 0 ? "" : storedReplies + " stored replies, ")
        + calls()
        + " calls, about "
        + usage()
        + Money.suffix(cost())
        + batchCost()
            .filter(batched -> !cost().equals(Optional.of(batched)))
            .map(batched -> ", or " + Money.text(batched) + " in batches")
            .orElse("");
  }
}
