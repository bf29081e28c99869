package dev.assay.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import dev.assay.provider.HttpProvider;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Providers;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.support.SharedData;
import jakarta.validation.constraints.Pattern;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * No schema kills the server that the environment names, or draws a 500 from it. Only the grammar
 * is on trial, so a tiny model and a few tokens will do.
 */
@EnabledIfSystemProperty(named = "assay.live", matches = "true")
class LocalEngineLiveTest {
  record Reference(@Pattern(regexp = "INV-\\d{4}") String number) {}

  private final HttpProvider server = Providers.fromEnvironment();

  @ParameterizedTest
  @MethodSource({"dev.assay.dialect.Corpus#javaTypes", "dev.assay.dialect.Corpus#awkwardSchemas"})
  void takesOurSchema(Corpus.Case target) {
    assertAnswered(target.extractor());
  }

  @ParameterizedTest
  @MethodSource("dev.assay.dialect.Corpus#realSchemas")
  @SharedData.Required
  void takesRealSchema(Corpus.Case target) {
    assertAnswered(target.extractor());
  }

  @Test
  void enforcesAJavaPattern() {
    Extraction<Reference> result =
        Extractor.of(Reference.class)
            .withProvider(server)
            .withMaxOutputTokens(40)
            .extract("Invoice INV-2041");

    assertThat(result.orElseThrow().number()).matches("INV-\\d{4}");
    assertThat(result.trace().attempts())
        .extracting(Attempt::mode)
        .containsExactly(Mode.STRICT_SCHEMA);
  }

  /** The standard dialect sends an unanchored pattern, which these engines refuse. */
  @Test
  void rejectedSchemaEndsInAStepDown() {
    Extractor<Object> extractor =
        Extractor.ofSchema(
            Exchange.json("{'type':'object','properties':{'a':{'type':'string','pattern':'x'}}}"));

    Extraction<?> result =
        ask(
            extractor,
            server.withCapabilities(
                model ->
                    model
                        .withDialect(Dialect.STANDARD)
                        .withModes(Mode.STRICT_SCHEMA, Mode.JSON_MODE)));

    assertThat(result.trace().stepDowns()).as(result.trace().render()).hasSize(1);
    assertThat(result.trace().attempts()).extracting(Attempt::mode).containsExactly(Mode.JSON_MODE);
  }

  private void assertAnswered(Extractor<?> extractor) {
    List<ProviderException> failures = new ArrayList<>();
    Extraction<?> result = ask(extractor, recording(failures));

    assertThat(failures).as(result.trace().render()).isEmpty();
    assertThat(result.trace().attempts()).as(result.trace().render()).hasSize(1);
    if (result instanceof Extraction.Failure<?> failure) {
      assertThat(failure.error().kind())
          .isIn(ExtractionError.Kind.TRUNCATED, ExtractionError.Kind.INVALID_OUTPUT);
    }
  }

  /** The server, with a note of each error that a step down would otherwise hide. */
  private Provider recording(List<ProviderException> failures) {
    return new Provider() {
      @Override
      public Reply complete(Request request)
          throws IOException, InterruptedException, ProviderException {
        try {
          return server.complete(request);
        } catch (ProviderException e) {
          failures.add(e);
          throw e;
        }
      }

      @Override
      public Capabilities capabilities() {
        // This keeps the shape out of the prompt, which is then the same each time, and cached.
        return server.capabilities().withShowsSchema(true);
      }
    };
  }

  private static Extraction<?> ask(Extractor<?> extractor, Provider provider) {
    return extractor
        .withProvider(provider)
        .withMaxOutputTokens(4)
        .withMaxAttempts(1)
        .withMaxTransportRetries(0)
        .extract("Nothing much.");
  }
}
