package dev.assay.internal.startup;

import dev.assay.internal.http.Transport;
import dev.assay.internal.threads.Workers;
import dev.assay.internal.types.JacksonRehearsal;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Loads Jackson and OkHttp on other threads while the caller's starts the validator; each takes
 * some tenths of a second. Nothing waits for these threads, and they touch no class of the user's,
 * so an extractor in a static initializer cannot deadlock. They open no connection.
 */
public final class WarmUp {
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private WarmUp() {}

  /** Does nothing after the first time, or with a single processor. */
  public static void start() {
    if (!STARTED.getAndSet(true) && Runtime.getRuntime().availableProcessors() > 1) {
      inBackground(JacksonRehearsal::run);
      inBackground(Transport::warmUp);
    }
  }

  private static void inBackground(Runnable rehearsal) {
    // The task keeps what it throws: the real work will meet the same fault, and report it.
    Workers.start(new FutureTask<>(rehearsal, true));
  }
}
