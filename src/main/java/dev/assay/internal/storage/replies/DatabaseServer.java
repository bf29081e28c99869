package dev.assay.internal.storage.replies;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.assay.internal.support.Workers;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import javax.sql.DataSource;

/**
 * The user's data source. Work runs on a thread of its own, since JDBC has no sure way to bound a
 * wait, and so that neither the caller's interrupt nor its transaction can undo a write.
 */
public final class DatabaseServer extends Database {
  private final DataSource source;
  private volatile boolean closed;

  public DatabaseServer(DataSource source) {
    this.source = source;
  }

  @Override
  <V> V run(Duration patience, Work<V> work) throws IOException {
    if (closed) {
      throw failure("is closed");
    }
    long end = System.nanoTime() + patience.toNanos();
    FutureTask<V> task = new FutureTask<>(() -> runNow(work));
    Workers.start(task);
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return task.get(end - System.nanoTime(), NANOSECONDS);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } catch (TimeoutException e) {
      throw failure("did not answer within " + patience);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException own
          ? own
          : failure(requireNonNullElse(e.getCause(), e));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private <V> V runNow(Work<V> work) throws SQLException, IOException {
    Connection connection = source.getConnection();
    try (Sql sql = new Sql(connection)) {
      connection.setAutoCommit(true);
      return work.on(sql);
    }
  }

  @Override
  boolean insertUnflushed(Sql sql, String statement, Object... arguments) throws SQLException {
    return sql.insert(
        sql.product().equals("PostgreSQL")
            ? statement + " FROM set_config('synchronous_commit', 'off', true)"
            : statement,
        arguments);
  }

  @Override
  public void close() {
    closed = true;
  }

  /** A data source's own description may hold a password. */
  @Override
  public String toString() {
    return source.getClass().getName();
  }
}
