package dev.assay.internal.engine.run;

import static java.util.Objects.requireNonNull;

import dev.assay.Extraction;
import dev.assay.Input;
import dev.assay.internal.engine.Budget;
import dev.assay.internal.engine.Caller;
import dev.assay.internal.engine.Ending;
import dev.assay.internal.engine.Environment;
import dev.assay.internal.engine.NarrowedQuestion;
import dev.assay.internal.engine.Purpose;
import dev.assay.internal.engine.Reviewing;
import dev.assay.internal.engine.Session;
import dev.assay.internal.engine.SpendingLimit;
import dev.assay.internal.engine.Strategy;
import dev.assay.internal.engine.parts.ReadingInParts;
import dev.assay.internal.engine.parts.ReadingPassages;
import dev.assay.internal.engine.settings.Settings;
import dev.assay.internal.prompt.dialect.WireSchema;
import dev.assay.internal.storage.replies.ReplyTable;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs an attempt loop on the caller's thread, so that providers and checks see its context. */
public final class BlockingExtraction<T> implements Caller {
  /** Outermost first. */
  static final List<Strategy> STRATEGIES =
      List.of(new Reviewing(), new ReadingInParts(), new ReadingPassages(), new NarrowedQuestion());

  /** Makes one call for a reader who watches the reply grow. */
  public interface Streamer {
    Reply call(Provider provider, Request request, @Nullable WireSchema wire)
        throws IOException, InterruptedException, ProviderException;
  }

  /** What the extractions of one run share. */
  record RunState(SpendingLimit budget, Throttles throttles) {}

  private final Settings<T> settings;
  private final Input input;
  private final Environment environment;
  private final @Nullable Streamer streamer;
  private final @Nullable RunState run;
  private final Cancellation cancellation = new Cancellation();

  public BlockingExtraction(
      Settings<T> settings, Input input, Environment environment, @Nullable Streamer streamer) {
    this(settings, input, environment, streamer, null);
  }

  BlockingExtraction(
      Settings<T> settings,
      Input input,
      Environment environment,
      @Nullable Streamer streamer,
      @Nullable RunState run) {
    this.settings = settings;
    this.input = requireNonNull(input, "input");
    this.environment = environment;
    this.streamer = streamer;
    this.run = run;
  }

  public Extraction<T> run() {
    Budget budget =
        new Budget(settings.limits(), input, environment, run == null ? null : run.budget());
    Session<T> session =
        new Session<>(
            settings,
            input,
            Purpose.ANSWER,
            new Session.Shared(environment, this, STRATEGIES, budget));
    return session.reporter().around(() -> session.result(cancellation.covering(session)));
  }

  void cancel() {
    cancellation.request();
  }

  @Override
  public Result call(Order order, Session<?> session) {
    Budget budget = session.budget();
    Throttle throttle = run == null ? null : run.throttles().of(order.provider());
    try {
      pause(order.delay());
      if (budget.isOutOfTime() || (throttle != null && !throttle.enter(budget))) {
        return new GaveUp(budget.outOfTime());
      }
    } catch (InterruptedException e) {
      return cancelled();
    } catch (ProviderException rateLimit) {
      return new GaveUp(Ending.ofCall(rateLimit).because("the wait would pass the deadline"));
    }
    return callNow(order, session, throttle);
  }

  @Override
  public Result recallOr(
      Supplier<Result> call, Capabilities model, Order order, Session<?> session) {
    ReplyTable replies = settings.models().replyStore();
    if (replies == null) {
      return call.get();
    }
    try {
      pause(Duration.ZERO);
      if (session.budget().isOutOfTime()) {
        return new GaveUp(session.budget().outOfTime());
      }
    } catch (InterruptedException e) {
      return cancelled();
    }
    return new StoredCall(replies, environment.buyer(), model, order, session).findOr(call);
  }

  @Override
  public boolean hasStored(
      Capabilities model, Supplier<Request> request, boolean steppedDown, Session<?> session) {
    return StoredCall.isStored(model, request, steppedDown, session);
  }

  private void pause(Duration delay) throws InterruptedException {
    cancellation.renew();
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    TimeUnit.NANOSECONDS.sleep(delay.toNanos());
  }

  private Result callNow(Order order, Session<?> session, @Nullable Throttle throttle) {
    Budget budget = session.budget();
    Request request = order.request().withTimeLeft(budget.timeLeft());
    Reply reply = null;
    Throwable failure = null;
    session.reporter().callStarted(request);
    Alarm alarm = new Alarm(budget);
    try (alarm) {
      // The parts of a long text are read side by side, so they are not streamed.
      reply =
          streamer != null && session.purpose() == Purpose.ANSWER
              ? streamer.call(order.provider(), request, order.wire())
              : order.provider().complete(request);
      requireNonNull(reply, "complete returned null");
    } catch (Exception | LinkageError | StackOverflowError e) {
      failure = e;
    } finally {
      if (throttle != null) {
        throttle.leave(failure);
      }
    }
    session.reporter().callEnded(reply, failure);
    if (failure == null) {
      return new Replied(request, requireNonNull(reply));
    }
    Result result = alarm.rang() ? null : failed(failure);
    return result == null || budget.isOutOfTime() ? new GaveUp(budget.outOfTime()) : result;
  }

  @Override
  public <V> V interruptingAtDeadline(Budget budget, Supplier<V> work) {
    Alarm alarm = new Alarm(budget);
    try (alarm) {
      return work.get();
    }
  }

  private static Result failed(Throwable failure) {
    boolean interrupted =
        failure instanceof InterruptedException
            || failure.getCause() instanceof InterruptedException
            || Thread.currentThread().isInterrupted();
    return interrupted ? cancelled() : new Threw(failure);
  }

  static Result cancelled() {
    Thread.currentThread().interrupt();
    return new GaveUp(Ending.CANCELLED);
  }
}
