package dev.assay.internal.support;

import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;

/** Gives each task a thread at once, on which it may block for as long as it likes. */
public final class Workers {
  /**
   * Java 21 has virtual threads, but until 24 one that waits on a monitor holds on to its carrier,
   * and OkHttp waits on one for every HTTP/2 response: 256 calls would stall the whole JVM's.
   */
  private static final int FIRST_WITH_USABLE_VIRTUAL_THREADS = 24;

  private static final String NAME = "assay-worker";

  private static final boolean VIRTUAL =
      Runtime.version().feature() >= FIRST_WITH_USABLE_VIRTUAL_THREADS;

  private static final ThreadFactory THREADS = VIRTUAL ? virtual() : daemons(NAME);

  private static final Executor EXECUTOR =
      VIRTUAL ? task -> THREADS.newThread(task).start() : Executors.newCachedThreadPool(THREADS);

  private Workers() {}

  /** Whether the current thread is one of these. */
  public static boolean isCurrent() {
    return Thread.currentThread().getName().equals(NAME);
  }

  /** Starts the task, with this thread's context class loader and none of its locals. */
  public static void start(Runnable task) {
    EXECUTOR.execute(withCallersLoader(task));
  }

  /** A thread of the same kind, for a pool of the caller's own. */
  public static Thread newThread(Runnable work) {
    return THREADS.newThread(withCallersLoader(work));
  }

  private static Runnable withCallersLoader(Runnable task) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    return () -> {
      Thread.currentThread().setContextClassLoader(loader);
      try {
        task.run();
      } finally {
        Thread.currentThread().setContextClassLoader(null);
      }
    };
  }

  /** Such a thread outlives its first caller, so it takes neither its locals nor its loader. */
  static ThreadFactory daemons(String name) {
    return work -> {
      Thread thread = new Thread(null, work, name, 0, /* inheritThreadLocals= */ false);
      thread.setDaemon(true);
      thread.setContextClassLoader(null);
      return thread;
    };
  }

  /** By reflection, since this is compiled for Java 17. */
  private static ThreadFactory virtual() {
    try {
      Class<?> type = Class.forName("java.lang.Thread$Builder");
      Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
      type.getMethod("name", String.class).invoke(builder, NAME);
      type.getMethod("inheritInheritableThreadLocals", boolean.class).invoke(builder, false);
      return (ThreadFactory) type.getMethod("factory").invoke(builder);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JVM lacks the virtual threads of its version", e);
    }
  }
}
