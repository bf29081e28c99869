package dev.assay;

import static java.util.Objects.requireNonNull;

import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs an attempt loop on the caller's thread, so that providers and checks see its context. */
final class BlockingDriver<T> {
  static final Caller WHOLE_REPLY = (provider, request, loop) -> provider.complete(request);

  /** Makes one call. */
  @FunctionalInterface
  interface Caller {
    Reply call(Provider provider, Request request, AttemptLoop<?> loop)
        throws IOException, InterruptedException, ProviderException;
  }

  private final @Nullable Throttles throttles;
  private final Allowance allowance;
  private final Caller caller;
  private final Cancellation cancellation;
  private final AttemptLoop<T> loop;
  private final Reporter reporter;

  private BlockingDriver(
      Settings<T> settings,
      Input input,
      Allowance allowance,
      Caller caller,
      Cancellation cancellation) {
    this.throttles = settings.throttles;
    this.allowance = allowance;
    this.caller = caller;
    this.cancellation = cancellation;
    this.loop = new AttemptLoop<>(settings, input, allowance);
    this.reporter = Reporter.start(settings, loop.transcript());
  }

  /** The parts of a long text are read side by side, so they do not go through the caller. */
  static <T> Extraction<T> run(
      Settings<T> settings, Input input, Caller caller, Cancellation cancellation) {
    if (LongText.isNeeded(settings, input)) {
      return LongText.extract(settings, input, cancellation);
    }
    BlockingDriver<T> driver =
        new BlockingDriver<>(settings, input, new Allowance(settings, input), caller, cancellation);
    return driver.reporter.around(
        () -> cancellation.covering(driver::drive, driver.loop.transcript()));
  }

  /** Runs one step of a larger extraction, whose own result is the one to log and to keep. */
  static <T> Extraction<T> runUnreported(Settings<T> settings, Input input, Allowance allowance) {
    return new BlockingDriver<>(settings, input, allowance, WHOLE_REPLY, new Cancellation())
        .drive();
  }

  private Extraction<T> drive() {
    AttemptLoop.Step<T> step = loop.start();
    while (step instanceof AttemptLoop.Send<T> send) {
      step = perform(send);
      reporter.newAttempts();
    }
    return ((AttemptLoop.Done<T>) step).result();
  }

  private AttemptLoop.Step<T> perform(AttemptLoop.Send<T> send) {
    Throttle throttle = throttles == null ? null : throttles.of(send.provider());
    try {
      pause(send.delay());
      if (allowance.isOutOfTime() || (throttle != null && !throttle.enter(allowance))) {
        return loop.onTimeout();
      }
    } catch (InterruptedException e) {
      return cancelled();
    } catch (ProviderException e) {
      return loop.onHeldBack(e);
    }
    return call(send.provider(), send.request().withTimeLeft(allowance.timeLeft()), throttle);
  }

  private void pause(Duration delay) throws InterruptedException {
    cancellation.renew();
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    TimeUnit.NANOSECONDS.sleep(delay.toNanos());
  }

  private AttemptLoop.Step<T> call(
      Provider provider, Request request, @Nullable Throttle throttle) {
    Reply reply = null;
    Throwable failure = null;
    reporter.callStarted(request);
    Alarm alarm = new Alarm(allowance);
    try (alarm) {
      reply = requireNonNull(caller.call(provider, request, loop), "complete returned null");
    } catch (Exception | LinkageError | StackOverflowError e) {
      failure = e;
    } finally {
      if (throttle != null) {
        throttle.leave(failure);
      }
    }
    reporter.callEnded(reply, failure);
    if (allowance.isOutOfTime()) {
      return loop.onTimeout();
    }
    return failure == null ? loop.onReply(request, requireNonNull(reply)) : failed(failure);
  }

  private AttemptLoop.Step<T> failed(Throwable failure) {
    boolean interrupted =
        failure instanceof InterruptedException
            || failure.getCause() instanceof InterruptedException
            || Thread.currentThread().isInterrupted();
    return interrupted ? cancelled() : loop.onFailure(failure);
  }

  private AttemptLoop.Step<T> cancelled() {
    Thread.currentThread().interrupt();
    return loop.onCancel();
  }
}
