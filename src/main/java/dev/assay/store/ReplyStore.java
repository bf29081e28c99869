package dev.assay.store;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.assay.internal.storage.replies.Database;
import dev.assay.internal.storage.replies.DatabaseServer;
import dev.assay.internal.storage.replies.ReplyTable;
import dev.assay.internal.storage.replies.SqliteFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import javax.sql.DataSource;

/**
 * Keeps each reply of a model under a hash of its request, so that no request is paid for twice. To
 * resume a run after a crash, run it again over the same store.
 *
 * <pre>{@code
 * try (ReplyStore store = ReplyStore.open(Path.of("replies.db"))) {
 *   Invoice invoice = invoices.withReplyStore(store).extract(text).orElseThrow();
 * }
 * }</pre>
 *
 * <p>Any number of extractors, threads and processes may share a store. It holds no prompt and no
 * secret, but replies quote their inputs, so it holds personal data if they do.
 */
public final class ReplyStore implements Closeable {
  static {
    ReplyTable.reachStoresBy(store -> store.replies);
  }

  private final ReplyTable replies;

  private ReplyStore(Database database) throws IOException {
    this.replies = new ReplyTable(database);
  }

  /**
   * A store in a SQLite file, for the processes of one machine. The file and its folders are
   * created if need be, and one that exists is closed to all but its owner.
   *
   * @throws IOException if it cannot be written, is no SQLite file, or is of a newer format
   * @throws IllegalStateException if {@code org.xerial:sqlite-jdbc} is missing
   */
  public static ReplyStore open(Path file) throws IOException {
    return new ReplyStore(SqliteFile.open(requireNonNull(file, "file")));
  }

  /**
   * A store in your own database, such as PostgreSQL, for workers on many machines. Its tables,
   * whose names start with {@code assay_}, are created if they are missing. Give it a pool: a
   * connection is taken for each read or write, and never held during a call to a model.
   *
   * @throws IOException if the database cannot be reached or set up, or is of a newer format
   */
  public static ReplyStore open(DataSource source) throws IOException {
    return new ReplyStore(new DatabaseServer(requireNonNull(source, "source")));
  }

  /** How many replies it holds. */
  public long size() throws IOException {
    return replies.size();
  }

  /**
   * Deletes, now, the replies that were stored this long ago or longer; zero deletes all. Nothing
   * expires by itself, and a hit does not make a reply younger.
   *
   * @return how many were deleted
   * @throws IllegalArgumentException if the age is negative
   */
  public long expireOlderThan(Duration age) throws IOException {
    if (age.isNegative()) {
      throw new IllegalArgumentException("The age must be zero or more, got " + age);
    }
    return replies.deleteUpTo(System.currentTimeMillis() - MILLISECONDS.convert(age));
  }

  /**
   * Deletes these replies, so that their input is asked afresh: {@code
   * store.forget(failure.trace().replyKeys())}. Keys that it does not hold are passed over.
   *
   * @return how many were deleted
   */
  public long forget(Collection<String> replyKeys) throws IOException {
    return replies.delete(List.copyOf(replyKeys));
  }

  /**
   * Closes the file; a data source stays open. Every reply is durable without this. Extractors that
   * still use the store go on as if it had failed.
   */
  @Override
  public void close() throws IOException {
    replies.database().close();
  }

  /** Names the file, or the class of the data source. */
  @Override
  public String toString() {
    return "ReplyStore[" + replies.database() + "]";
  }
}
