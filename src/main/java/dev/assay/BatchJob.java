package dev.assay;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.assay.internal.engine.Ending;
import dev.assay.internal.engine.batch.JobRunner;
import dev.assay.internal.engine.batch.JobStopped;
import dev.assay.internal.engine.settings.Settings;
import java.time.Duration;
import org.slf4j.LoggerFactory;

/**
 * Many inputs, extracted through the batches that OpenAI and Anthropic sell at half the price.
 *
 * <pre>{@code
 * BatchJob<Invoice> job = invoices.withReplyStore(store).batch("backfill", inputs);
 * if (job.advance().isDone()) {
 *   try (ExtractionRun<Invoice> results = job.results()) {
 *     results.forEach(result -> save(result));
 *   }
 * }
 * }</pre>
 *
 * <p>All its state is in the reply store. So a process may exit or be killed at any time, and
 * another goes on with the same name, extractor and inputs. Any thread may use it.
 *
 * <p>Each round goes through the inputs, and submits the requests that the store lacks: first
 * questions, then repairs. Checks run in every round; listeners and the dead-letter sink hear only
 * of {@link #results()}.
 *
 * @param <T> the type of the values
 */
public final class BatchJob<T> {
  private static final int LONGEST_NAME = 64;

  private final String name;
  private final Settings<T> settings;
  private final Iterable<Input> inputs;
  private final BatchOptions options;
  private final JobRunner<T> runner;

  BatchJob(String name, Settings<T> settings, Iterable<Input> inputs, BatchOptions options) {
    if (Arguments.label(name, "name").length() > LONGEST_NAME) {
      throw new IllegalArgumentException(
          "A batch job's name may have " + LONGEST_NAME + " characters, got " + name.length());
    }
    this.name = name;
    this.settings = settings;
    this.inputs = requireNonNull(inputs, "inputs");
    this.options = requireNonNull(options, "options");
    this.runner =
        new JobRunner<>(name, settings, SystemEnvironment.INSTANCE, inputs, options.settings());
  }

  /**
   * Collects the batches that have ended and, once all have, submits the next round. The first call
   * submits the first. It does not wait for the vendor, and may be called as often as you like.
   *
   * @throws BatchException if it gets no further; whatever the inputs throw comes as it is
   */
  public BatchProgress advance() {
    try {
      return tell(runner.advance());
    } catch (JobStopped e) {
      throw new BatchException(name, e.ending());
    }
  }

  /**
   * Advances until the job is done. An outage is logged, and the wait goes on. A round takes the
   * vendor up to 24 hours.
   *
   * @param timeout after which no further step is begun
   * @throws BatchException as {@code TIMEOUT} or after an interrupt, which leave the batches
   *     running; or if it gets no further
   */
  public BatchProgress await(Duration timeout) {
    long start = System.nanoTime();
    long patience = NANOSECONDS.convert(timeout);
    while (true) {
      String state;
      try {
        BatchProgress progress = tell(runner.advance());
        if (progress.isDone()) {
          return progress;
        }
        state = progress.toString();
      } catch (JobStopped e) {
        if (!e.isOutage()) {
          throw new BatchException(name, e.ending());
        }
        state = e.ending().summary();
        LoggerFactory.getLogger(BatchJob.class)
            .warn("Batch job {} will try again: {}", name, state);
      }
      long left = patience - (System.nanoTime() - start);
      if (left <= 0) {
        String summary = "It was not done within " + timeout + " (" + state + ")";
        throw new BatchException(name, new Ending(ExtractionError.Kind.TIMEOUT, summary));
      }
      pause(Math.min(left, NANOSECONDS.convert(options.pollInterval())));
    }
  }

  private void pause(long nanos) {
    try {
      NANOSECONDS.sleep(nanos);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new BatchException(
          name, new Ending(ExtractionError.Kind.CANCELLED, "The wait was interrupted"));
    }
  }

  /**
   * Asks the vendor to stop the job's batches, and submits no more. That takes some minutes, so
   * advance or wait until it is done. The results then hold what was finished, and the other inputs
   * are {@code CANCELLED}. To take those up again, use another name.
   *
   * @throws BatchException if the vendor could not be told; the next advance tries again
   */
  public BatchProgress cancel() {
    try {
      return tell(runner.cancel());
    } catch (JobStopped e) {
      throw new BatchException(name, e.ending());
    }
  }

  /** Like {@link #results(RunOptions)}, in the inputs' order. */
  public ExtractionRun<T> results() {
    return results(RunOptions.defaults());
  }

  /**
   * One result for each input, as {@link Extractor#extractAll(Iterable, RunOptions)} gives them.
   * The few requests that were left are made now. Each reply shows its tokens and its cost on the
   * first result that uses it, and is a hit from then on. Close the run.
   *
   * @throws IllegalStateException if the job is not done; it is advanced first, unless this object
   *     has seen it done
   */
  public ExtractionRun<T> results(RunOptions run) {
    BatchProgress progress = runner.isDone() ? null : advance();
    if (progress != null && !progress.isDone()) {
      throw new IllegalStateException(
          "The batch job "
              + name
              + " is not done ("
              + progress
              + "); advance it later, or await it");
    }
    try {
      return new ExtractionRun<>(settings, runner.forResults(), inputs, run, () -> {});
    } catch (JobStopped e) {
      throw new BatchException(name, e.ending());
    }
  }

  private BatchProgress tell(JobRunner.JobState state) {
    BatchProgress progress = new BatchProgress(state);
    try {
      options.progress().accept(progress);
    } catch (Exception e) {
      ExtractionLog.listenerThrew(options.progress(), e);
    }
    return progress;
  }

  /** The job's name. */
  @Override
  public String toString() {
    return "BatchJob[" + name + "]";
  }
}
