package dev.assay;

import static java.util.Objects.requireNonNull;

import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Runs an attempt loop on the caller's thread, so that providers and checks see its context. */
final class BlockingDriver {
  private BlockingDriver() {}

  static <T> Extraction<T> run(AttemptLoop<T> loop) {
    AttemptLoop.Step<T> step = loop.start();
    while (step instanceof AttemptLoop.Send<T> send) {
      step = perform(send, loop);
    }
    return ((AttemptLoop.Done<T>) step).result();
  }

  private static <T> AttemptLoop.Step<T> perform(AttemptLoop.Send<T> send, AttemptLoop<T> loop) {
    if (!pause(send.delay())) {
      return loop.onCancel();
    }
    Duration timeLeft = loop.timeLeft();
    if (timeLeft.isNegative()) {
      return loop.onTimeout();
    }
    Request request = send.request().withTimeLeft(timeLeft);
    Reply reply;
    Alarm alarm = Alarm.interruptAfter(timeLeft);
    try (alarm) {
      reply = requireNonNull(send.provider().complete(request), "complete returned null");
    } catch (Exception | LinkageError | StackOverflowError e) {
      if (loop.timeLeft().isNegative()) {
        return loop.onTimeout();
      }
      if (wasInterrupted(e)) {
        Thread.currentThread().interrupt();
        return loop.onCancel();
      }
      return loop.onFailure(e);
    }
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
