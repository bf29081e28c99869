package dev.assay.stream;

import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Watched.watch;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExtractionError.Kind;
import dev.assay.ExtractionStream;
import dev.assay.Extractor;
import dev.assay.StreamEvent.Snapshot;
import dev.assay.provider.Providers;
import dev.assay.support.Watched;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Short streams from the model that the environment names. It judges the stream, not the model. */
@EnabledIfSystemProperty(named = "assay.live", matches = "true")
class StreamingLiveTest {
  record Item(@Size(max = 12) String name) {}

  record Basket(@Size(min = 2, max = 3) List<Item> items) {}

  private static final String TEXT = "The basket holds an apple and a pear.";

  private final Extractor<Basket> baskets =
      Extractor.of(Basket.class)
          .withProvider(
              Providers.fromEnvironment()
                  .withExtraBody(System.getProperty("assay.extraBody", "{}")))
          .withMaxOutputTokens(Integer.getInteger("assay.cap", 120))
          .withMaxAttempts(1);

  @Test
  void elementsAndSnapshotsLeadUpToTheResult() {
    Watched<Basket> seen = watch(baskets, TEXT);

    assertThat(seen.story()).isEqualTo(seen.result().orElseThrow().items());
    assertThat(seen.snapshots()).hasSizeGreaterThan(2);
    assertThat(seen.events().get(0)).isInstanceOf(Snapshot.class);
    assertThat(seen.result().trace().usage().inputTokens()).isPositive();
    assertThat(seen.result().trace().usage().outputTokens()).isPositive();
  }

  @Test
  void aStreamThatIsCutOffIsNeverAValue() {
    assertThat(errorOf(watch(baskets.withMaxOutputTokens(6), TEXT).result()).kind())
        .isEqualTo(Kind.TRUNCATED);
  }

  @Test
  void closingAtTheFirstEventCancels() {
    ExtractionStream<Basket> stream = baskets.stream(TEXT);
    assertThat(stream.iterator().hasNext()).isTrue();

    stream.close();

    assertThat(errorOf(stream.result()).kind()).isEqualTo(Kind.CANCELLED);
  }
}
