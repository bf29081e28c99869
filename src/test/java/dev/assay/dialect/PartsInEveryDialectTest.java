package dev.assay.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.testing.FakeProvider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The looser schema of a part suits every vendor, and a whole answer survives the merge. */
class PartsInEveryDialectTest {
  /** The second part is blank, so only the first is sent. */
  private static final String TEXT = "text" + "\n".repeat(300);

  @ParameterizedTest
  @MethodSource({"dev.assay.dialect.Corpus#javaTypes", "dev.assay.dialect.Corpus#awkwardSchemas"})
  void whatIsSentObeysTheVendor(Corpus.Case target) {
    for (Dialect dialect : Dialect.values()) {
      FakeProvider model = FakeProvider.replying("{}").offering(Exchange.everyMode(dialect));
      target.extractor().withProvider(model).withPartLength(200).withMaxAttempts(1).extract(TEXT);

      Request request = model.requests().get(0);
      if (request.mode() == Mode.STRICT_SCHEMA || request.mode() == Mode.TOOL_CALL) {
        assertThat(VendorRules.brokenBy(Exchange.tree(request.schema()), dialect, request.mode()))
            .as("%s", dialect)
            .isEmpty();
      }
    }
  }

  @ParameterizedTest
  @MethodSource("dev.assay.dialect.Corpus#javaTypes")
  void aValueThatOnePartHoldsComesBackAsItIs(Corpus.Case target) {
    Extractor<?> extractor = target.extractor();
    for (JsonNode document : target.documents().apply(Exchange.tree(extractor.jsonSchema()))) {
      Extractor<?> answered = extractor.withProvider(request -> Reply.of(document.toString()));

      Extraction<?> merged = answered.withPartLength(200).extract(TEXT);

      assertThat(merged.isSuccess()).as(() -> merged.trace().render()).isTrue();
      assertThat(merged.orElseThrow())
          .as("%s", document)
          .usingRecursiveComparison()
          .isEqualTo(answered.extract(TEXT).orElseThrow());
    }
  }
}
