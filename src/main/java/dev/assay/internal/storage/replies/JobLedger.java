package dev.assay.internal.storage.replies;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.Money;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Reply;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a batch job has handed to vendors. A batch is written down before its create call, and a
 * request has a row from then until its reply is stored, so a crash at any point loses no purchase.
 */
public record JobLedger(Database database, String job) {
  /**
   * A job's state.
   *
   * @param batches how many it has begun, which shows whether another process has been at work
   * @param roundSubmitted whether every input has been gone through since the last of them
   * @param rejectedModes why the vendor takes no such request, by its model, mode and schema
   */
  public record JobRow(
      int batches,
      boolean roundSubmitted,
      boolean cancelled,
      Optional<BigDecimal> cost,
      ObjectNode rejectedModes) {}

  /**
   * A batch that has been begun.
   *
   * @param id the vendor's, which is unknown until the create call is known to have arrived
   * @param mostCost what it costs if every reply is as long as it may be
   */
  public record BatchRow(
      String tag,
      String job,
      String model,
      int round,
      Instant sent,
      long requests,
      BigDecimal mostCost,
      @Nullable String id,
      long answered,
      boolean ended) {
    /** Whether it turned out never to have been created. */
    public boolean isWithdrawn() {
      return ended && id == null;
    }
  }

  /**
   * A request that has been in a batch, and has no reply.
   *
   * @param capped whether a budget lowered its output cap below the one that its key stands for
   */
  public record RequestRow(
      String tag, String job, boolean ended, boolean capped, @Nullable String refusal) {}

  /** What came back for a request: a reply, or why there is none to store. */
  public record Result(
      ReplyKey key, @Nullable Reply reply, Optional<BigDecimal> cost, @Nullable JsonNode refusal) {}

  private static final String BATCHES =
      "SELECT tag, job, model, round, sent_at, requests, most_cost, vendor_id, answered, ended"
          + " FROM assay_batches WHERE ";

  public JobRow row() throws IOException {
    return database.run(sql -> row(sql, job));
  }

  private static JobRow row(Sql sql, String job) throws SQLException, IOException {
    return sql
        .query(
            "SELECT batches, round_submitted, cancelled, cost, rejected_modes"
                + " FROM assay_jobs WHERE job = ?",
            row ->
                new JobRow(
                    row.getInt(1),
                    row.getInt(2) != 0,
                    row.getInt(3) != 0,
                    Optional.ofNullable(row.getString(4)).map(BigDecimal::new),
                    (ObjectNode) Json.read(row.getString(5))),
            job)
        .stream()
        .findFirst()
        .orElse(new JobRow(0, false, false, Money.ZERO, Json.object()));
  }

  /** Makes changes to a job one at a time, whichever process they come from. */
  private <V> V change(Database.Work<V> work) throws IOException {
    return database.transaction(
        sql -> {
          sql.insert(
              "INSERT INTO assay_jobs (job, batches, round_submitted, cancelled, cost,"
                  + " rejected_modes) VALUES (?, 0, 0, 0, '0', '{}')",
              job);
          sql.update("UPDATE assay_jobs SET batches = batches WHERE job = ?", job);
          return work.on(sql);
        });
  }

  public void cancel() throws IOException {
    change(sql -> sql.update("UPDATE assay_jobs SET cancelled = 1 WHERE job = ?", job));
  }

  public void rejectMode(String modelModeAndSchema, String reason) throws IOException {
    change(
        sql -> {
          JsonNode all = row(sql, job).rejectedModes().put(modelModeAndSchema, reason);
          return sql.update(
              "UPDATE assay_jobs SET rejected_modes = ? WHERE job = ?", Sql.text(all), job);
        });
  }

  public void spend(Optional<BigDecimal> cost) throws IOException {
    change(sql -> spend(sql, cost));
  }

  private int spend(Sql sql, Optional<BigDecimal> cost) throws SQLException, IOException {
    String sum = Money.plus(row(sql, job).cost(), cost).map(BigDecimal::toPlainString).orElse(null);
    return sql.update("UPDATE assay_jobs SET cost = ? WHERE job = ?", sum, job);
  }

  public List<BatchRow> batches() throws IOException {
    return database.run(
        sql -> sql.query(BATCHES + "job = ? ORDER BY sent_at", JobLedger::batchOf, job));
  }

  /** A batch of any job. */
  public Optional<BatchRow> batch(String tag) throws IOException {
    return database.run(sql -> sql.query(BATCHES + "tag = ?", JobLedger::batchOf, tag)).stream()
        .findFirst();
  }

  /** Whether any job has this batch of a vendor's for its own. */
  public boolean knows(String id) throws IOException {
    return !database.run(sql -> sql.query(BATCHES + "vendor_id = ?", row -> true, id)).isEmpty();
  }

