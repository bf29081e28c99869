package dev.assay.internal.engine.batch;

import dev.assay.ExtractionError.Kind;
import dev.assay.internal.engine.Ending;
import dev.assay.internal.engine.Quote;
import dev.assay.internal.storage.replies.JobLedger;
import dev.assay.provider.Price;
import dev.assay.provider.Request;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is left of a job's budget in money. A batch cannot be stopped half way, so each request
 * holds back the most that it can cost until its reply has come.
 */
final class JobBudget {
  static final Ending SPENT =
      new Ending(
          Kind.BUDGET_EXHAUSTED,
          "The batch job's budget (withCostBudget) does not cover another request with its longest"
              + " reply (withMaxOutputTokens)");

  private @Nullable BigDecimal left;
  private volatile boolean fellShort;

  JobBudget(Job job) throws IOException {
    BigDecimal budget = job.settings().costBudget();
    if (budget != null) {
      // The batches are read first, so that one which ends in between counts twice and not never.
      BigDecimal held =
          job.ledger().batches().stream()
              .filter(batch -> !batch.ended())
              .map(JobLedger.BatchRow::mostCost)
              .reduce(BigDecimal.ZERO, BigDecimal::add);
      left = budget.subtract(held).subtract(job.ledger().row().cost().orElse(budget));
    }
  }

  static BigDecimal mostCostOf(Request request, Optional<Price> price) {
    return price
        .map(known -> Quote.of(request, known).costWith(request.maxOutputTokens()))
        .orElse(BigDecimal.ZERO);
  }

  /** Says whether there was that much. */
  synchronized boolean hold(BigDecimal amount) {
    if (left != null && left.compareTo(amount) < 0) {
      fellShort = true;
      return false;
    }
    release(amount.negate());
    return true;
  }

  synchronized void release(BigDecimal amount) {
    left = left == null ? null : left.add(amount);
  }

  boolean fellShort() {
    return fellShort;
  }
}
