package dev.assay;

import static dev.assay.Arguments.atLeast;
import static java.util.Objects.requireNonNull;

import dev.assay.internal.engine.batch.BatchSettings;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link BatchJob} goes about its batches. Immutable. They are not stored, so give them in
 * every process. A value that cannot work throws an {@link IllegalArgumentException}.
 */
public final class BatchOptions {
  private static final BatchOptions DEFAULTS = new BatchOptions(new Values());

  private static final class Values {
    int batchSize = Integer.MAX_VALUE;
    int liveRequests = 20;
    int rounds = 20;
    Duration createTimeout = Duration.ofMinutes(10);
    @Nullable BigDecimal costBudget;
    Duration pollInterval = Duration.ofMinutes(1);
    Consumer<? super BatchProgress> progress = unused -> {};
  }

  private final Values values;

  private BatchOptions(Values values) {
    this.values = values;
  }

  private BatchOptions with(Consumer<Values> change) {
    Values copy = new Values();
    copy.batchSize = values.batchSize;
    copy.liveRequests = values.liveRequests;
    copy.rounds = values.rounds;
    copy.createTimeout = values.createTimeout;
    copy.costBudget = values.costBudget;
    copy.pollInterval = values.pollInterval;
    copy.progress = values.progress;
    change.accept(copy);
    return new BatchOptions(copy);
  }

  /** Batches as large as the vendor takes, and no budget. */
  public static BatchOptions defaults() {
    return DEFAULTS;
  }

  /** A copy that puts at most this many requests in a batch. The vendor's limits hold too. */
  public BatchOptions withMaxBatchSize(int requests) {
    return with(copy -> copy.batchSize = atLeast(1, requests, "requests"));
  }

  /**
   * A copy that submits no further round once this many requests are left, or fewer. Their inputs
   * are finished live, at the full price, as the results are read. Defaults to 20.
   */
  public BatchOptions withMaxLiveRequests(int requests) {
    return with(copy -> copy.liveRequests = atLeast(0, requests, "requests"));
  }

  /**
   * A copy that submits at most this many rounds, and then throws a {@link BatchException}.
   * Defaults to 20.
   */
  public BatchOptions withMaxRounds(int rounds) {
    return with(copy -> copy.rounds = atLeast(1, rounds, "rounds"));
  }

  /**
   * A copy that limits what the whole job costs, in the currency of the models' prices. A request
   * is sent only if the rest covers it with a reply of the full output cap. Others wait for a later
   * round, and end as {@code BUDGET_EXHAUSTED} if that finds too little left.
   */
  public BatchOptions withCostBudget(BigDecimal amount) {
    return with(copy -> copy.costBudget = Arguments.budget(amount));
  }

  /**
   * A copy that allows this long to upload a batch, and as long to create it. If a create call is
   * cut off, its requests are not submitted again before this has passed. Defaults to 10 minutes.
   */
  public BatchOptions withCreateTimeout(Duration timeout) {
    return with(copy -> copy.createTimeout = Arguments.timeout(timeout));
  }

  /** A copy with which {@link BatchJob#await} pauses this long. Defaults to a minute. */
  public BatchOptions withPollInterval(Duration interval) {
    if (interval.isNegative() || interval.isZero()) {
      throw new IllegalArgumentException("The poll interval must be positive, got " + interval);
    }
    return with(copy -> copy.pollInterval = interval);
  }

  /**
   * A copy that tells this listener each time the job has been advanced, on that thread. If it
   * throws, that is logged and the job goes on.
   */
  public BatchOptions withProgress(Consumer<? super BatchProgress> listener) {
    return with(copy -> copy.progress = requireNonNull(listener, "listener"));
  }

  BatchSettings settings() {
    return new BatchSettings(
        values.batchSize,
        values.liveRequests,
        values.rounds,
        values.createTimeout,
        values.costBudget);
  }

  Duration pollInterval() {
    return values.pollInterval;
  }

  Consumer<? super BatchProgress> progress() {
    return values.progress;
  }
}
