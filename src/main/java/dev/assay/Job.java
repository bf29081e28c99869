package dev.assay;

import dev.assay.internal.support.Workers;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One extraction on a thread of its own. It has a result even if it is cancelled at once. */
final class Job<T> {
  private final Cancellation cancellation = new Cancellation();
  private final CompletableFuture<Extraction<T>> result;

  Job(Settings<T> settings, Input input, BlockingDriver.Caller caller) {
    this.result =
        CompletableFuture.supplyAsync(
            () -> BlockingDriver.run(settings, input, caller, cancellation), Workers::start);
  }

  void cancel() {
    cancellation.request();
  }

  /** Runs the action once the extraction has ended, with null if something escaped from it. */
  void whenDone(Consumer<@Nullable Extraction<T>> action) {
    var unused = result.whenComplete((value, thrown) -> action.accept(value));
  }

  /** The result for a user, who cancels the job by ending it in any way. */
  CompletableFuture<Extraction<T>> future() {
    CompletableFuture<Extraction<T>> future = result.copy();
    var unused = future.whenComplete((value, thrown) -> cancel());
    return future;
  }

  /** Waits until the extraction has ended. Only a wait that is needed can be interrupted. */
  void await() throws InterruptedException {
    try {
      result.get();
    } catch (ExecutionException e) {
      // It has ended, and join says how.
    }
  }

  void awaitUninterruptibly() {
    result.handle((value, thrown) -> true).join();
  }

  /** Waits. Whatever would escape {@code extract}, such as a fake's assertion, escapes here. */
  Extraction<T> join() {
    try {
      return result.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException unchecked ? unchecked : e;
    }
  }
}
