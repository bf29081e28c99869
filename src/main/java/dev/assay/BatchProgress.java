package dev.assay;

import dev.assay.internal.engine.batch.JobRunner.JobState;
import dev.assay.internal.support.Money;
import java.math.BigDecimal;
import java.util.Optional;

/** How far a batch job had come at one moment, in all the processes that ran it. Immutable. */
public final class BatchProgress {
  private final JobState state;

  BatchProgress(JobState state) {
    this.state = state;
  }

  /** Whether no further batch is needed, so that {@link BatchJob#results()} can be read. */
  public boolean isDone() {
    return state.done();
  }

  /** The last round that was submitted, counted from 1; zero if none was. */
  public int round() {
    return state.round();
  }

  /**
   * How many batches it waits for. One whose create call was cut off counts until that is clear.
   */
  public int openBatches() {
    return state.openBatches();
  }

  /** How many requests have gone into batches. One that went again counts again. */
  public long submitted() {
    return state.submitted();
  }

  /** How many of those the model has answered. Anthropic tells only when a batch has ended. */
  public long answered() {
    return state.answered();
  }

  /**
   * What the job's live calls and collected batches have cost; empty once a model without a price
   * has replied.
   */
  public Optional<BigDecimal> cost() {
    return state.cost();
  }

  /** One line that is safe to log, such as {@code round 1, 70 of 900 requests answered, …}. */
  @Override
  public String toString() {
    return "round "
        + round()
        + ", "
        + answered()
        + " of "
        + submitted()
        + " requests answered"
        + Money.suffix(cost())
        + (isDone() ? ", done" : ", " + openBatches() + " batches open");
  }
}
