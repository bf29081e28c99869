package dev.assay.internal.startup;

import dev.assay.internal.http.Transport;
import dev.assay.internal.threads.Workers;
import dev.assay.internal.types.JacksonRehearsal;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Loads Jackson and OkHttp on another thread while the caller's starts the validator, which takes
 * about as long as both. Nothing waits for that thread, and it touches no class of the user's, so
 * an extractor in a static initializer cannot deadlock. It opens no connection.
 */
public final class WarmUp {
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private WarmUp() {}

  /** Does nothing after the first time, or with a single processor. */
  public static void start() {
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
