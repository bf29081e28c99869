package example.spark;

import dev.assay.provider.Provider;
import dev.assay.provider.Providers;
import dev.assay.store.ReplyStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** Runs the job on the samples, with the model in {@code ASSAY_MODEL} or else scripted replies. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    String folder = Files.createTempDirectory("receipts").toString();
    try (SparkSession spark = localSession()) {
      ReceiptJob.Replies replies = () -> ReplyStore.open(Path.of(folder, "replies.db"));
      ReceiptJob.run(Samples.documents(spark), Main::provider, replies, folder);

      spark.read().parquet(folder + "/receipts").show();
      spark.read().parquet(folder + "/dead_letters").show();
      System.out.println("The tables are in " + folder);
    }
  }

  static SparkSession localSession() {
    return SparkSession.builder()
        .master("local[2, 2]") // two threads, and two tries for each task
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.ui.enabled", false)
        .getOrCreate();
  }

  private static Provider provider() {
    return System.getenv("ASSAY_MODEL") == null ? Samples::answer : Providers.fromEnvironment();
  }
}
