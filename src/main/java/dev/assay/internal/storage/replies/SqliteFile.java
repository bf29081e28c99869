package dev.assay.internal.storage.replies;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.assay.internal.storage.OwnerOnly;
import dev.assay.internal.support.OptionalLibrary;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A SQLite file that only its owner can read. Threads take turns on one connection. */
public final class SqliteFile extends Database {
  private static final OptionalLibrary DRIVER =
      new OptionalLibrary("org.xerial:sqlite-jdbc", "requires org.xerial.sqlitejdbc;");

  private static final List<String> PRAGMAS =
      List.of(
          "busy_timeout = 100",
          "journal_mode = WAL",
          "synchronous = FULL",
          "fullfsync = ON",
          "secure_delete = ON");

  private static final int BUSY = 5;

  private final Path file;
  private final Lock turn = new ReentrantLock();
  private @Nullable Sql connected;
  private boolean closed;

  private SqliteFile(Path file) {
    this.file = file;
  }

  public static Database open(Path path) throws IOException {
    DRIVER.require("org.sqlite.JDBC", "A reply store in a file needs");
    Path file = path.toAbsolutePath();
    if (Files.isDirectory(file)) {
      throw new IOException(file + " is a folder; name a file for the reply store");
    }
    Path folder = file.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    try {
      Files.createFile(file, OwnerOnly.atCreation(file));
    } catch (FileAlreadyExistsException e) {
      // It is not opened here, since closing it would drop the locks that SQLite holds on it.
    }
    OwnerOnly.restrict(file); // SQLite gives its log the same mode
    return new SqliteFile(file);
  }

  @Override
  <V> V run(Duration patience, Work<V> work) throws IOException {
    long end = System.nanoTime() + patience.toNanos();
    boolean interrupted = false;
    try {
      do {
        try {
          if (turn.tryLock(end - System.nanoTime(), NANOSECONDS)) {
            return runAndUnlock(work);
          }
        } catch (InterruptedException e) {
          interrupted = true;
        } catch (SQLException e) {
          if (e.getErrorCode() != BUSY) {
            throw failure(e);
          }
        }
      } while (System.nanoTime() - end < 0);
      throw failure("stayed locked for " + patience);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private <V> V runAndUnlock(Work<V> work) throws SQLException, IOException {
    try {
      return work.on(connect());
    } catch (SQLException e) {
      disconnect(); // the driver spoils a statement that fails, and may leave a transaction open
      throw e;
    } finally {
      turn.unlock();
    }
  }

  private Sql connect() throws SQLException, IOException {
    if (closed) {
      throw failure("is closed");
    }
    if (connected == null) {
      Properties options = new Properties();
      options.put("jdbc.get_generated_keys", "false");
      // A file that has been deleted is not made anew, as that one would be open to others.
      connected =
          new Sql(DriverManager.getConnection("jdbc:sqlite:" + file.toUri() + "?mode=rw", options));
      for (String pragma : PRAGMAS) {
        connected.execute("PRAGMA " + pragma);
      }
    }
    return connected;
  }

  private void disconnect() throws SQLException {
    Sql last = connected;
    connected = null;
    if (last != null) {
      last.close();
    }
  }

  @Override
  boolean insertUnflushed(Sql sql, String statement, Object... arguments) throws SQLException {
    sql.execute("PRAGMA synchronous = NORMAL");
    boolean inserted = sql.insert(statement, arguments); // a failure ends the connection
    sql.execute("PRAGMA synchronous = FULL");
    return inserted;
  }

  @Override
  void wipeDeleted() throws IOException {
    run(sql -> sql.query("PRAGMA wal_checkpoint(TRUNCATE)", row -> true));
  }

  @Override
  public void close() throws IOException {
    turn.lock();
    try {
      closed = true;
      disconnect();
    } catch (SQLException e) {
      throw failure(e);
    } finally {
      turn.unlock();
    }
  }

  @Override
  public String toString() {
    return file.toString();
  }
}
