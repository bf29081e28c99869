package dev.assay.internal.engine.run;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Input;
import dev.assay.internal.engine.Ending;
import dev.assay.internal.engine.Environment;
import dev.assay.internal.engine.SpendingLimit;
import dev.assay.internal.engine.settings.Settings;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts a run's extractions as there is room, and lines up their results. It has no thread of its
 * own: the reader does this work while it waits.
 */
public final class Scheduler<T> {
  /** Room to work on while an earlier input is retried, or while the reader is busy. */
  private static final int HELD_PER_WORKER = 8;

  /** How soon the reader sees that a pause has ended or that the run was closed. */
  private static final int LOOK_MILLIS = 20;

  private static final Ending INTERRUPTED =
      new Ending(
          ExtractionError.Kind.CANCELLED, "The thread that reads the results was interrupted");

  /** See {@code RunOptions}. */
  public record Options(
      int concurrency, boolean inInputOrder, long tokenBudget, @Nullable BigDecimal costBudget) {}

  private final Settings<T> settings;
  private final Environment environment;
  private final Options options;
  private final SpendingLimit budget;
  private final Throttles throttles;

  private final Set<BackgroundExtraction<T>> running = ConcurrentHashMap.newKeySet();
  private final BlockingQueue<BackgroundExtraction<T>> done = new LinkedBlockingQueue<>();
  private final AtomicReference<@Nullable Ending> stop = new AtomicReference<>();
  private volatile boolean closed;

  // The reader's thread alone touches these.
  private final Deque<BackgroundExtraction<T>> line = new ArrayDeque<>();
  private final Intake intake;
  private final BiConsumer<Extraction<T>, Duration> finished;
  private final RejectionStreak rejections = new RejectionStreak();

  /** The first extraction that threw, such as an {@code OutOfMemoryError}, and so has no result. */
  private @Nullable BackgroundExtraction<T> escaped;

  /** Tells {@code finished} of each result and the time so far, on the reader's thread. */
  public Scheduler(
      Settings<T> settings,
      Environment environment,
      Iterable<Input> source,
      Options options,
      BiConsumer<Extraction<T>, Duration> finished) {
    this.settings = settings;
    this.environment = environment;
    this.intake = new Intake(source);
    this.options = options;
    this.finished = finished;
    this.budget = new SpendingLimit("The run's budget", options.tokenBudget, options.costBudget);
    this.throttles = new Throttles(options.concurrency);
  }

  /** Waits for the next result. After the last it gives null, or throws what ended the run. */
  public @Nullable Extraction<T> next() {
    while (true) {
      if (Thread.currentThread().isInterrupted() && (takesInputs() || !running.isEmpty())) {
        halt(INTERRUPTED);
        awaitRunning();
      }
      for (BackgroundExtraction<T> extraction = done.poll();
          extraction != null;
          extraction = done.poll()) {
        collect(extraction);
      }
      takeInputs();
      if (!line.isEmpty() && !running.contains(line.element())) {
        return line.remove().join();
      }
      if (running.isEmpty() && !takesInputs()) {
        if (escaped != null) {
          escaped.join(); // throws it, now that the other results have been given
        }
        if (!closed && stop.get() == null) {
          intake.rethrow();
        }
        return null;
      }
      awaitNews();
    }
  }

  private boolean takesInputs() {
    return !intake.hasEnded() && !closed && stop.get() == null && escaped == null;
  }

  private boolean hasRoom() {
    int underWay = running.size();
    long held = options.inInputOrder ? line.size() : line.size() + underWay;
    return underWay < throttles.room()
        && held < (long) HELD_PER_WORKER * options.concurrency
        && budget.outlasts(underWay)
        && rejections.ifTelling().isEmpty();
  }

  private void takeInputs() {
    while (takesInputs() && hasRoom() && intake.hasNext()) {
      intake.next().ifPresent(this::start);
    }
    // With nothing under way, ask even without room: there may be no input to wait for.
    if (running.isEmpty() && takesInputs() && intake.hasNext()) {
      budget.ifSpent().or(rejections::ifTelling).ifPresent(this::halt);
    }
  }

  /** It runs before it is listed, so {@link #close} must not come between the two. */
  private synchronized void start(Input input) {
    BackgroundExtraction<T> extraction =
        new BackgroundExtraction<>(
            new BlockingExtraction<>(
                settings,
                input,
                environment,
                null,
                new BlockingExtraction.RunState(budget, throttles)));
    running.add(extraction);
    if (options.inInputOrder) {
      line.add(extraction);
    }
    extraction.whenDone(
        result -> {
          Optional.ofNullable(endingOf(result)).filter(Ending::dooms).ifPresent(this::halt);
          done.add(extraction);
        });
    if (closed || stop.get() != null) {
      extraction.cancel(); // it was not yet among those that another thread cancelled
    }
  }

  private @Nullable Ending endingOf(@Nullable Extraction<T> result) {
    return result instanceof Extraction.Failure<T> failure
        ? environment.constructors().endingOf(failure.error())
        : null;
  }

  private void awaitNews() {
    try {
      BackgroundExtraction<T> extraction = done.poll(LOOK_MILLIS, MILLISECONDS);
      if (extraction != null) {
        collect(extraction);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void collect(BackgroundExtraction<T> extraction) {
    running.remove(extraction);
    if (extraction.threw()) {
      line.remove(extraction);
      escaped = requireNonNullElse(escaped, extraction);
      return;
    }
    rejections.add(endingOf(extraction.join()));
    if (!options.inInputOrder) {
      line.add(extraction);
    }
    finished.accept(extraction.join(), intake.sinceStart());
  }

  /** Why the run ended early, unless it was closed. */
  public Optional<Ending> earlyEnd() {
    return closed ? Optional.empty() : Optional.ofNullable(stop.get());
  }

  private void halt(Ending ending) {
    stop.compareAndSet(null, ending);
    running.forEach(BackgroundExtraction::cancel);
  }

  public synchronized void close() {
    closed = true;
    running.forEach(BackgroundExtraction::cancel);
  }

  public void awaitRunning() {
    allEnded().join();
  }

  /** Gives up after the limit, or on an interrupt. */
  public void awaitRunning(Duration limit) {
    try {
      allEnded().get(limit.toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException e) {
      // They are cancelled, and end as soon as their providers let them.
    }
  }

  private CompletableFuture<?> allEnded() {
    return CompletableFuture.allOf(
        running.stream().map(BackgroundExtraction::ended).toArray(CompletableFuture<?>[]::new));
  }
}
