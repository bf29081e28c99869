package dev.assay.internal.storage.replies;

import static java.util.Objects.requireNonNull;

import dev.assay.store.ReplyStore;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The replies of a store. A row without one is a claim; see {@link Claims}. */
public final class ReplyTable {
  private static final int MOST_RACES = 5;

  private static @Nullable Function<ReplyStore, ReplyTable> stores;

  private final Database database;
  private final CircuitBreaker breaker;
  private final Claims claims;
  private final StepDowns stepDowns;

  /** Takes the database over, and closes it if it is no store that can be used. */
  public ReplyTable(Database database) throws IOException {
    try {
      StoreFormat.prepare(database);
    } catch (IOException e) {
      database.close();
      throw e;
    }
    this.database = database;
    this.breaker = new CircuitBreaker(database);
    this.claims = new Claims(database, breaker);
    this.stepDowns = new StepDowns(breaker);
  }

  /** Called by {@link ReplyStore}, whose table is hidden from users. */
  public static void reachStoresBy(Function<ReplyStore, ReplyTable> access) {
    stores = access;
  }

  public static ReplyTable of(ReplyStore store) {
    return requireNonNull(stores).apply(store);
  }

  public Database database() {
    return database;
  }

  public Claims claims() {
    return claims;
  }

  public StepDowns stepDowns() {
    return stepDowns;
  }

  public Optional<StoredReply> find(ReplyKey key) throws IOException {
    return database.run(sql -> find(sql, key));
  }

  /** For an extraction, which cannot wait long. */
  public Optional<StoredReply> find(ReplyKey key, Duration timeLeft) throws IOException {
    return breaker.run(timeLeft, sql -> find(sql, key));
  }

  static Optional<StoredReply> find(Sql sql, ReplyKey key) throws SQLException, IOException {
    String select = "SELECT reply FROM assay_replies WHERE request_key = ? AND reply IS NOT NULL";
    for (String json : sql.query(select, row -> row.getString(1), key.hex())) {
      try {
        return Optional.of(StoredReply.fromJson(json));
      } catch (IOException damaged) {
        delete(sql, key.hex()); // to make room for a sound one
        throw damaged;
      }
    }
    return Optional.empty();
  }

  /** Gives the reply that stands, which is the first that was put under the key. */
  static StoredReply put(Sql sql, ReplyKey key, StoredReply stored)
      throws SQLException, IOException {
    String fill =
        "UPDATE assay_replies SET written_at = ?, reply = ? WHERE request_key = ? AND reply IS"
            + " NULL";
    String add = "INSERT INTO assay_replies (written_at, reply, request_key) VALUES (?, ?, ?)";
    Object[] row = {System.currentTimeMillis(), stored.toJson(), key.hex()};
    for (int race = 0; race < MOST_RACES; race++) {
      if (sql.update(fill, row) > 0 || sql.insert(add, row)) {
        return stored;
      }
      Optional<StoredReply> first = find(sql, key);
      if (first.isPresent()) {
        return first.get();
      }
    }
    throw new SQLException("The row of a reply could be neither added nor changed");
  }

  /** Takes a reply's buyer off it. Of any number of callers, one is told that it did so. */
  public boolean disown(ReplyKey key, StoredReply stored) throws IOException {
    String update = "UPDATE assay_replies SET reply = ? WHERE request_key = ? AND reply <> ?";
    String unowned = stored.withoutBuyer().toJson();
    return database.run(sql -> sql.update(update, unowned, key.hex(), unowned)) > 0;
  }

  public long size() throws IOException {
    return database
        .run(sql -> sql.query("SELECT COUNT(reply) FROM assay_replies", row -> row.getLong(1)))
        .get(0);
  }

  /** Goes by the keys' first byte, so that extractions can use the table in between. */
  public long deleteUpTo(long millis) throws IOException {
    String delete =
        "DELETE FROM assay_replies WHERE request_key >= ? AND request_key < ?"
            + " AND written_at <= ? AND reply IS NOT NULL";
    long deleted = 0;
    for (int first = 0; first <= 0xff; first++) {
      String from = HexFormat.of().toHexDigits((byte) first);
      deleted += database.run(sql -> sql.update(delete, from, from + "g", millis));
    }
    database.run(sql -> JobLedger.deleteRequestsUpTo(sql, millis));
    database.wipeDeleted();
    return deleted;
  }

  public long delete(Collection<String> keys) throws IOException {
    long deleted =
        database.transaction(
            sql -> {
              long rows = 0;
              for (String key : keys) {
                rows += delete(sql, key);
              }
              return rows;
            });
    database.wipeDeleted();
    return deleted;
  }

  private static int delete(Sql sql, String key) throws SQLException {
    return sql.update("DELETE FROM assay_replies WHERE request_key = ? AND reply IS NOT NULL", key);
  }
}