  private static BatchRow batchOf(ResultSet row) throws SQLException {
    return new BatchRow(
        row.getString(1),
        row.getString(2),
        row.getString(3),
        row.getInt(4),
        Instant.ofEpochMilli(row.getLong(5)),
        row.getLong(6),
        new BigDecimal(row.getString(7)),
        row.getString(8),
        row.getLong(9),
        row.getInt(10) != 0);
  }

  /** A request of any job. */
  public Optional<RequestRow> request(ReplyKey key) throws IOException {
    String select =
        "SELECT b.tag, b.job, b.ended, r.capped, r.refusal FROM assay_batch_requests r"
            + " JOIN assay_batches b ON b.tag = r.tag WHERE r.request_key = ?";
    Sql.Row<RequestRow> read =
        row ->
            new RequestRow(
                row.getString(1),
                row.getString(2),
                row.getInt(3) != 0,
                row.getInt(4) != 0,
                row.getString(5));
    return database.run(sql -> sql.query(select, read, key.hex())).stream().findFirst();
  }

  /**
   * Writes down a batch that is about to be created, unless the job has been cancelled, or has
   * begun other batches than the caller knows of.
   */
  public boolean begin(BatchRow batch, Set<ReplyKey> keys, Set<ReplyKey> capped, int batchesBefore)
      throws IOException {
    return change(
        sql -> {
          String next =
              "UPDATE assay_jobs SET batches = batches + 1, round_submitted = 0"
                  + " WHERE job = ? AND batches = ? AND cancelled = 0";
          if (sql.update(next, job, batchesBefore) == 0) {
            return false;
          }
          sql.update(
              "INSERT INTO assay_batches (tag, job, model, round, sent_at, requests, most_cost,"
                  + " answered, ended) VALUES (?, ?, ?, ?, ?, ?, ?, 0, 0)",
              batch.tag(),
              job,
              batch.model(),
              batch.round(),
              batch.sent().toEpochMilli(),
              batch.requests(),
              batch.mostCost().toPlainString());
          String add =
              "INSERT INTO assay_batch_requests (tag, capped, request_key) VALUES (?, ?, ?)";
          String move =
              "UPDATE assay_batch_requests SET tag = ?, capped = ?, refusal = NULL WHERE"
                  + " request_key = ?";
          for (ReplyKey key : keys) {
            Object[] row = {batch.tag(), capped.contains(key) ? 1 : 0, key.hex()};
            if (!sql.insert(add, row)) {
              sql.update(move, row);
            }
          }
          return true;
        });
  }

  public void confirm(String tag, String id) throws IOException {
    String update = "UPDATE assay_batches SET vendor_id = ?, ended = 0 WHERE tag = ?";
    database.run(sql -> sql.update(update, id, tag));
  }

  public void closeRound(int batches) throws IOException {
    String update = "UPDATE assay_jobs SET round_submitted = 1 WHERE job = ? AND batches = ?";
    database.run(sql -> sql.update(update, job, batches));
  }

  /** Stores and counts each result once, however often it comes. Any of another batch is left. */
  public void collect(String tag, List<Result> results) throws IOException {
    String where = " WHERE request_key = ? AND tag = ? AND refusal IS NULL";
    String refuse = "UPDATE assay_batch_requests SET refusal = ?" + where;
    change(
        sql -> {
          Optional<BigDecimal> cost = Money.ZERO;
          int answered = 0;
          for (Result result : results) {
            String key = result.key().hex();
            int rows =
                result.refusal() == null
                    ? sql.update("DELETE FROM assay_batch_requests" + where, key, tag)
                    : sql.update(refuse, Sql.text(result.refusal()), key, tag);
            if (rows > 0 && result.reply() != null) {
              ReplyTable.put(sql, result.key(), new StoredReply(result.reply(), job, true, false));
              answered++;
            }
            cost = rows > 0 ? Money.plus(cost, result.cost()) : cost;
          }
          sql.update(
              "UPDATE assay_batches SET answered = answered + ? WHERE tag = ?", answered, tag);
          return spend(sql, cost);
        });
  }

  /** Its requests that have no result may now go into another batch. */
  public void end(String tag) throws IOException {
    database.run(sql -> sql.update("UPDATE assay_batches SET ended = 1 WHERE tag = ?", tag));
  }

  /** Ends a batch that was never created. The rest of its round need not wait for the others. */
  public void withdraw(String tag) throws IOException {
    change(
        sql -> {
          sql.update("UPDATE assay_batches SET ended = 1 WHERE tag = ? AND vendor_id IS NULL", tag);
          return sql.update("UPDATE assay_jobs SET round_submitted = 0 WHERE job = ?", job);
        });
  }

  /** Deletes what is left of ended batches' requests, since a refusal may quote its input. */
  static int deleteRequestsUpTo(Sql sql, long millis) throws SQLException {
    return sql.update(
        "DELETE FROM assay_batch_requests WHERE tag IN"
            + " (SELECT tag FROM assay_batches WHERE ended = 1 AND sent_at <= ?)",
        millis);
  }
}
