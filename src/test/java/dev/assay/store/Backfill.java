package dev.assay.store;

import dev.assay.Extraction;
import dev.assay.ExtractionEvent;
import dev.assay.ExtractionListener;
import dev.assay.ExtractionRun;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.RunOptions;
import dev.assay.provider.Providers;
import dev.assay.support.Part;
import dev.assay.support.Postgres;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The program that {@link KilledRunTest} kills. It knows nothing of resuming, and starts at the
 * first input each time. It prints each reply that it paid for, and each result.
 */
public final class Backfill {
  static final int CONCURRENCY = 32;

  private Backfill() {}

  /** Takes a file or a JDBC address, the model's address, and the number of inputs. */
  public static void main(String[] arguments) throws IOException {
    String place = arguments[0];
    ReplyStore store =
        place.startsWith("jdbc:")
            ? ReplyStore.open(Postgres.pool(place))
            : ReplyStore.open(Path.of(place));
    Extractor<Part> parts =
        Extractor.of(Part.class)
            .withProvider(Providers.openAiCompatible(arguments[1], "test-model"))
            .withReplyStore(store)
            .withListener(
                new ExtractionListener() {
                  @Override
                  public void onAttempt(ExtractionEvent.Attempted event) {
                    if (!event.attempt().fromStore()) {
                      System.out.println("used " + event.attempt().rawOutput());
                    }
                  }
                });
    Stream<Input> inputs =
        IntStream.range(0, Integer.parseInt(arguments[2]))
            .mapToObj(i -> Input.of("order #" + i).withId("" + i));
    try (ExtractionRun<Part> run =
        parts.extractAll(inputs, RunOptions.defaults().withConcurrency(CONCURRENCY))) {
      for (Extraction<Part> result : run) {
        System.out.println(
            "result "
                + result.trace().input().id().orElseThrow()
                + " "
                + parts.toJson(result.orElseThrow()));
      }
    }
  }
}
