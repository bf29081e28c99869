package dev.assay.internal.support;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * Acts once on behalf of a thread that is blocked, when a condition has come true. One thread looks
 * at all open watches in rounds: a timer for each call would wake it for each, and could not see an
 * interrupt.
 */
public final class Watch implements AutoCloseable {
  private static final int ROUND_MILLIS = 10;
  private static final Set<Watch> OPEN = ConcurrentHashMap.newKeySet();
  private static final AtomicBoolean ROUND_DUE = new AtomicBoolean();
  private static final ScheduledThreadPoolExecutor CLOCK =
      new ScheduledThreadPoolExecutor(1, Workers.daemons("assay-watch"));

  static {
    CLOCK.setKeepAliveTime(5, TimeUnit.SECONDS);
    CLOCK.allowCoreThreadTimeOut(true);
  }

  private final BooleanSupplier condition;
  private final Runnable action;
  private boolean closed;
  private boolean acted;

  private Watch(BooleanSupplier condition, Runnable action) {
    this.condition = condition;
    this.action = action;
  }

  /** Opens a watch. Neither the condition nor the action may block. */
  public static Watch when(BooleanSupplier condition, Runnable action) {
    Watch watch = new Watch(condition, action);
    OPEN.add(watch);
    planRound();
    return watch;
  }

  private static void planRound() {
    if (ROUND_DUE.compareAndSet(false, true)) {
      var unused = CLOCK.schedule(Watch::round, ROUND_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  private static void round() {
    try {
      OPEN.forEach(Watch::look);
    } finally {
      ROUND_DUE.set(false);
      if (!OPEN.isEmpty()) {
        planRound();
      }
    }
  }

  private synchronized void look() {
    if (!closed && !acted && condition.getAsBoolean()) {
      acted = true;
      action.run();
    }
  }

  public synchronized boolean acted() {
    return acted;
  }

  /** Once this returns, the action has either run to its end or will never run. */
  @Override
  public synchronized void close() {
    closed = true;
    OPEN.remove(this);
  }
}
