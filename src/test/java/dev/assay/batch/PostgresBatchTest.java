package dev.assay.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.BatchJob;
import dev.assay.provider.Price;
import dev.assay.store.ReplyStore;
import dev.assay.support.Part;
import dev.assay.support.Postgres;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = Postgres.PROGRAMS, matches = ".+")
class PostgresBatchTest extends JobFixture {
  /** Each reply costs 1. */
  private static final Price PRICE =
      Price.perMillionTokens(new BigDecimal("50000"), BigDecimal.ZERO);

  @Test
  void twoWorkersShareAJobAndItsCostIsTheVendorsBill() throws Exception {
    start(Api.RESPONSES, Orders::fallible);
    vendor.onCreate = batch -> batch.finishes = vendor.batches.size() == 1 ? 10 : 99;
    ExecutorService threads = Executors.newCachedThreadPool();
    try (Postgres server = new Postgres();
        var pool = Postgres.pool(server.newSchema());
        ReplyStore shared = ReplyStore.open(pool)) {
      Supplier<BatchJob<Part>> job =
          () ->
              parts()
                  .withProvider(vendor.provider().withPrice(PRICE))
                  .withReplyStore(shared)
                  .batch("orders", Orders.upTo(100), NEVER_LIVE.withMaxBatchSize(40));
      Stream.generate(() -> CompletableFuture.runAsync(() -> job.get().await(LONG), threads))
          .limit(2)
          .toList()
          .forEach(CompletableFuture::join);

      List<String> results = finish(job.get());

      int bill = vendor.billed().values().stream().mapToInt(times -> times).sum();
      assertThat(results).isEqualTo(live(100));
      assertThat(job.get().advance().cost()).contains(BigDecimal.valueOf(bill));
    } finally {
      threads.shutdown();
    }
  }
}
