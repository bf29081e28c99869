package dev.assay.internal.engine.batch;

import dev.assay.ExtractionError.Kind;
import dev.assay.internal.batch.BatchApi;
import dev.assay.internal.batch.Spool;
import dev.assay.internal.engine.Ending;
import dev.assay.internal.engine.batch.Gathering.Wanted;
import dev.assay.internal.engine.run.Scheduler;
import dev.assay.internal.storage.replies.JobLedger;
import dev.assay.internal.storage.replies.JobLedger.BatchRow;
import dev.assay.internal.storage.replies.ReplyKey;
import dev.assay.provider.ProviderException;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One pass over a job's inputs, which hands the requests that they lack to the vendors. */
final class Round implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger("dev.assay.BatchJob");

  /** A batch that is being filled. */
  private static final class Draft {
    final BatchModel model;
    final Spool entries;
    final Set<ReplyKey> keys = new HashSet<>();
    final Set<ReplyKey> capped = new HashSet<>();
    BigDecimal mostCost = BigDecimal.ZERO;

    Draft(BatchModel model) throws IOException {
      this.model = model;
      this.entries = new Spool(model.api().separator());
    }
  }

  private final Job job;
  private final JobLedger ledger;
  private final Gathering gathering;
  private final Map<BatchModel, Draft> drafts = new LinkedHashMap<>();
  private final int number;
  private final boolean hasBought;
  private int batches;
  private boolean begun;
  private boolean overtaken;

  Round(Job job, int batches) throws IOException {
    this.job = job;
    this.ledger = job.ledger();
    this.batches = batches;
    this.gathering = new Gathering(job);
    List<BatchRow> earlier = ledger.batches();
    this.begun = earlier.stream().anyMatch(batch -> !batch.ended());
    this.number = lastAmong(earlier) + (begun ? 0 : 1);
    this.hasBought = lastAmong(earlier) > 0;
  }

  static int lastAmong(List<BatchRow> batches) {
    return batches.stream()
        .filter(batch -> !batch.isWithdrawn())
        .mapToInt(BatchRow::round)
        .max()
        .orElse(0);
  }

  Gathering buyer() {
    return gathering;
  }

  /** Says whether the inputs need no further batch, but for any that they wait for. */
  boolean run(Scheduler<?> extractions)
      throws IOException, InterruptedException, ProviderException, JobStopped {
    try {
      while (!overtaken && gathering.stop().isEmpty() && extractions.next() != null) {
        addWanted();
      }
      Optional<Ending> stop = gathering.stop().or(extractions::earlyEnd);
      if (stop.isPresent()) {
        throw new JobStopped(stop.get());
      }
    } finally {
      extractions.close();
      extractions.awaitRunning();
    }
    int left = drafts.values().stream().mapToInt(draft -> draft.keys.size()).sum();
    // Live runs may have answered everything before the batches did, and then nothing is amiss.
    if (left > 0 || !gathering.hasMetStoredReply()) {
      requireSameRequests();
    }
    if (begun || !hasBought || left > job.settings().liveRequests()) {
      for (Draft draft : List.copyOf(drafts.values())) {
        submit(draft);
      }
    }
    if (gathering.budget.fellShort()) {
      LOG.warn("Batch job {} holds back requests: {}", job.name(), JobBudget.SPENT.summary());
    }
    ledger.closeRound(overtaken ? -1 : batches);
    return !begun && !overtaken;
  }

  private void addWanted() throws IOException, InterruptedException, ProviderException, JobStopped {
    for (Wanted next = gathering.wanted.poll(); next != null; next = gathering.wanted.poll()) {
      Draft draft = drafts.get(next.model());
      if (isTaken(next.key(), draft) || !gathering.budget.hold(next.mostCost())) {
        continue;
      }
      if (draft != null && !fits(next, draft)) {
        submit(draft);
        draft = null;
      }
      if (draft == null) {
        draft = new Draft(next.model());
        drafts.put(next.model(), draft);
      }
      draft.entries.add(next.entry());
      draft.keys.add(next.key());
      if (next.capped()) {
        draft.capped.add(next.key());
      }
      draft.mostCost = draft.mostCost.add(next.mostCost());
    }
  }

  /**
   * Equal inputs want the same request, and since it was wanted a batch may have gone or its reply
   * come. Collecting turns a request's row into a reply, so the row is looked for first.
   */
  private boolean isTaken(ReplyKey key, @Nullable Draft draft) throws IOException {
    return (draft != null && draft.keys.contains(key))
        || (begun && ledger.request(key).filter(row -> !row.ended()).isPresent())
        || job.replies().find(key).isPresent();
  }

  private boolean fits(Wanted next, Draft draft) {
    BatchApi.Capacity capacity = draft.model.api().capacity();
    return draft.keys.size() < Math.min(capacity.requests(), job.settings().batchSize())
        && draft.entries.size() + 1 + next.entry().length <= capacity.bytes();
  }

  /**
   * Inputs that differ in every pass would be bought again in every round. A live reply proves
   * nothing, since the last pass may have stored it as its trial.
   */
  private void requireSameRequests() throws JobStopped {
    if (hasBought && !gathering.hasMetBatchedRequest()) {
      throw new JobStopped(
          Kind.MISCONFIGURED,
          "No request of its earlier rounds came up again. The inputs must be the same each time"
              + " they are iterated; for other inputs or settings, give the job another name");
    }
  }

  private void submit(Draft draft)
      throws IOException, InterruptedException, ProviderException, JobStopped {
    if (overtaken) {
      return;
    }
    requireSameRequests();
    if (number > job.settings().rounds()) {
      throw new JobStopped(
          Kind.BUDGET_EXHAUSTED,
          "Requests are left, and the limit on rounds is "
              + job.settings().rounds()
              + " (withMaxRounds)");
    }
    String tag = UUID.randomUUID().toString();
    BatchApi.CreateCall create =
        draft.model.api().prepare(tag, draft.entries, job.settings().createTimeout());
    BatchRow row =
        new BatchRow(
            tag,
            job.name(),
            draft.model.name(),
            number,
            Instant.now(),
            draft.keys.size(),
            draft.mostCost,
            null,
            0,
            false);
    overtaken = !ledger.begin(row, draft.keys, draft.capped, batches);
    if (!overtaken) {
      batches++;
      begun = true;
      create(create, row);
    }
    drafts.remove(draft.model);
    draft.entries.close();
  }

  /** After any failure but a plain refusal, the batch may exist, and stays written down. */
  private void create(BatchApi.CreateCall call, BatchRow batch)
      throws IOException, InterruptedException, ProviderException {
    try {
      String id = call.send();
      ledger.confirm(batch.tag(), id);
      LOG.info(
          "Batch job {} submitted {} requests as {} in round {}",
          job.name(),
          batch.requests(),
          id,
          number);
    } catch (ProviderException e) {
      if (e.kind() != ProviderException.Kind.UNAVAILABLE
          && e.kind() != ProviderException.Kind.PROVIDER_FAILED) {
        ledger.withdraw(batch.tag());
      }
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    for (Draft draft : drafts.values()) {
      draft.entries.close();
    }
  }
}
