package dev.assay.extract;

import static dev.assay.support.Part.BAD;
import static dev.assay.support.Part.GOOD;
import static dev.assay.support.Part.HINGE;
import static dev.assay.support.Results.errorOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Mode;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Usage;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class FallbackTest {
  private final FakeProvider cheap =
      FakeProvider.replying().offering(Capabilities.of("cheap", Mode.PROMPTED));
  private final FakeProvider strong =
      FakeProvider.replying(GOOD).offering(Capabilities.of("strong", Mode.STRICT_SCHEMA));
  private final Extractor<Part> parts =
      Extractor.of(Part.class).withProvider(cheap).withFallbacks(strong).withMaxAttempts(2);

  @Test
  void theNextModelStartsAfreshInItsOwnModeAndInTheSameTrace() {
    cheap.thenReply(Reply.of(BAD).withState("signed by cheap")).thenReply(BAD);

    Extraction<Part> result = parts.extract("six hinges");

    assertThat(result.orElseThrow()).isEqualTo(HINGE);
    assertThat(result.trace().model()).isEqualTo("strong");
    assertThat(result.trace().attempts())
        .extracting(Attempt::model, Attempt::mode)
        .containsExactly(
            tuple("cheap", Mode.PROMPTED),
            tuple("cheap", Mode.PROMPTED),
            tuple("strong", Mode.STRICT_SCHEMA));
    assertThat(result.trace().fallbacks())
        .singleElement()
        .asString()
        .startsWith("gave up on cheap with INVALID_OUTPUT");
    assertThat(strong.requests().get(0).messages()).hasSize(1);
  }

  @Test
  void anOutageLeadsToTheNextModel() {
    cheap.thenFail(ProviderException.Kind.UNAVAILABLE).thenFail(ProviderException.Kind.UNAVAILABLE);

    assertThat(parts.withMaxTransportRetries(1).extract("six hinges").orElseThrow())
        .isEqualTo(HINGE);
  }

  @Test
  void aRefusalLeadsToTheNextModelOnlyOnRequest() {
    cheap.thenRefuse("No.").thenRefuse("No.");

    assertThat(errorOf(parts.extract("six hinges")).kind()).isEqualTo(ExtractionError.Kind.REFUSED);
    assertThat(
            parts.withFallbackOn(ExtractionError.Kind.REFUSED).extract("six hinges").orElseThrow())
        .isEqualTo(HINGE);
  }

  @Test
  void allModelsShareOneBudget() {
    cheap.thenReply(Reply.of(BAD).withUsage(Usage.of(90, 10)));

    assertThat(errorOf(parts.withMaxAttempts(1).withTokenBudget(100).extract("six hinges")).kind())
        .isEqualTo(ExtractionError.Kind.BUDGET_EXHAUSTED);
    assertThat(strong.requests()).isEmpty();
  }

  @Test
  @Timeout(60)
  void allModelsShareOneDeadline() {
    cheap.then(
        request -> {
          Thread.sleep(Long.MAX_VALUE);
          return Reply.of(GOOD);
        });

    assertThat(errorOf(parts.withTimeout(Duration.ofMillis(100)).extract("six hinges")).kind())
        .isEqualTo(ExtractionError.Kind.TIMEOUT);
    assertThat(strong.requests()).isEmpty();
  }
}
