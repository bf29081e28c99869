package example.spark;

import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;

/** A few documents, and what a model might say to them. */
final class Samples {
  private Samples() {}

  static Dataset<Row> documents(SparkSession spark) {
    List<Row> rows =
        List.of(
            RowFactory.create("a", "Harbor Supply, 4 March 2026. Total 65.00"),
            RowFactory.create("b", "Corner Bakery, 5 March 2026. Total 7.20"),
            RowFactory.create("c", "Fuel Dock, 6 March 2026. Total [torn off]"),
            RowFactory.create("d", null));
    return spark.createDataFrame(rows, ReceiptJob.DOCUMENT).repartition(2);
  }

  /** Answers by the text, since concurrent calls come in no fixed order. */
  static Reply answer(Request request) {
    String text = request.messages().get(0).text();
    if (text.contains("Harbor")) {
      return Reply.of("{\"shop\": \"Harbor Supply\", \"paid\": \"2026-03-04\", \"total\": 65.00}");
    }
    if (text.contains("Bakery")) {
      return Reply.of("{\"shop\": \"Corner Bakery\", \"paid\": \"2026-03-05\", \"total\": 7.20}");
    }
    return Reply.of("{\"shop\": \"Fuel Dock\", \"paid\": \"2026-03-06\", \"total\": \"unknown\"}");
  }
}
