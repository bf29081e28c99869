package dev.assay.internal.engine.batch;

import dev.assay.ExtractionError.Kind;
import dev.assay.internal.engine.Budget;
import dev.assay.internal.engine.Caller;
import dev.assay.internal.engine.Ending;
import dev.assay.internal.storage.replies.ReplyKey;
import dev.assay.internal.storage.replies.StoredReply;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Buys for the pass that gives a job's results: the few requests that are left go live. */
final class Delivery extends JobBuyer {
  private static final Ending CANCELLED = new Ending(Kind.CANCELLED, "The batch job was cancelled");
  private static final Ending CHANGED =
      new Ending(
          Kind.MISCONFIGURED,
          "More requests lack a reply than may go live (withMaxLiveRequests), so the inputs, the"
              + " examples or the store have changed since the job was done; advance it again");

  private final boolean cancelled;
  private final boolean outOfMoney;

  /** An extraction and its parts share a budget, so each stands for one input. */
  private final Set<Budget> paidLive = ConcurrentHashMap.newKeySet();

  Delivery(Job job, boolean outOfMoney) throws IOException {
    super(job);
    this.cancelled = job.ledger().row().cancelled();
    this.outOfMoney = outOfMoney;
  }

  /** The first result that uses a reply bears its cost. For any after that, it is a hit. */
  @Override
  public boolean owns(ReplyKey key, StoredReply stored) throws IOException {
    return job.name().equals(stored.buyer()) && job.replies().disown(key, stored);
  }

  @Override
  Ending storeFailed(Throwable failure) {
    return new Ending(Kind.MISCONFIGURED, String.valueOf(failure.getMessage()), "", failure);
  }

  @Override
  Caller.Result buyLive(Miss miss) throws IOException {
    return cancelled ? new Caller.GaveUp(CANCELLED) : callLive(miss);
  }

  @Override
  Caller.Result buy(Miss miss, BatchModel model) throws IOException {
    Budget input = miss.session().budget();
    if (paidLive.size() > job.settings().liveRequests() && !paidLive.contains(input)) {
      // An input that is out of its own budget was never waiting for a batch.
      Caller.Result allowed = payForInput(miss, model);
      return allowed instanceof Caller.GaveUp
          ? allowed
          : new Caller.GaveUp(outOfMoney ? JobBudget.SPENT : CHANGED);
    }
    Caller.Result result = buyLive(miss);
    if (result instanceof Caller.Replied replied && !replied.origin().isFree()) {
      paidLive.add(input);
    }
    return result;
  }
}
