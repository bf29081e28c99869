package dev.assay.internal.engine.run;

import dev.assay.internal.engine.Budget;
import dev.assay.internal.support.Watch;

/** Interrupts the current thread at a deadline, and takes that interrupt back when it is closed. */
final class Alarm implements AutoCloseable {
  private final Watch watch;

  @SuppressWarnings(
      "Interruption") // The thread is inside a call that it asked to have interrupted.
  Alarm(Budget budget) {
    this.watch = Watch.when(budget::isOutOfTime, Thread.currentThread()::interrupt);
  }

  @Override
  public void close() {
    watch.close();
    if (watch.acted()) {
      Thread.interrupted();
    }
  }
}
