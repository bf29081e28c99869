package dev.assay.internal.engine.parts;

import static dev.assay.ExtractionError.Kind.NOT_FOUND;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Input;
import dev.assay.internal.engine.AttemptLoop;
import dev.assay.internal.engine.Ending;
import dev.assay.internal.engine.Outcome;
import dev.assay.internal.engine.Purpose;
import dev.assay.internal.engine.Session;
import dev.assay.internal.engine.settings.Settings;
import dev.assay.internal.support.Workers;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Extracts from the parts of a text on threads of their own, none of which outlives it. */
final class PartRunner implements AutoCloseable {
  /** How many parts are still read after one has failed the whole, to show what they hold. */
  private static final int READ_AFTER_FAILURE = 10;

  private final Session<?> session;
  private final Settings<JsonNode> settings;
  private final ExecutorService threads;
  private final AtomicInteger lastWorthReading = new AtomicInteger(Integer.MAX_VALUE);
  private int submitted;

  PartRunner(Session<?> session) {
    this.session = session;
    this.settings = session.settings().forStep(session.settings().prompt().forParts());
    this.threads =
        Executors.newFixedThreadPool(settings.sizes().concurrentParts(), Workers::newThread);
  }

  /** Whether the parts that have not been tried yet would only fail in the same way. */
  static boolean halts(Ending ending) {
    return ending.retryable() || ending.dooms();
  }

  /** Starts a part in its turn. The result is empty if it is not worth a call. */
  Future<Optional<Session.Step<JsonNode>>> submit(Input part) {
    int index = submitted++;
    return threads.submit(
        () ->
            index > lastWorthReading.get() || AttemptLoop.isBlank(part)
                ? Optional.empty()
                : Optional.of(run(index, part)));
  }

  private Session.Step<JsonNode> run(int index, Input part) {
    Session.Step<JsonNode> result = session.step(Purpose.PART, settings, part);
    if (result.outcome() instanceof Outcome.Failed<JsonNode> failed
        && failed.ending().kind() != NOT_FOUND
        && !failed.ending().equals(Ending.DEFERRED)) {
      int last = halts(failed.ending()) ? -1 : index + READ_AFTER_FAILURE;
      lastWorthReading.accumulateAndGet(last, Math::min);
    }
    return result;
  }

  /**
   * Waits for a part. An interrupt cancels them all, and the thread stays interrupted; what a part
   * had done by then still comes back.
   */
  Optional<Session.Step<JsonNode>> await(Future<Optional<Session.Step<JsonNode>>> part) {
    try {
      return part.get();
    } catch (InterruptedException e) {
      close();
      Thread.currentThread().interrupt();
      return part.isDone() ? await(part) : Optional.empty();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IllegalStateException(e.getCause());
    }
  }

  /** Stops the calls in flight, and waits until they have ended. */
  @Override
  public void close() {
    threads.shutdownNow();
    boolean interrupted = false;
    while (!threads.isTerminated()) {
      try {
        threads.awaitTermination(1, TimeUnit.DAYS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
