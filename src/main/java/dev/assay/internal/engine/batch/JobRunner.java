package dev.assay.internal.engine.batch;

import dev.assay.Input;
import dev.assay.internal.engine.Buyer;
import dev.assay.internal.engine.Environment;
import dev.assay.internal.engine.run.Scheduler;
import dev.assay.internal.engine.settings.ModelChoice;
import dev.assay.internal.engine.settings.Settings;
import dev.assay.internal.storage.replies.JobLedger;
import dev.assay.internal.storage.replies.JobLedger.BatchRow;
import dev.assay.internal.storage.replies.JobLedger.JobRow;
import dev.assay.internal.storage.replies.ReplyTable;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Takes a job from what its ledger says to the next thing that it must wait for. */
public final class JobRunner<T> {
  /** See {@code BatchProgress}. */
  public record JobState(
      boolean done,
      int round,
      int openBatches,
      long submitted,
      long answered,
      Optional<BigDecimal> cost) {}

  /** A round makes next to no calls, so this is for the local work and the checks. */
  private static final int CONCURRENCY = 8;

  private final Settings<T> settings;
  private final Environment environment;
  private final Iterable<Input> inputs;
  private final Job job;
  private final JobLedger ledger;

  /** The tags of batches that have not been collected: the job's own, and others' that it needs. */
  private final Set<String> awaited = new LinkedHashSet<>();

  private boolean done;
  private boolean outOfMoney;

  public JobRunner(
      String name,
      Settings<T> settings,
      Environment environment,
      Iterable<Input> inputs,
      BatchSettings options) {
    ModelChoice choice = settings.models();
    ReplyTable replies = choice.replyStore();
    if (replies == null) {
      throw new IllegalStateException(
          "A batch job keeps its replies and its state in a store; call withReplyStore first");
    }
    List<Provider> providers = new ArrayList<>(choice.fallbacks());
    providers.add(0, choice.provider() != null ? choice.provider() : environment.defaultProvider());
    this.settings = settings;
    this.environment = environment;
    this.inputs = inputs;
    this.ledger = new JobLedger(replies.database(), name);
    this.job = new Job(ledger, replies, BatchModel.among(providers), options);
    if (job.modelOf(providers.get(0)).isEmpty()) {
      Capabilities first = providers.get(0).capabilities();
      throw new IllegalStateException(
          first.vendor()
              + ":"
              + first.model()
              + " takes no batches; they need a provider from Providers.openAi, openAiChat or"
              + " anthropic, with nothing wrapped around it");
    }
    for (Provider provider : providers) {
      if (options.costBudget() != null && provider.capabilities().price().isEmpty()) {
        throw new IllegalStateException(
            "withCostBudget needs the price of "
                + provider.capabilities().model()
                + " (withPrice)");
      }
    }
  }

  public synchronized JobState advance() throws JobStopped {
    done = false;
    Map<String, Long> reported = JobStopped.during("Collecting", this::collect);
    JobStopped.during("Submitting", this::submit);
    return JobStopped.during("Reading its state", () -> state(reported));
  }

  /** The mark is made at once, so that a round on another thread submits nothing more. */
  public JobState cancel() throws JobStopped {
    return JobStopped.during(
        "Cancelling",
        () -> {
          ledger.cancel();
          return advance();
        });
  }

  /** Trouble with one batch does not keep the others from being collected or cancelled. */
  private Map<String, Long> collect() throws IOException, JobStopped {
    Map<String, Long> reported = new HashMap<>();
    JobStopped trouble = null;
    for (BatchRow batch : stillAwaited()) {
      try {
        reported.put(batch.tag(), JobStopped.during("Collecting", new OpenBatch(batch, job)::look));
      } catch (JobStopped e) {
        trouble = trouble == null || trouble.isOutage() ? e : trouble;
      }
    }
    if (trouble != null) {
      throw trouble;
    }
    return reported;
  }

  private List<BatchRow> stillAwaited() throws IOException {
    ledger.batches().stream().filter(batch -> !batch.ended()).forEach(b -> awaited.add(b.tag()));
    List<BatchRow> open = new ArrayList<>();
    for (String tag : awaited) {
      ledger.batch(tag).filter(batch -> !batch.ended()).ifPresent(open::add);
    }
    awaited.clear();
    open.forEach(batch -> awaited.add(batch.tag()));
    return open;
  }

  private boolean submit() throws IOException, InterruptedException, ProviderException, JobStopped {
    JobRow row = ledger.row();
    if (row.cancelled()) {
      awaited.clear();
      done = stillAwaited().isEmpty();
    } else if (stillAwaited().isEmpty() || !row.roundSubmitted()) {
      try (Round round = new Round(job, row.batches())) {
        boolean complete = round.run(schedulerFor(round.buyer()));
        awaited.addAll(round.buyer().awaited);
        outOfMoney = round.buyer().budget.fellShort();
        done = complete && round.buyer().awaited.isEmpty();
      }
    }
    return done;
  }

  private Scheduler<T> schedulerFor(Buyer buyer) {
    return new Scheduler<>(
        settings,
        new JobEnvironment(environment, buyer),
        inputs,
        new Scheduler.Options(CONCURRENCY, true, Long.MAX_VALUE, null),
        (result, elapsed) -> {});
  }

  private JobState state(Map<String, Long> reported) throws IOException {
    List<BatchRow> all = ledger.batches();
    long submitted = 0;
    long answered = 0;
    for (BatchRow batch : all) {
      submitted += batch.isWithdrawn() ? 0 : batch.requests();
      answered +=
          Math.max(batch.answered(), batch.ended() ? 0 : reported.getOrDefault(batch.tag(), 0L));
    }
    return new JobState(
        done,
        Round.lastAmong(all),
        stillAwaited().size(),
        submitted,
        answered,
        ledger.row().cost());
  }

  public synchronized boolean isDone() {
    return done;
  }

  /** The environment of an ordinary run that gives the results. */
  public synchronized Environment forResults() throws JobStopped {
    return JobStopped.during(
        "Reading its state", () -> new JobEnvironment(environment, new Delivery(job, outOfMoney)));
  }
}
