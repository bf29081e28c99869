package dev.assay;

import dev.assay.internal.schema.types.JacksonRehearsal;
import dev.assay.internal.support.Workers;
import dev.assay.internal.wire.http.Transport;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Loads Jackson and OkHttp on another thread while the caller's starts the validator, which takes
 * about as long as both. Nothing waits for that thread, and it touches no class of the user's, so
 * an extractor in a static initializer cannot deadlock. It opens no connection.
 */
final class WarmUp {
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private WarmUp() {}

  /** Does nothing after the first time, or with a single processor. */
  static void start() {
    if (!STARTED.getAndSet(true) && Runtime.getRuntime().availableProcessors() > 1) {
      // The task keeps what it throws: the real work will meet the same fault, and report it.
      Workers.newThread(new FutureTask<>(WarmUp::rehearse, true)).start();
    }
  }

  private static void rehearse() {
    JacksonRehearsal.run();
    Transport.warmUp();
  }
}
