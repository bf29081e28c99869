package dev.assay.internal.engine.batch;

import dev.assay.ExtractionError.Kind;
import dev.assay.internal.engine.Caller;
import dev.assay.internal.engine.Ending;
import dev.assay.internal.storage.replies.JobLedger.RequestRow;
import dev.assay.internal.storage.replies.ReplyKey;
import dev.assay.internal.storage.replies.StoredReply;
import dev.assay.provider.Mode;
import dev.assay.provider.Request;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Buys nothing but a trial call, and sets the other requests aside for a round's batches. */
final class Gathering extends JobBuyer {
  private static final Caller.Result DEFERRED = new Caller.GaveUp(Ending.DEFERRED);

  /** It is capped if a budget has lowered its output cap. */
  @SuppressWarnings("ArrayRecordComponent") // The bytes may be many, and are only read.
  record Wanted(
      ReplyKey key, BatchModel model, byte[] entry, boolean capped, BigDecimal mostCost) {}

  private record Trial(String model, Mode mode) {}

  final Queue<Wanted> wanted = new ConcurrentLinkedQueue<>();

  /** The tags of the open batches, of any job, that an input waits for. */
  final Set<String> awaited = ConcurrentHashMap.newKeySet();

  private final Set<Trial> passed = ConcurrentHashMap.newKeySet();
  private final Lock trial = new ReentrantLock();
  private volatile boolean metBatchedRequest;
  private volatile boolean metStoredReply;
  private volatile @Nullable Ending stop;

  Gathering(Job job) throws IOException {
    super(job);
  }

  @Override
  public String name() {
    return job.name();
  }

  @Override
  public boolean reports() {
    return false;
  }

  @Override
  public boolean owns(ReplyKey key, StoredReply stored) {
    metStoredReply = true;
    if (stored.batched()) {
      metBatchedRequest = true;
    }
    return job.name().equals(stored.buyer());
  }

  @Override
  @Nullable RequestRow earlier(ReplyKey key) throws IOException {
    RequestRow row = super.earlier(key);
    if (row != null) {
      metBatchedRequest = true;
    }
    return row;
  }

  /** Whether any request so far has been in a batch. */
  boolean hasMetBatchedRequest() {
    return metBatchedRequest;
  }

  boolean hasMetStoredReply() {
    return metStoredReply;
  }

  /** Why the round cannot go on. */
  Optional<Ending> stop() {
    return Optional.ofNullable(stop);
  }

  @Override
  Ending storeFailed(Throwable failure) {
    stop = new Ending(Kind.UNAVAILABLE, String.valueOf(failure.getMessage()), "", failure);
    return Ending.DEFERRED;
  }

  @Override
  Caller.Result buyLive(Miss miss) throws IOException {
    return callLive(miss);
  }

  @Override
  Caller.Result buy(Miss miss, BatchModel model) throws IOException {
    RequestRow open = miss.earlier() == null || miss.earlier().ended() ? null : miss.earlier();
    Optional<Caller.Result> tried = open == null ? tryLive(miss, model) : Optional.empty();
    if (tried.isPresent()) {
      return tried.get();
    }
    Caller.Result allowed = payForInput(miss, model);
    if (!(allowed instanceof Caller.Replied within)) {
      return allowed;
    }
    if (open != null) {
      awaited.add(open.tag());
      return DEFERRED;
    }
    Request request = within.request();
    byte[] entry = model.api().entry(miss.key().hex(), request);
    if (entry.length > model.api().capacity().bytes()) {
      return callLive(miss);
    }
    boolean capped = request.maxOutputTokens() < miss.order().request().maxOutputTokens();
    wanted.add(
        new Wanted(miss.key(), model, entry, capped, JobBudget.mostCostOf(request, model.price())));
    return DEFERRED;
  }

  /** Calls live, one request at a time, until the model has answered one in this mode. */
  private Optional<Caller.Result> tryLive(Miss miss, BatchModel model) throws IOException {
    Request request = miss.order().request();
    Trial kind = new Trial(model.name(), request.mode());
    if (passed.contains(kind)) {
      return Optional.empty();
    }
    trial.lock();
    try {
      if (passed.contains(kind)) {
        return Optional.empty();
      }
      if (stop != null) {
        return Optional.of(DEFERRED);
      }
      if (isRejected(request, model)) {
        return Optional.of(buy(miss.key(), miss.order(), miss.session(), miss.live()));
      }
      Caller.Result result = callLive(miss);
      if (!(result instanceof Caller.GaveUp gaveUp)) {
        passed.add(kind);
      } else if (gaveUp.ending().rejectsMode()) {
        rejectMode(request, model, gaveUp.ending().summary());
      } else if (gaveUp.ending().retryable() || gaveUp.ending().dooms()) {
        stop = gaveUp.ending().in("The trial call failed");
        return Optional.of(DEFERRED);
      }
      return Optional.of(result);
    } finally {
      trial.unlock();
    }
  }
}
