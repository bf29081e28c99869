package dev.assay.internal.engine.run;

import dev.assay.Input;
import dev.assay.internal.engine.Budget;
import dev.assay.internal.engine.Buyer;
import dev.assay.internal.engine.Caller;
import dev.assay.internal.engine.Ending;
import dev.assay.internal.engine.Environment;
import dev.assay.internal.engine.Outcome;
import dev.assay.internal.engine.Purpose;
import dev.assay.internal.engine.Session;
import dev.assay.internal.engine.TokenEstimate;
import dev.assay.internal.engine.settings.Settings;
import dev.assay.internal.storage.replies.ReplyTable;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Price;
import dev.assay.provider.Request;
import dev.assay.provider.Usage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Runs extractions up to the first request that would be paid for, and counts those requests. */
public final class Estimator<T> implements Caller {
  /** The requests to the models of one price. */
  public record Requests(long count, Usage usage) {
    Requests plus(Requests other) {
      return new Requests(count + other.count, usage.plus(other.usage));
    }
  }

  private final Settings<T> settings;
  private final Environment environment;
  private final Map<Optional<Price>, Requests> requests = new ConcurrentHashMap<>();
  private long inputs;
  private long storedReplies;

  public Estimator(Settings<T> settings, Environment environment) {
    this.settings =
        settings
            .with(settings.reporting().withListeners(List.of()))
            .with(settings.limits().withTokens(Long.MAX_VALUE).withCost(null));
    this.environment = environment;
  }

  /** Counts one input, and says why if no other could be counted after it. */
  public Optional<Ending> add(Input input) {
    Budget budget = new Budget(settings.limits(), input, environment, null);
    Session<T> session =
        new Session<>(
            settings,
            input,
            Purpose.ANSWER,
            new Session.Shared(environment, this, BlockingExtraction.STRATEGIES, budget));
    Outcome<T> outcome = session.run();
    inputs++;
    storedReplies += session.trace().attempts.size();
    if (Thread.currentThread().isInterrupted()) {
      return Optional.of(Ending.CANCELLED);
    }
    return outcome instanceof Outcome.Failed<T> failed
        ? Optional.of(failed.ending()).filter(Ending::dooms)
        : Optional.empty();
  }

  @Override
  public Result call(Order order, Session<?> session) {
    Usage usage =
        Usage.of(
            TokenEstimate.inputOf(order.request()),
            TokenEstimate.outputOf(
                session.settings().prompt().output().tree(), order.request().maxOutputTokens()));
    requests.merge(order.provider().capabilities().price(), new Requests(1, usage), Requests::plus);
    return new GaveUp(Ending.DEFERRED);
  }

  /** A miss is counted at once, and not claimed, so that no run has to wait for it. */
  @Override
  public Result recallOr(
      Supplier<Result> call, Capabilities model, Order order, Session<?> session) {
    ReplyTable replies = settings.models().replyStore();
    Buyer counting = (key, missed, asking, live) -> call.get();
    return replies == null
        ? call.get()
        : new StoredCall(replies, counting, model, order, session).findOr(call);
  }

  @Override
  public boolean hasStored(
      Capabilities model, Supplier<Request> request, boolean steppedDown, Session<?> session) {
    return StoredCall.isStored(model, request, steppedDown, session);
  }

  @Override
  public <V> V interruptingAtDeadline(Budget budget, Supplier<V> work) {
    Alarm alarm = new Alarm(budget);
    try (alarm) {
      return work.get();
    }
  }

  public long inputs() {
    return inputs;
  }

  public long storedReplies() {
    return storedReplies;
  }

  public Map<Optional<Price>, Requests> requests() {
    return Map.copyOf(requests);
  }
}
