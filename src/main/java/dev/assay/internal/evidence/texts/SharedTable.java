package dev.assay.internal.evidence.texts;

import dev.assay.internal.support.Workers;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A table of locale data that is built once, when a text first needs it. Another thread builds it,
 * so that a reader whose time is up can leave, and the next one finds the work done.
 */
public final class SharedTable<T> {
  private final Supplier<T> builder;
  private volatile @Nullable CompletableFuture<T> table;

  public SharedTable(Supplier<T> builder) {
    this.builder = builder;
  }

  /** The table, for the reader of this text. */
  public T get(Letters text) {
    CompletableFuture<T> known = table;
    CompletableFuture<T> future = known != null ? known : start();
    if (!future.isDone() && text.isInterruptible()) {
      try {
        return future.get();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        text.stopIfInterrupted();
      } catch (ExecutionException e) {
        // Thrown below.
      }
    }
    if (future.isCompletedExceptionally()) {
      // The cause may pass, as a lack of memory does.
      table = null;
    }
    return future.join();
  }

  private synchronized CompletableFuture<T> start() {
    CompletableFuture<T> future = table;
    if (future == null) {
      future = CompletableFuture.supplyAsync(builder, Workers::start);
      table = future;
    }
    return future;
  }
}
