package dev.assay;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.engine.Ending;
import dev.assay.internal.engine.Environment;
import dev.assay.internal.engine.run.Scheduler;
import dev.assay.internal.engine.settings.Settings;
import dev.assay.internal.support.Workers;
import java.time.Duration;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The results for many inputs, exactly one for each input that is taken.
 *
 * <pre>{@code
 * try (ExtractionRun<Invoice> run = invoices.extractAll(inputs)) {
 *   for (Extraction<Invoice> result : run) {
 *     store(result.trace().input().id(), result);
 *   }
 * }
 * }</pre>
 *
 * <p>Inputs are taken as there is room for them, by the thread that iterates, so a database cursor
 * will do and a slow reader slows the run. Providers, checks, listeners and the dead-letter sink
 * run on other threads, as for {@link Extractor#extractAsync(Input)}. A rate limit slows all of the
 * run's calls to that provider.
 *
 * <p>An input that fails is a {@link Extraction.Failure} like any other. A run that cannot go on
 * first gives the results of all the inputs that it took, and then throws: a {@link
 * RunStoppedException}, whatever the source of the inputs threw, or an {@link Error} that escaped
 * from one input, which then has no result.
 *
 * @param <T> the type of the values
 */
public final class ExtractionRun<T> implements Iterable<Extraction<T>>, AutoCloseable {
  /** Bounded, since such a thread may hold what an extraction is waiting for. */
  private static final Duration WAIT_OF_OTHER_THREADS = Duration.ofSeconds(10);

  private final Scheduler<T> scheduler;
  private final Runnable closeSource;
  private final AtomicReference<@Nullable Thread> reader = new AtomicReference<>();
  private final Consumer<? super RunProgress> listener;
  private RunProgress progress = RunProgress.NONE;

  ExtractionRun(
      Settings<T> settings,
      Environment environment,
      Iterable<Input> inputs,
      RunOptions options,
      Runnable closeSource) {
    this.listener = requireNonNull(options, "options").progress;
    this.scheduler =
        new Scheduler<>(
            settings,
            environment,
            inputs,
            new Scheduler.Options(
                options.concurrency, options.inInputOrder, options.tokenBudget, options.costBudget),
            this::count);
    this.closeSource = closeSource;
  }

  private void count(Extraction<T> result, Duration elapsed) {
    progress = progress.plus(result, elapsed);
    try {
      listener.accept(progress);
    } catch (Exception e) {
      ExtractionLog.listenerThrew(listener, e);
    }
  }

  /**
   * The results, for which {@code hasNext} waits. Nothing is started before its first call. An
   * interrupt stops the run, and the thread stays interrupted.
   *
   * @throws IllegalStateException on a second call, since results are not kept
   */
  @Override
  public Iterator<Extraction<T>> iterator() {
    if (!reader.compareAndSet(null, Thread.currentThread())) {
      throw new IllegalStateException("A run's results can be read only once");
    }
    return new Iterator<>() {
      private @Nullable Extraction<T> next;

      @Override
      public boolean hasNext() {
        if (next == null) {
          reader.set(Thread.currentThread());
          next = scheduler.next();
        }
        Optional<Ending> early = next == null ? scheduler.earlyEnd() : Optional.empty();
        if (early.isPresent()) {
          throw new RunStoppedException(early.get(), progress.finished());
        }
        return next != null;
      }

      @Override
      public Extraction<T> next() {
        if (!hasNext()) {
          throw new NoSuchElementException("The run has ended");
        }
        Extraction<T> result = requireNonNull(next);
        next = null;
        return result;
      }
    };
  }

  /**
   * Takes no more inputs, and cancels those under way, which end as {@code CANCELLED} and go to the
   * dead-letter sink. The thread that iterates waits for that. Any other, such as a shutdown hook,
   * waits up to ten seconds; a provider, check, listener or sink does not wait. The iterator still
   * gives the results that are left, and then ends quietly; a value that is never read from it is
   * lost, and gets no dead letter.
   */
  @Override
  public void close() {
    scheduler.close();
    if (Thread.currentThread().equals(reader.get())) {
      scheduler.awaitRunning();
    } else if (!Workers.isCurrent()) {
      scheduler.awaitRunning(WAIT_OF_OTHER_THREADS);
    }
    closeSource.run();
  }
}
