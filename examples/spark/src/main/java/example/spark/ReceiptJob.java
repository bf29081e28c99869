package example.spark;

import static org.apache.spark.sql.functions.col;

import dev.assay.DeadLetter;
import dev.assay.Extraction;
import dev.assay.ExtractionRun;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.RunOptions;
import dev.assay.provider.Provider;
import dev.assay.store.ReplyStore;
import java.io.IOException;
import java.io.Serializable;
import java.sql.Date;
import java.util.Iterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.ForeachPartitionFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.TaskCompletionListener;

/** Turns a table of documents into a table of receipts and a table of dead letters. */
final class ReceiptJob {
  static final StructType DOCUMENT = StructType.fromDDL("id STRING, text STRING");

  private static final StructType OUTCOME =
      StructType.fromDDL(
          "id STRING, shop STRING, paid DATE, total DECIMAL(12, 2), kind STRING, letter STRING");

  /** For each task, so the model sees this many calls times the tasks that run at once. */
  private static final RunOptions OPTIONS =
      RunOptions.defaults().withConcurrency(16).inOrderOfFinishing();

  /** Neither an extractor nor a provider can be serialized, so each task makes its own. */
  interface Model extends Serializable {
    Provider connect();
  }

  /**
   * Opens the store that all tasks share, so that one which is retried pays for nothing twice. That
   * is a file on one machine, and {@code ReplyStore.open(dataSource)} on a cluster.
   */
  interface Replies extends Serializable {
    ReplyStore open() throws IOException;
  }

  private ReceiptJob() {}

  /** Writes {@code receipts} and {@code dead_letters} into the folder, as Parquet. */
  static void run(Dataset<Row> documents, Model model, Replies replies, String folder) {
    // Spark computes a dataset again for each write, and an outage may then end otherwise. So the
    // outcomes are written once, and both tables are read from that.
    MapPartitionsFunction<Row, Row> extract = partition -> extract(partition, model, replies);
    documents.mapPartitions(extract, Encoders.row(OUTCOME)).write().parquet(folder + "/outcomes");

    Dataset<Row> outcomes = documents.sparkSession().read().parquet(folder + "/outcomes");
    outcomes
        .where(col("letter").isNull())
        .select("id", "shop", "paid", "total")
        .write()
        .parquet(folder + "/receipts");
    outcomes
        .where(col("letter").isNotNull())
        .select("id", "kind", "letter")
        .write()
        .parquet(folder + "/dead_letters");
  }

  /** The documents that these dead letters hold, to run them again. */
  static Dataset<Row> documentsIn(Dataset<Row> deadLetters) {
    MapFunction<Row, Row> open =
        row -> {
          Input input = DeadLetter.fromJson(row.getAs("letter")).input();
          return RowFactory.create(input.id().orElseThrow(), input.text());
        };
    return deadLetters.map(open, Encoders.row(DOCUMENT));
  }

  /** Without this, the dead letters would fail again on their stored replies. */
  static void forget(Dataset<Row> deadLetters, Replies replies) {
    ForeachPartitionFunction<Row> forget =
        rows -> {
          try (ReplyStore store = replies.open()) {
            while (rows.hasNext()) {
              store.forget(DeadLetter.fromJson(rows.next().getAs("letter")).trace().replyKeys());
            }
          }
        };
    deadLetters.foreachPartition(forget);
  }

  /** Lazy at both ends, so a partition need not fit in memory. A bad key fails the task. */
  private static Iterator<Row> extract(Iterator<Row> partition, Model model, Replies replies)
      throws IOException {
    ReplyStore store = replies.open();
    closeAfterTask(store);
    Stream<Input> inputs = stream(partition).map(ReceiptJob::toInput);
    ExtractionRun<Receipt> run =
        Extractor.of(Receipt.class)
            .withProvider(model.connect())
            .withReplyStore(store)
            .extractAll(inputs, OPTIONS);
    closeAfterTask(run);
    return stream(run.iterator()).map(ReceiptJob::toRow).iterator();
  }

  /** Spark runs these last first, so the run ends before its store. */
  private static void closeAfterTask(AutoCloseable resource) {
    TaskCompletionListener close =
        task -> {
          try {
            resource.close();
          } catch (Exception e) {
            throw new IllegalStateException(e);
          }
        };
    TaskContext.get().addTaskCompletionListener(close);
  }

  /** A null text becomes a dead letter, as a blank one does. */
  private static Input toInput(Row document) {
    String text = document.getString(1);
    return Input.of(text == null ? "" : text).withId(document.getString(0));
  }

  private static Row toRow(Extraction<Receipt> result) {
    String id = result.trace().input().id().orElseThrow();
    if (result instanceof Extraction.Failure<Receipt> failure) {
      String kind = failure.error().kind().name();
      return RowFactory.create(id, null, null, null, kind, DeadLetter.of(failure).toJson());
    }
    Receipt receipt = result.orElseThrow();
    Date paid = Date.valueOf(receipt.paid());
    return RowFactory.create(id, receipt.shop(), paid, receipt.total(), null, null);
  }

  private static <T> Stream<T> stream(Iterator<T> iterator) {
    return StreamSupport.stream(Spliterators.spliteratorUnknownSize(iterator, 0), false);
  }
}
