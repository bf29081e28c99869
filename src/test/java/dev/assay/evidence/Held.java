package dev.assay.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.internal.support.json.Json;
import dev.assay.testing.FakeProvider;
import java.math.BigDecimal;

/** Asks whether grounding lets a value through. */
final class Held {
  private Held() {}

  static boolean in(String text, Class<?> type, String value) {
    String json = type == BigDecimal.class ? value : Json.quote(value);
    Extraction<?> result =
        Extractor.of(type)
            .withGrounding()
            .withMaxAttempts(1)
            .withProvider(FakeProvider.replying("{\"value\":" + json + "}"))
            .extract(text);
    if (result instanceof Extraction.Failure<?> failure) {
      assertThat(failure.error().kind()).isEqualTo(ExtractionError.Kind.INVALID_OUTPUT);
    } else {
      assertThat(result.trace().evidence()).as("evidence of %s in %s", value, text).hasSize(1);
    }
    return result.isSuccess();
  }
}
