package dev.assay.internal.engine.run;

import dev.assay.internal.engine.Budget;
import dev.assay.internal.support.Watch;

/** Interrupts the current thread at a deadline, and takes that interrupt back when it is closed. */
final class Alarm implements AutoCloseable {
  private final Thread thread = Thread.currentThread();
  private final Watch watch;
  private volatile boolean interrupted;

  Alarm(Budget budget) {
    this.watch = Watch.when(budget::isOutOfTime, this::ring);
  }

  /** An interrupt that is already pending is somebody else's, and is not taken back. */
  @SuppressWarnings("Interruption") // The thread is inside work that it asked to have interrupted.
  private void ring() {
    interrupted = !thread.isInterrupted();
    thread.interrupt();
  }

  /** Whether the deadline, and nobody else, interrupted the thread. */
  boolean rang() {
    return interrupted;
  }

  @Override
  public void close() {
    watch.close();
    if (interrupted) {
      Thread.interrupted();
    }
  }
}
