package dev.assay.internal.engine.batch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.ExtractionError.Kind;
import dev.assay.internal.batch.BatchApi;
import dev.assay.internal.batch.BatchApi.Status;
import dev.assay.internal.engine.Ending;
import dev.assay.internal.storage.replies.JobLedger;
import dev.assay.internal.storage.replies.JobLedger.BatchRow;
import dev.assay.internal.storage.replies.JobLedger.Result;
import dev.assay.internal.storage.replies.ReplyKey;
import dev.assay.internal.support.Money;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.StopReason;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One look at a batch whose results are not in the store yet. Any step of it may be done again. */
final class OpenBatch {
  private static final Logger LOG = LoggerFactory.getLogger("dev.assay.BatchJob");

  /** Stands for a reply that answers a smaller request than its key, and so is not stored. */
  static final JsonNode CUT_BY_BUDGET = TextNode.valueOf("cut by budget");

  /** Results are stored in transactions of about this many characters. */
  private static final int CHUNK = 1 << 20;

  private static final int LEAST_PER_RESULT = 1_000;

  private final BatchRow batch;
  private final JobLedger ledger;
  private final BatchModel model;
  private final BatchApi api;
  private final Duration createTimeout;
  private final List<Result> unstored = new ArrayList<>();
  private long unstoredSize;
  private @Nullable Ending fault;

  OpenBatch(BatchRow batch, Job job) throws JobStopped {
    BatchModel model = job.models().get(batch.model());
    if (model == null) {
      throw new JobStopped(
          Kind.MISCONFIGURED,
          "It has a batch with " + batch.model() + ", which is no model of this extractor");
    }
    this.batch = batch;
    this.ledger = new JobLedger(job.ledger().database(), batch.job());
    this.model = model;
    this.api = model.api();
    this.createTimeout = job.settings().createTimeout();
  }

  /** Collects it if it has ended, and gives the number of replies that the vendor reports. */
  long look() throws IOException, InterruptedException, ProviderException, JobStopped {
    String id = batch.id() == null ? findAfterLostCreate() : batch.id();
    if (id == null) {
      return 0;
    }
    boolean cancelled = ledger.row().cancelled();
    Status status = api.status(id).orElse(null);
    if (status == null) {
      if (!cancelled) {
        throw new JobStopped(
            Kind.MISCONFIGURED,
            "The vendor knows no batch "
                + id
                + "; use the account that submitted it, or cancel the job to give it up");
      }
      ledger.end(batch.tag());
      return 0;
    }
    if (status.cancelled()) {
      ledger.cancel(); // whoever did that does not want it bought again
    } else if (cancelled && !status.ended()) {
      api.cancel(id);
    }
    if (status.ended()) {
      collect(status);
    }
    return status.answered();
  }

  /**
   * The id of the batch that the create call made, if that is known by now. While any batch may yet
   * turn out to be it, its requests are not submitted again.
   */
  private @Nullable String findAfterLostCreate()
      throws IOException, InterruptedException, ProviderException {
    boolean undecided = Duration.between(batch.sent(), Instant.now()).compareTo(createTimeout) < 0;
    for (BatchApi.Match match : api.find(batch.tag(), batch.requests(), batch.sent())) {
      Status status = match.status();
      if (!match.certain() && ledger.knows(status.id())) {
        continue;
      }
      if (match.certain() || (status.ended() && answersThisBatch(status))) {
        ledger.confirm(batch.tag(), status.id());
        LOG.info("Batch job {} found {}, whose create call was cut off", batch.job(), status.id());
        return status.id();
      }
      undecided |= !status.ended();
    }
    LOG.warn(
        "Batch job {} had no answer to its create call at {} for {} requests. {}",
        batch.job(),
        batch.sent(),
        batch.requests(),
        undecided
            ? "The batch may exist, so they are not submitted again for now"
            : "The vendor lists no such batch, so they will be submitted again");
    if (!undecided) {
      ledger.withdraw(batch.tag());
    }
    return null;
  }

  private boolean answersThisBatch(Status other)
      throws IOException, InterruptedException, ProviderException {
    AtomicBoolean ours = new AtomicBoolean();
    for (String results : other.results()) {
      api.download(
          results,
          first -> {
            ours.set(
                ledger
                    .request(new ReplyKey(first.id()))
                    .filter(row -> row.tag().equals(batch.tag()))
                    .isPresent());
            return false;
          });
    }
    return ours.get();
  }

  private void collect(Status status)
      throws IOException, InterruptedException, ProviderException, JobStopped {
    fault = status.failure() == null ? null : Ending.ofCall(status.failure());
    for (String results : status.results()) {
      if (!api.download(results, this::take)) {
        fault = new Ending(Kind.PROVIDER_FAILED, "The vendor no longer has the results");
      }
    }
    store();
    ledger.end(batch.tag());
    List<BatchRow> round =
        ledger.batches().stream().filter(other -> other.round() == batch.round()).toList();
    LOG.info(
        "Batch job {} collected {}: {} replies to {} requests",
        batch.job(),
        status.id(),
        ledger.batch(batch.tag()).orElseThrow().answered(),
        batch.requests());
    if (fault != null) {
      Ending named = fault.in("Batch " + status.id());
      // Where others got through, as when the account's queue was full, another round may help.
      if (round.stream().allMatch(other -> other.ended() && other.answered() == 0)) {
        throw new JobStopped(named, false);
      }
      LOG.warn("Batch job {} will submit requests again. {}", batch.job(), named.summary());
    }
  }

  private boolean take(BatchApi.Line line) throws IOException {
    ReplyKey key = new ReplyKey(line.id());
    if (line instanceof BatchApi.Answered answered) {
      Reply reply = answered.reply();
      Optional<BigDecimal> cost = model.price().map(price -> price.costOf(reply.usage()));
      boolean cutByBudget =
          reply.stopReason() == StopReason.TRUNCATED
              && ledger.request(key).filter(JobLedger.RequestRow::capped).isPresent();
      unstored.add(
          cutByBudget
              ? new Result(key, null, cost, CUT_BY_BUDGET)
              : new Result(key, reply, cost, null));
      unstoredSize += reply.text().length() + reply.state().orElse("").length();
    } else if (line instanceof BatchApi.Refused refused) {
      unstored.add(new Result(key, null, Money.ZERO, refused.record()));
    } else if (line instanceof BatchApi.Unanswered unanswered && unanswered.fault() != null) {
      fault = Ending.ofCall(unanswered.fault());
    }
    if (unstoredSize + (long) LEAST_PER_RESULT * unstored.size() >= CHUNK) {
      store();
    }
    return true;
  }

  private void store() throws IOException {
    ledger.collect(batch.tag(), unstored);
    unstored.clear();
    unstoredSize = 0;
  }
}
