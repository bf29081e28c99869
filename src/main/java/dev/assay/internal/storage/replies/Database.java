package dev.assay.internal.storage.replies;

import java.io.Closeable;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;

/** Where a store's tables are. Any number of threads may use it. */
public abstract class Database implements Closeable {
  /** For work that no extraction waits for. */
  private static final Duration LONG_WAIT = Duration.ofMinutes(2);

  /** It may be run on another thread, and more than once. It must not start other work. */
  public interface Work<V> {
    V on(Sql sql) throws SQLException, IOException;
  }

  /** Each statement is durable when it returns. */
  public <V> V run(Work<V> work) throws IOException {
    return run(LONG_WAIT, work);
  }

  public <V> V transaction(Work<V> work) throws IOException {
    return run(sql -> sql.inTransaction(work));
  }

  /** An interrupt does not end the wait, and stays set: a reply that was paid for is kept. */
  abstract <V> V run(Duration patience, Work<V> work) throws IOException;

  /** Runs an {@code INSERT … SELECT} whose row may be lost in a crash, and so need not wait. */
  abstract boolean insertUnflushed(Sql sql, String statement, Object... arguments)
      throws SQLException;

  /** Leaves no copy of deleted rows behind, where that is Assay's to do. */
  void wipeDeleted() throws IOException {}

  IOException failure(Throwable cause) {
    return new IOException("The reply store in " + this + " failed: " + cause.getMessage(), cause);
  }

  IOException failure(String state) {
    return new IOException("The reply store in " + this + " " + state);
  }
}
