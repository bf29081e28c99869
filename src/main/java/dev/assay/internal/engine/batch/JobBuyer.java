package dev.assay.internal.engine.batch;

import dev.assay.ExtractionError.Kind;
import dev.assay.internal.engine.Buyer;
import dev.assay.internal.engine.Caller;
import dev.assay.internal.engine.Ending;
import dev.assay.internal.engine.Quote;
import dev.assay.internal.engine.Session;
import dev.assay.internal.engine.TokenEstimate;
import dev.assay.internal.storage.replies.JobLedger.RequestRow;
import dev.assay.internal.storage.replies.ReplyKey;
import dev.assay.internal.support.Money;
import dev.assay.internal.support.json.Fingerprint;
import dev.assay.provider.Capabilities;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.Usage;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What every pass of a job over its inputs does alike with a request that the store lacks. */
abstract class JobBuyer implements Buyer {
  private static final Ending CUT_BY_BUDGET =
      new Ending(
          Kind.BUDGET_EXHAUSTED,
          "The reply was cut off where the budget ended (withTokenBudget, withCostBudget)");

  /** A request that has no reply, and that the vendor is not known to refuse. */
  record Miss(
      ReplyKey key,
      Caller.Order order,
      Session<?> session,
      Supplier<Caller.Result> live,
      @Nullable RequestRow earlier) {}

  final Job job;
  final JobBudget budget;
  private final Map<String, String> rejectedModes = new ConcurrentHashMap<>();

  JobBuyer(Job job) throws IOException {
    this.job = job;
    this.budget = new JobBudget(job);
    job.ledger()
        .row()
        .rejectedModes()
        .properties()
        .forEach(entry -> rejectedModes.put(entry.getKey(), entry.getValue().asText()));
  }

  /** For a model that takes batches. */
  abstract Caller.Result buy(Miss miss, BatchModel model) throws IOException;

  /** For any other. */
  abstract Caller.Result buyLive(Miss miss) throws IOException;

  /** Without its store a job would buy everything again, so it does not go on. */
  abstract Ending storeFailed(Throwable failure);

  @Override
  public final Caller.Result buy(
      ReplyKey key, Caller.Order order, Session<?> session, Supplier<Caller.Result> live) {
    if (session.trace().replyStoreFailure != null) {
      return new Caller.GaveUp(storeFailed(session.trace().replyStoreFailure));
    }
    try {
      BatchModel model = job.modelOf(order.provider()).orElse(null);
      if (model == null) {
        return buyLive(new Miss(key, order, session, live, null));
      }
      RequestRow row = earlier(key);
      String rejection =
          rejectedModes.isEmpty() ? null : rejectedModes.get(modeOf(order.request(), model));
      if (rejection != null) {
        return refused(ProviderException.of(ProviderException.Kind.MODE_REJECTED, rejection));
      }
      if (row != null && row.refusal() != null && row.job().equals(job.name())) {
        return row.refusal().equals(OpenBatch.CUT_BY_BUDGET.toString())
            ? new Caller.GaveUp(CUT_BY_BUDGET)
            : refused(model.api().refusal(row.refusal(), order.request()));
      }
      return buy(new Miss(key, order, session, live, row), model);
    } catch (IOException e) {
      return new Caller.GaveUp(storeFailed(e));
    }
  }

  @Nullable RequestRow earlier(ReplyKey key) throws IOException {
    return job.ledger().request(key).orElse(null);
  }

  private static Caller.Result refused(ProviderException refusal) {
    return new Caller.GaveUp(Ending.ofCall(refusal));
  }

  /** Keeps every later pass, in any process, from asking in this mode again. */
  final void rejectMode(Request request, BatchModel model, String reason) throws IOException {
    job.ledger().rejectMode(modeOf(request, model), reason);
    rejectedModes.put(modeOf(request, model), reason);
  }

  final boolean isRejected(Request request, BatchModel model) {
    return rejectedModes.containsKey(modeOf(request, model));
  }

  private static String modeOf(Request request, BatchModel model) {
    return model.name() + " " + request.mode() + " " + Fingerprint.of(request.schema());
  }

  /**
   * Holds a request to its extraction's budget, as if an empty reply had come. The parts of a long
   * text are all set aside at once, and must not pass that budget together.
   */
  static Caller.Result payForInput(Miss miss, BatchModel model) {
    Capabilities live = model.provider().capabilities();
    return miss.session()
        .budget()
        .payFor(
            miss.order().request(),
            model.price().map(live::withPrice).orElse(live),
            request ->
                new Caller.Replied(
                    request, Reply.of("").withUsage(Usage.of(TokenEstimate.inputOf(request), 0))));
  }

  /** Calls at the full price, if the job can afford it, and adds that to the job's cost. */
  final Caller.Result callLive(Miss miss) throws IOException {
    Capabilities model = miss.order().provider().capabilities();
    BigDecimal most = JobBudget.mostCostOf(miss.order().request(), model.price());
    if (!budget.hold(most)) {
      return new Caller.GaveUp(JobBudget.SPENT);
    }
    Caller.Result result = miss.live().get();
    Optional<BigDecimal> cost = Money.ZERO;
    if (result instanceof Caller.Replied paid && !paid.origin().isFree()) {
      cost = Quote.costOf(paid, model);
      job.ledger().spend(cost);
    }
    budget.release(most.subtract(cost.orElse(most)));
    return result;
  }
}
