package dev.assay.extract;

import static dev.assay.support.ModelServer.chat;
import static dev.assay.support.Part.GOOD;
import static dev.assay.support.Results.errorOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.StepDown;
import dev.assay.provider.Attachment;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.provider.Reply;
import dev.assay.support.ModelServer;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import dev.assay.testing.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No call is paid for whose outcome is already known. */
class WastedCallsTest {
  private static final Extractor<Part> PARTS = Extractor.of(Part.class);
  private static final String LONG = "6 of hinge and more.\n".repeat(2_000);

  private final AtomicInteger calls = new AtomicInteger();
  private final Provider prose =
      request -> {
        calls.incrementAndGet();
        return Reply.of("I cannot say.");
      };

  @Test
  void aModeThatGivesNothingTwiceIsLeftAndRemembered() {
    try (ModelServer server = ModelServer.start(chat(""), chat(""), chat(GOOD), chat(GOOD))) {
      Extractor<Part> parts = PARTS.withProvider(server.provider());

      Extraction<Part> first = parts.extract("6 hinges");
      Extraction<Part> second = parts.extract("6 hinges");

      assertThat(first.orElseThrow()).isEqualTo(Part.HINGE);
      assertThat(first.trace().stepDowns())
          .singleElement()
          .extracting(StepDown::from)
          .isEqualTo(Mode.STRICT_SCHEMA);
      assertThat(second.trace().attempts())
          .singleElement()
          .extracting(Attempt::mode)
          .isEqualTo(first.trace().stepDowns().get(0).to());
    }
  }

  @Test
  void aModeIsNotBlamedIfTheNextGivesNothingEither() {
    FakeProvider model =
        FakeProvider.replying("", "", "", GOOD).offering(Mode.STRICT_SCHEMA, Mode.JSON_MODE);

    assertThat(PARTS.withProvider(model).extract("6 hinges").isSuccess()).isFalse();
    assertThat(PARTS.withProvider(model).extract("6 hinges").trace().stepDowns()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "0.7, 3"})
  void aCutOffIsAskedAgainOnlyIfItCouldEndOtherwise(
      double temperature, int paid, @TempDir Path folder) throws IOException {
    ModelServer.Step cut = chat("{\"name\":\"hin", "length");
    Path file = folder.resolve("cut.json");
    Extractor<Part> capped = PARTS.withMaxOutputTokens(20);
    try (ModelServer server = ModelServer.start(cut, cut, cut)) {
      Provider recorder = Recording.record(server.provider().withTemperature(temperature), file);

      assertThat(errorOf(capped.withProvider(recorder).extract("6 hinges")).kind())
          .isEqualTo(ExtractionError.Kind.TRUNCATED);
      assertThat(server.requests()).hasSize(paid);
    }
    assertThat(capped.withProvider(Recording.replay(file)).extract("6 hinges").trace().attempts())
        .hasSize(paid);
  }

  @Test
  void groundingWithNoTextToSearchIsRefused() {
    Input scan = Input.of("").withAttachment(Attachment.of("application/pdf", new byte[] {1}));

    ExtractionError error = errorOf(PARTS.withGrounding().withProvider(prose).extract(scan));

    assertThat(error.kind()).isEqualTo(ExtractionError.Kind.EMPTY_INPUT);
    assertThat(error.message()).contains("only attachments");
    assertThat(calls).hasValue(0);
  }

  @Test
  void partsStopSoonAfterOneHasFailedTheWhole() {
    Extraction<Part> result =
        PARTS.withProvider(prose).withPartLength(200).withMaxConcurrentParts(1).extract(LONG);

    assertThat(errorOf(result).message()).startsWith("Part 1 of");
    assertThat(result.trace().parts()).hasSizeGreaterThan(200);
    assertThat(calls).hasValue(11 * 3);
  }

  @Test
  void tooManyPartsAreRefused() {
    Extractor<Part> inParts = PARTS.withProvider(prose).withPartLength(200);

    assertThat(errorOf(inParts.extract(LONG.repeat(95))).message())
        .contains("over the limit of 5000 (withMaxParts)");
    assertThat(errorOf(inParts.withMaxParts(10).extract(LONG)).kind())
        .isEqualTo(ExtractionError.Kind.INPUT_TOO_LARGE);
    assertThat(errorOf(inParts.extract(Input.of(LONG).withContext("x".repeat(100_000)))).message())
        .contains("its context in each of", "withMaxInputLength");
    assertThat(calls).hasValue(0);
  }
}
