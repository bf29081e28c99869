package dev.assay;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Starts a run's extractions as there is room, and lines up their results. It has no thread of its
 * own: the reader does this work while it waits.
 */
final class Scheduler<T> {
  /** Room to work on while an earlier input is retried, or while the reader is busy. */
  private static final int HELD_PER_WORKER = 8;

  /** How soon the reader sees that a pause has ended or that the run was closed. */
  private static final int LOOK_MILLIS = 20;

  private static final Ending INTERRUPTED =
      new Ending(
          ExtractionError.Kind.CANCELLED, "The thread that reads the results was interrupted");

  private final Settings<T> settings;
  private final RunOptions options;
  private final TokenBudget budget;
  private final Throttles throttles;

  private final Set<Job<T>> running = ConcurrentHashMap.newKeySet();
  private final BlockingQueue<Job<T>> done = new LinkedBlockingQueue<>();
  private final AtomicReference<@Nullable Ending> stop = new AtomicReference<>();
  private volatile boolean closed;

  // The reader's thread alone touches these.
  private final Deque<Job<T>> line = new ArrayDeque<>();
  private final Intake intake;
  private RunProgress progress = RunProgress.NONE;

  Scheduler(Settings<T> extractor, Iterable<Input> source, RunOptions options) {
    this.intake = new Intake(source);
    this.options = options;
    this.budget = new TokenBudget("The run's budget", options.tokenBudget);
    this.throttles = new Throttles(options.concurrency);
    this.settings = extractor.copy();
    settings.runBudget = budget;
    settings.throttles = throttles;
  }

  /** Waits for the next result. After the last it gives null, or throws why the run ended early. */
  @Nullable Extraction<T> next() {
    while (true) {
      if (Thread.currentThread().isInterrupted() && (takesInputs() || !running.isEmpty())) {
        halt(INTERRUPTED);
        awaitJobs();
      }
      for (Job<T> job = done.poll(); job != null; job = done.poll()) {
        collect(job);
      }
      takeInputs();
      if (!line.isEmpty() && !running.contains(line.element())) {
        return line.remove().join();
      }
      if (running.isEmpty() && !takesInputs()) {
        if (!closed) {
          reportEarlyEnd();
        }
        return null;
      }
      awaitNews();
    }
  }

  private boolean takesInputs() {
    return !intake.hasEnded() && !closed && stop.get() == null;
  }

  private boolean hasRoom() {
    int underWay = running.size();
    long held = options.inInputOrder ? line.size() : line.size() + underWay;
    return underWay < throttles.room()
        && held < (long) HELD_PER_WORKER * options.concurrency
        && budget.outlasts(underWay);
  }

  private void takeInputs() {
    while (takesInputs() && hasRoom() && intake.hasNext()) {
      intake.next().ifPresent(this::start);
    }
    // With nothing under way, ask even without room: there may be no input to wait for.
    if (running.isEmpty() && takesInputs() && intake.hasNext()) {
      budget.ifSpent().ifPresent(this::halt);
    }
  }

  private void start(Input input) {
    Job<T> job = new Job<>(settings, input, BlockingDriver.WHOLE_REPLY);
    running.add(job);
    if (options.inInputOrder) {
      line.add(job);
    }
    job.whenDone(
        result -> {
          if (result instanceof Extraction.Failure<T> failure && failure.error().dooms()) {
            halt(failure.error().ending());
          }
          done.add(job);
        });
    if (closed || stop.get() != null) {
      job.cancel(); // it was not yet among those that another thread cancelled
    }
  }

  private void awaitNews() {
    try {
      Job<T> job = done.poll(LOOK_MILLIS, MILLISECONDS);
      if (job != null) {
        collect(job);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void collect(Job<T> job) {
    running.remove(job);
    if (!options.inInputOrder) {
      line.add(job);
    }
    progress = progress.plus(job.join(), intake.sinceStart());
    try {
      options.progress.accept(progress);
    } catch (Exception e) {
      ExtractionLog.listenerThrew(options.progress, e);
    }
  }

  private void reportEarlyEnd() {
    Ending ending = stop.get();
    if (ending != null) {
      throw new RunStoppedException(ending, progress.finished());
    }
    intake.rethrow();
  }

  private void halt(Ending ending) {
    stop.compareAndSet(null, ending);
    running.forEach(Job::cancel);
  }

  void close() {
    closed = true;
    running.forEach(Job::cancel);
  }

  void awaitJobs() {
    running.forEach(Job::awaitUninterruptibly);
  }
}
