package dev.assay;

import dev.assay.internal.support.Watch;

/** Interrupts the current thread at a deadline, and takes that interrupt back when it is closed. */
final class Alarm implements AutoCloseable {
  private final Watch watch;

  @SuppressWarnings(
      "Interruption") // The thread is inside a call that it asked to have interrupted.
  Alarm(Allowance allowance) {
    this.watch = Watch.when(allowance::isOutOfTime, Thread.currentThread()::interrupt);
  }

  @Override
  public void close() {
    watch.close();
    if (watch.acted()) {
      Thread.interrupted();
    }
  }
}
