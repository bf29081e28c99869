package dev.assay.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.BatchJob;
import dev.assay.BatchOptions;
import dev.assay.Extraction;
import dev.assay.ExtractionRun;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.batch.LoopbackVendor.Fault;
import dev.assay.batch.LoopbackVendor.Moment;
import dev.assay.provider.Attachment;
import dev.assay.store.ReplyStore;
import dev.assay.support.ChildJvm;
import dev.assay.support.Part;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A job in a heap of 256 MB, which is killed at each step. {@code -Dassay.batch} sets its size. */
class BatchScaleTest extends JobFixture {
  private static final int INPUTS = Integer.getInteger("assay.batch", 1_000);
  private static final int HALTED = 9;
  private static final Duration AMPLE = Duration.ofMinutes(10);

  /** Goes on with the job, and may halt half way through a round or through the results. */
  public static final class Worker {
    public static void main(String[] arguments) throws IOException {
      Path folder = Path.of(arguments[2]);
      int count = Integer.parseInt(arguments[3]);
      AtomicBoolean fatal = new AtomicBoolean(arguments[4].equals("round"));
      Iterable<Input> inputs =
          () ->
              IntStream.rangeClosed(1, count)
                  .mapToObj(
                      number ->
                          fatal.get() && number > count / 2 ? halt() : Orders.numbered(number))
                  .iterator();
      BatchOptions options =
          QUICK
              .withPollInterval(Duration.ofMillis(count / 100))
              .withCreateTimeout(Duration.ofMillis(Long.parseLong(arguments[5])))
              .withMaxBatchSize(count < 100_000 ? count / 2 : Integer.MAX_VALUE)
              .withMaxLiveRequests(count / 100);
      try (ReplyStore store = ReplyStore.open(folder.resolve("job.db"))) {
        BatchJob<Part> job =
            Extractor.of(Part.class)
                .withProvider(Api.valueOf(arguments[0]).at(arguments[1]))
                .withReplyStore(store)
                .batch("orders", inputs, options);
        job.await(Duration.ofHours(1));
        fatal.set(arguments[4].equals("results"));
        try (ExtractionRun<Part> results = job.results();
            Writer out = Files.newBufferedWriter(folder.resolve("results.txt"), UTF_8)) {
          for (Extraction<Part> result : results) {
            out.write(Orders.describe(result) + "\n");
          }
        }
      }
    }

    private static Input halt() {
      Runtime.getRuntime().halt(HALTED);
      throw new AssertionError();
    }
  }

  /** The small run takes the vendor whose lost batches are the harder to find. */
  static List<Api> apis() {
    return INPUTS > 1_000 ? List.of(Api.RESPONSES, Api.ANTHROPIC) : List.of(Api.ANTHROPIC);
  }

  private Process worker(String haltIn, Duration createTimeout) throws IOException {
    return ChildJvm.start(
        "256m",
        Worker.class,
        vendor.api,
        vendor.url(),
        folder,
        INPUTS,
        haltIn,
        createTimeout.toMillis());
  }

  private void killAt(Moment fatal, Duration createTimeout) throws Exception {
    CompletableFuture<Process> worker = new CompletableFuture<>();
    CompletableFuture<Moment> reached = new CompletableFuture<>();
    vendor.at =
        moment -> {
          if (moment == fatal && reached.complete(moment)) {
            worker.join().destroyForcibly().onExit().join();
            throw new Fault(0, "The client is gone.");
          }
        };
    worker.complete(worker("never", createTimeout));
    worker.join().waitFor();
    assertThat(reached).isCompletedWithValue(fatal);
  }

  @ParameterizedTest
  @MethodSource("apis")
  @EnabledIfSystemProperty(named = "assay.scale", matches = "true")
  void killedAtEachStepItGivesTheResultsOfALiveRun(Api api) throws Exception {
    start(api, Orders::fallible);
    vendor.onCreate =
        batch -> {
          if (vendor.batches.size() == 1) {
            batch.finishes = batch.requests.size() * 9 / 10;
            batch.loses = INPUTS / 200;
          }
        };
    Duration passed = Duration.ofMillis(1);

    killAt(Moment.UPLOADING, AMPLE);
    if (api == Api.ANTHROPIC) {
      killAt(Moment.LIVE_CALL, passed);
    }
    killAt(Moment.BEFORE_CREATE, AMPLE);
    killAt(Moment.LIVE_CALL, passed);
    killAt(Moment.AFTER_CREATE, AMPLE);
    killAt(Moment.POLLING, AMPLE);
    killAt(Moment.HALF_DOWNLOADED, AMPLE);
    assertThat(worker("round", AMPLE).waitFor()).as("in a round").isEqualTo(HALTED);
    assertThat(worker("results", AMPLE).waitFor()).as("in the results").isEqualTo(HALTED);
    assertThat(folder.resolve("results.txt")).isNotEmptyFile();
    assertThat(worker("never", AMPLE).waitFor()).isZero();

    assertThat(Files.readAllLines(folder.resolve("results.txt")))
        .hasSize(INPUTS)
        .isEqualTo(live(INPUTS));
    List<?> paidTwice =
        vendor.billed().entrySet().stream().filter(paid -> paid.getValue() > 1).toList();
    assertThat(paidTwice).as("the live calls in flight at one kill").hasSizeLessThanOrEqualTo(8);
    assertThat(vendor.batches.get(0).status).isEqualTo("expired");
    System.out.printf(
        "%s: %d inputs, batches of %s, %d live calls, %d replies, %d paid twice%n",
        api,
        INPUTS,
        vendor.batchSizes(),
        vendor.liveCalls.size(),
        vendor.billed().size(),
        paidTwice.size());
  }

  /** Submits more than either vendor takes at once, and more than its heap holds. */
  public static final class HeavyWorker {
    public static void main(String[] arguments) throws IOException {
      Attachment scan = Attachment.of("image/png", new byte[1_500_000]);
      Iterable<Input> inputs =
          () ->
              IntStream.rangeClosed(1, 140)
                  .mapToObj(number -> Orders.numbered(number).withAttachment(scan))
                  .iterator();
      try (ReplyStore store = ReplyStore.open(Path.of(arguments[2], "job.db"))) {
        Extractor.of(Part.class)
            .withProvider(Api.valueOf(arguments[0]).at(arguments[1]))
            .withReplyStore(store)
            .batch("scans", inputs)
            .advance();
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"RESPONSES", "ANTHROPIC"})
  @EnabledIfSystemProperty(named = "assay.batch", matches = ".+")
  void batchesAreSplitAtTheLimitOnBytes(Api api) throws Exception {
    start(api, Orders::perfect);

    ChildJvm.run("256m", HeavyWorker.class, api, vendor.url(), folder);

    assertThat(vendor.batchSizes())
        .isEqualTo(api == Api.ANTHROPIC ? List.of(127, 12) : List.of(99, 40));
  }
}
