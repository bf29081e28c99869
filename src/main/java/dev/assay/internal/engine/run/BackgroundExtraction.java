package dev.assay.internal.engine.run;

import dev.assay.Extraction;
import dev.assay.internal.support.Workers;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One extraction on a thread of its own. It has a result even if it is cancelled at once. */
public final class BackgroundExtraction<T> {
  private final BlockingExtraction<T> work;
  private final CompletableFuture<Extraction<T>> result;

  public BackgroundExtraction(BlockingExtraction<T> work) {
    this.work = work;
    this.result = CompletableFuture.supplyAsync(work::run, Workers::start);
  }

  public void cancel() {
    work.cancel();
  }

  /** Runs the action once the extraction has ended, with null if something escaped from it. */
  public void whenDone(Consumer<@Nullable Extraction<T>> action) {
    var unused = result.whenComplete((value, thrown) -> action.accept(value));
  }

  /** The result for a user, who cancels it by ending it in any way. */
  public CompletableFuture<Extraction<T>> future() {
    CompletableFuture<Extraction<T>> future = result.copy();
    var unused = future.whenComplete((value, thrown) -> cancel());
    return future;
  }

  /** Waits until the extraction has ended. Only a wait that is needed can be interrupted. */
  public void await() throws InterruptedException {
    try {
      result.get();
    } catch (ExecutionException e) {
      // It has ended, and join says how.
    }
  }

  /** Completes normally, however the extraction ends. */
  CompletableFuture<?> ended() {
    return result.handle((value, thrown) -> true);
  }

  boolean threw() {
    return result.isCompletedExceptionally();
  }

  /** Waits. Whatever would escape {@code extract}, such as a fake's assertion, escapes here. */
  public Extraction<T> join() {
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
