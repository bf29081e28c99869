package dev.assay;

import static java.util.Objects.requireNonNull;

import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Runs an attempt loop on the caller's thread, so that providers and checks see its context. */
final class BlockingDriver {
  private static final Caller WHOLE_REPLY = (provider, request, loop) -> provider.complete(request);

  private BlockingDriver() {}

  /** Makes one call. */
  @FunctionalInterface
  interface Caller {
    Reply call(Provider provider, Request request, AttemptLoop<?> loop)
        throws IOException, InterruptedException, ProviderException;
  }

  static <T> Extraction<T> run(Settings<T> settings, Input input) {
    return run(settings, input, WHOLE_REPLY);
  }

  /** The parts of a long text are read side by side, so they do not go through the caller. */
  static <T> Extraction<T> run(Settings<T> settings, Input input, Caller caller) {
    if (LongText.isNeeded(settings, input)) {
      return LongText.extract(settings, input);
    }
    AttemptLoop<T> loop = new AttemptLoop<>(settings, input, new Allowance(settings, input));
    Reporter reporter = Reporter.start(settings, loop.transcript());
    return reporter.around(() -> drive(loop, reporter, caller));
  }

  /** Runs one step of a larger extraction, whose own result is the one to log and to keep. */
  static <T> Extraction<T> runUnreported(Settings<T> settings, Input input, Allowance allowance) {
    AttemptLoop<T> loop = new AttemptLoop<>(settings, input, allowance);
    return drive(loop, Reporter.start(settings, loop.transcript()), WHOLE_REPLY);
  }

  private static <T> Extraction<T> drive(AttemptLoop<T> loop, Reporter reporter, Caller caller) {
    AttemptLoop.Step<T> step = loop.start();
    while (step instanceof AttemptLoop.Send<T> send) {
      step = perform(send, loop, reporter, caller);
      reporter.newAttempts();
    }
    return ((AttemptLoop.Done<T>) step).result();
  }

  private static <T> AttemptLoop.Step<T> perform(
      AttemptLoop.Send<T> send, AttemptLoop<T> loop, Reporter reporter, Caller caller) {
    if (!pause(send.delay())) {
      return loop.onCancel();
    }
    Duration timeLeft = loop.timeLeft();
    if (timeLeft.isNegative()) {
      return loop.onTimeout();
    }
    Request request = send.request().withTimeLeft(timeLeft);
    Reply reply;
    reporter.callStarted(request);
    Alarm alarm = Alarm.interruptAfter(loop.timeLeft());
    try (alarm) {
      reply = requireNonNull(caller.call(send.provider(), request, loop), "complete returned null");
    } catch (Exception | LinkageError | StackOverflowError e) {
      reporter.callEnded(null, e);
      if (loop.timeLeft().isNegative()) {
        return loop.onTimeout();
      }
      if (wasInterrupted(e)) {
        Thread.currentThread().interrupt();
        return loop.onCancel();
      }
      return loop.onFailure(e);
    }
    reporter.callEnded(reply, null);
    return alarm.rang() ? loop.onTimeout() : loop.onReply(request, reply);
  }

  /** Waits, unless the thread is or gets interrupted, which it then stays. */
  private static boolean pause(Duration delay) {
    try {
      TimeUnit.NANOSECONDS.sleep(delay.toNanos());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return !Thread.currentThread().isInterrupted();
  }

  private static boolean wasInterrupted(Throwable failure) {
    return failure instanceof InterruptedException
        || failure.getCause() instanceof InterruptedException
        || Thread.currentThread().isInterrupted();
  }
}
