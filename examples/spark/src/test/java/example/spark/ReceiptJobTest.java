package example.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.store.ReplyStore;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReceiptJobTest {
  @AutoClose private static final SparkSession SPARK = Main.localSession();

  /** In local mode, tasks share the test's JVM. */
  private static final Queue<Request> REQUESTS = new ConcurrentLinkedQueue<>();

  private static final AtomicBoolean HAS_CRASHED = new AtomicBoolean();

  @Test
  void eachRequestIsPaidOnceThoughATaskIsRetriedAndALetterCanRunAgain(@TempDir Path folder) {
    String file = folder + "/replies.db";
    ReceiptJob.Replies replies = () -> ReplyStore.open(Path.of(file));
    ReceiptJob.run(
        Samples.documents(SPARK), () -> ReceiptJobTest::noted, replies, folder + "/first");

    Dataset<Row> letters = SPARK.read().parquet(folder + "/first/dead_letters");
    assertThat(rows(SPARK.read().parquet(folder + "/first/receipts")))
        .containsExactlyInAnyOrder(
            "a, Harbor Supply, 2026-03-04, 65.00", "b, Corner Bakery, 2026-03-05, 7.20");
    assertThat(rows(letters.select("id", "kind")))
        .containsExactlyInAnyOrder("c, INVALID_OUTPUT", "d, EMPTY_INPUT");
    assertThat(REQUESTS).as("one each for a and b, and three attempts for c").hasSize(5);
    assertThat(HAS_CRASHED).isTrue();

    String better = "{\"shop\": \"Fuel Dock\", \"paid\": \"2026-03-06\", \"total\": 80}";
    Dataset<Row> again = ReceiptJob.documentsIn(letters);
    ReceiptJob.forget(letters, replies);
    ReceiptJob.run(again, () -> request -> Reply.of(better), replies, folder + "/second");

    assertThat(rows(again)).contains("c, Fuel Dock, 6 March 2026. Total [torn off]");
    assertThat(rows(SPARK.read().parquet(folder + "/second/receipts")))
        .containsExactly("c, Fuel Dock, 2026-03-06, 80.00");
  }

  @Test
  void jacksonIsTheVersionThatSparkWasBuiltWith() throws IOException {
    var jar = SparkContext.class.getProtectionDomain().getCodeSource().getLocation();
    try (InputStream list =
        URI.create("jar:" + jar + "!/META-INF/DEPENDENCIES").toURL().openStream()) {
      assertThat(new String(list.readAllBytes(), UTF_8).lines())
          .filteredOn(line -> line.contains("com.fasterxml.jackson.core:jackson-databind:"))
          .singleElement()
          .asString()
          .endsWith(":" + new ObjectMapper().version());
    }
  }

  private static Reply noted(Request request) {
    if (request.messages().size() > 1 && !HAS_CRASHED.getAndSet(true)) {
      throw new AssertionError("The task dies at the first repair");
    }
    REQUESTS.add(request);
    return Samples.answer(request);
  }

  private static List<String> rows(Dataset<Row> table) {
    return table.collectAsList().stream().map(row -> row.mkString(", ")).toList();
  }
}
