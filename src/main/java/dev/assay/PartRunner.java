package dev.assay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.Workers;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Extracts from the parts of a text on threads of their own, none of which outlives it. */
final class PartRunner implements AutoCloseable {
  private final Settings<JsonNode> settings;
  private final Allowance allowance;
  private final ExecutorService threads;
  private volatile boolean halted;

  PartRunner(Settings<?> whole, Allowance allowance) {
    this.settings = whole.forTask(whole.task.forParts());
    this.allowance = allowance;
    this.threads = Executors.newFixedThreadPool(whole.concurrentParts, Workers::newThread);
  }

  /** Whether the parts that have not been tried yet would only fail in the same way. */
  static boolean halts(ExtractionError error) {
    return error.retryable() || error.dooms();
  }

  /** Starts a part in its turn. The result is empty if it is not worth a call. */
  Future<Optional<Extraction<JsonNode>>> submit(Input part) {
    return threads.submit(
        () -> halted || part.isEmpty() ? Optional.empty() : Optional.of(run(part)));
  }

  private Extraction<JsonNode> run(Input part) {
    Extraction<JsonNode> result = BlockingDriver.runUnreported(settings, part, allowance);
    if (result instanceof Extraction.Failure<JsonNode> failure && halts(failure.error())) {
      halted = true;
    }
    return result;
  }

  /**
   * Waits for a part. An interrupt cancels them all, and the thread stays interrupted; what a part
   * had done by then still comes back.
   */
  Optional<Extraction<JsonNode>> await(Future<Optional<Extraction<JsonNode>>> part) {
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
