package dev.assay.internal.storage.replies;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;

/** The tables of a store, and their version. */
final class StoreFormat {
  private static final int VERSION = 1;

  private record Table(String name, String columns) {}

  private static final Table FORMAT = new Table("assay_format", "version INTEGER PRIMARY KEY");

  private static final List<Table> TABLES =
      List.of(
          new Table(
              "assay_replies",
              "request_key VARCHAR(64) PRIMARY KEY, written_at BIGINT NOT NULL, reply TEXT"),
          new Table("assay_step_downs", "model_key VARCHAR(64) PRIMARY KEY"),
          new Table(
              "assay_jobs",
              "job VARCHAR(64) PRIMARY KEY, batches INTEGER NOT NULL,"
                  + " round_submitted INTEGER NOT NULL, cancelled INTEGER NOT NULL, cost TEXT,"
                  + " rejected_modes TEXT NOT NULL"),
          new Table(
              "assay_batches",
              "tag VARCHAR(36) PRIMARY KEY, job VARCHAR(64) NOT NULL, model TEXT NOT NULL,"
                  + " round INTEGER NOT NULL, sent_at BIGINT NOT NULL, requests BIGINT NOT NULL,"
                  + " most_cost TEXT NOT NULL, vendor_id TEXT, answered BIGINT NOT NULL,"
                  + " ended INTEGER NOT NULL"),
          new Table(
              "assay_batch_requests",
              "request_key VARCHAR(64) PRIMARY KEY, tag VARCHAR(36) NOT NULL,"
                  + " capped INTEGER NOT NULL, refusal TEXT"));

  private StoreFormat() {}

  /** Makes what is missing, while other processes may be doing the same. */
  static void prepare(Database database) throws IOException {
    create(FORMAT, database);
    List<Integer> versions =
        database.run(sql -> sql.query("SELECT version FROM assay_format", row -> row.getInt(1)));
    if (versions.isEmpty()) {
      database.run(sql -> sql.insert("INSERT INTO assay_format (version) VALUES (?)", VERSION));
    } else if (Collections.max(versions) > VERSION) {
      throw database.failure(
          "has format version "
              + Collections.max(versions)
              + ", newer than "
              + VERSION
              + ", the last that this Assay reads; upgrade Assay");
    }
    for (Table table : TABLES) {
      create(table, database);
    }
  }

  /** It looks first, so that a user who may not create tables can use those that are there. */
  private static void create(Table table, Database database) throws IOException {
    database.run(
        sql -> {
          try {
            if (!exists(table, sql)) {
              sql.execute("CREATE TABLE " + table.name + " (" + table.columns + ")");
            }
          } catch (SQLException e) {
            if (!exists(table, sql)) {
              throw e;
            }
          }
          return table;
        });
  }

  private static boolean exists(Table table, Sql sql) {
    try {
      sql.execute("SELECT 1 FROM " + table.name + " WHERE 0 = 1");
      return true;
    } catch (SQLException e) {
      return false;
    }
  }
}
