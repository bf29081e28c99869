package dev.assay.batch;

import dev.assay.BatchJob;
import dev.assay.BatchOptions;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.batch.LoopbackVendor.Answer;
import dev.assay.batch.LoopbackVendor.Asked;
import dev.assay.store.ReplyStore;
import dev.assay.support.Part;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A store and a vendor for each test. */
abstract class JobFixture {
  static final Duration LONG = Duration.ofMinutes(5);
  static final BatchOptions QUICK = BatchOptions.defaults().withPollInterval(Duration.ofMillis(1));
  static final BatchOptions NEVER_LIVE = QUICK.withMaxLiveRequests(0);

  @TempDir Path folder;
  ReplyStore store;
  LoopbackVendor vendor;

  @BeforeEach
  void openStore() throws IOException {
    store = ReplyStore.open(folder.resolve("replies.db"));
  }

  @AfterEach
  void close() throws IOException {
    store.close();
    if (vendor != null) {
      vendor.close();
    }
  }

  void start(Api api, Function<Asked, Answer> model) throws IOException {
    vendor = new LoopbackVendor(api, model);
  }

  /** With a new provider each time, which has learned nothing, as in another process. */
  Extractor<Part> parts() {
    return Extractor.of(Part.class).withProvider(vendor.provider()).withReplyStore(store);
  }

  BatchJob<Part> job(int orders, BatchOptions options) {
    return parts().batch("orders", Orders.upTo(orders), options);
  }

  /** Waits, and describes the results. */
  static List<String> finish(BatchJob<?> job) {
    job.await(LONG);
    return Orders.described(job.results());
  }

  /** The same for a live run on a vendor of its own. */
  <T> List<String> live(Extractor<T> withoutStore, Iterable<Input> inputs) throws IOException {
    try (var other = new LoopbackVendor(vendor.api, vendor.model)) {
      return Orders.described(withoutStore.withProvider(other.provider()).extractAll(inputs));
    }
  }

  List<String> live(int orders) throws IOException {
    return live(Extractor.of(Part.class), Orders.upTo(orders));
  }
}
