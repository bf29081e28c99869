package dev.assay;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Interrupts the current thread at a deadline, and takes that interrupt back when it is closed. */
final class Alarm implements AutoCloseable {
  private static final ScheduledThreadPoolExecutor CLOCK =
      new ScheduledThreadPoolExecutor(1, Alarm::daemon);

  static {
    CLOCK.setRemoveOnCancelPolicy(true);
    CLOCK.setKeepAliveTime(5, TimeUnit.SECONDS);
    CLOCK.allowCoreThreadTimeOut(true);
  }

  private final Thread thread = Thread.currentThread();
  private @Nullable Future<?> ringing;
  private boolean closed;
  private boolean rang;

  private Alarm() {}

  static Alarm interruptAfter(Duration time) {
    Alarm alarm = new Alarm();
    alarm.ringing = CLOCK.schedule(alarm::ring, time.toNanos(), TimeUnit.NANOSECONDS);
    return alarm;
  }

  /**
   * The thread outlives its first caller, so it inherits neither that one's locals nor its loader.
   */
  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(null, work, "assay-deadline", 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    return thread;
  }

  @SuppressWarnings(
      "Interruption") // The thread is inside a call that it asked to have interrupted.
  private synchronized void ring() {
    if (!closed) {
      rang = true;
      thread.interrupt();
    }
  }

  synchronized boolean rang() {
    return rang;
  }

  @Override
  public synchronized void close() {
    closed = true;
    requireNonNull(ringing).cancel(false);
    if (rang) {
      Thread.interrupted();
    }
  }
}
