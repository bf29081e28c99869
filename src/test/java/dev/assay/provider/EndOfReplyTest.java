package dev.assay.provider;

import static dev.assay.provider.Outcomes.ORDER;
import static dev.assay.provider.Outcomes.errorOf;
import static dev.assay.provider.Outcomes.parts;
import static dev.assay.provider.Streams.serve;
import static dev.assay.provider.Wire.GOOD;
import static dev.assay.support.ModelServer.chat;
import static dev.assay.support.ModelServer.error;
import static dev.assay.support.ModelServer.ok;
import static dev.assay.support.ModelServer.status;
import static dev.assay.support.Watched.chunks;
import static dev.assay.support.Watched.watch;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extraction;
import dev.assay.ExtractionError.Kind;
import dev.assay.Extractor;
import dev.assay.internal.support.json.Json;
import dev.assay.support.ModelServer;
import dev.assay.support.ModelServer.Step;
import dev.assay.testing.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which real servers end a reply, or fail to. */
class EndOfReplyTest {
  private static final String HALF = "{\"name\":\"hin";

  @TempDir Path folder;

  private static Step withUsage(String content, String finish, int read, int written) {
    return ok(
        """
        {"choices":[{"message":{"content":%s},"finish_reason":%s}],
         "usage":{"prompt_tokens":%d,"completion_tokens":%d}}
        """
            .formatted(Json.quote(content), finish, read, written));
  }

  private static String chunk(String content, String finish) {
    return Streams.framed(
        Wire.CHAT,
        "{\"choices\":[{\"delta\":{\"content\":%s},\"finish_reason\":%s}]}"
            .formatted(Json.quote(content), finish));
  }

  private static Extraction<Part> extract(Step response) {
    try (var server = ModelServer.start(response)) {
      return parts(server.provider()).withMaxTransportRetries(0).extract(ORDER);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "eos", "eos_token", "end", "end_turn", "stop_sequence", "STOP", "COMPLETE"})
  void otherServersWordsForANormalEndGiveTheValue(String word) {
    assertThat(extract(chat(GOOD, word)).orElseThrow()).isEqualTo(Part.HINGES);
  }

  @Test
  void withNoStopReasonTheLengthDecides() {
    assertThat(extract(withUsage(GOOD, "null", 80, 12)).orElseThrow()).isEqualTo(Part.HINGES);
    assertThat(errorOf(extract(withUsage(GOOD, "null", 80, 16_384))).kind())
        .isEqualTo(Kind.TRUNCATED);
    assertThat(errorOf(extract(chat(GOOD + " ".repeat(5_000), ""))).kind())
        .isEqualTo(Kind.PROVIDER_FAILED);
  }

  @Test
  void aStreamWithNoStopReasonNeedsItsEndMarkAndWholeJson() {
    String done = Streams.framed(Wire.CHAT, "[DONE]");
    try (var server =
        ModelServer.start(
            serve(List.of(chunk(GOOD, "null"), done)),
            serve(List.of(chunk(HALF, "null"), done)),
            serve(List.of(chunk(GOOD, "null"))))) {
      Extractor<Part> parts = parts(server.provider()).withMaxTransportRetries(0);

      assertThat(watch(parts).result().orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(errorOf(watch(parts).result()).kind()).isEqualTo(Kind.UNAVAILABLE);
      assertThat(errorOf(watch(parts).result()).kind()).isEqualTo(Kind.UNAVAILABLE);
    }
  }

  @Test
  void anIncompleteResponseIsNoValueWhateverItsReason() throws Exception {
    assertThat(
            Wire.RESPONSES.complete(Mode.PROMPTED, Wire.RESPONSES.stops(GOOD, "stop")).stopReason())
        .isEqualTo(StopReason.UNKNOWN);
  }

  static Stream<Step> outages() {
    Function<String, Step> afterHalf = event -> serve(List.of(chunk(HALF, "null"), event));
    return Stream.of(
        chat(HALF, "error"),
        chat(GOOD, "network_error"),
        chat("", ""),
        ok("{\"choices\":[]}"),
        ok("<html>Bad gateway</html>"),
        ok("\n\n"),
        afterHalf.apply(chunk("", "\"error\"")),
        afterHalf.apply("data: {\"error\":{\"message\":\"Busy\",\"status_code\":503}}\n\n"),
        afterHalf.apply("data: {\"error\":{\"message\":\"Request timed out\"}}\n\n"),
        afterHalf.apply("event: error\ndata: upstream request timeout\n\n"));
  }

  @ParameterizedTest
  @MethodSource("outages")
  void aSuccessThatCarriesNoReplyIsRetriedAndThenFallsBack(Step outage) {
    for (boolean streams : new boolean[] {false, true}) {
      try (var server = ModelServer.start(outage);
          var fallback = ModelServer.replying(GOOD)) {
        Extractor<Part> parts =
            parts(server.provider()).withMaxTransportRetries(1).withFallbacks(fallback.provider());

        Extraction<Part> result = streams ? watch(parts).result() : parts.extract(ORDER);

        assertThat(result.orElseThrow()).isEqualTo(Part.HINGES);
        assertThat(server.requests()).hasSize(2);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aStreamThatWasNotAskedForIsRead(Wire wire) {
    try (var server =
        ModelServer.start(serve(Streams.events(wire, Mode.STRICT_SCHEMA, chunks(GOOD, 5))))) {
      Extraction<Part> result = parts(wire.at(server)).extract(ORDER);

      assertThat(result.orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(result.trace().usage()).isEqualTo(Usage.of(7, 9));
      assertThat(server.requests()).hasSize(1);
    }
  }

  @Test
  void anErrorAfterACutOffIsStillACutOff() {
    String error = "{\"error\":{\"code\":400,\"message\":\"%s\"},\"usage\":{\"prompt_tokens\":43}}";
    List<String> events =
        List.of(chunk(HALF, "\"length\""), Streams.framed(Wire.CHAT, error.formatted("No more")));
    try (var server = ModelServer.start(serve(events))) {
      Extraction<Part> result = watch(parts(server.provider()).withMaxAttempts(1)).result();

      assertThat(errorOf(result).kind()).isEqualTo(Kind.TRUNCATED);
      assertThat(result.trace().usage().inputTokens()).isEqualTo(43);
    }
    assertThat(errorOf(extract(ok(error.formatted("Token limit reached")))).kind())
        .isEqualTo(Kind.TRUNCATED);
  }

  @Test
  void outputThatGroqCannotParseCostsAnAttemptAndItsDraftIsNoAnswer() {
    String body =
        "{\"error\":{\"code\":\"output_parse_failed\",\"failed_generation\":%s}}"
            .formatted(Json.quote("Perhaps " + Streams.DRAFT));
    try (var server = ModelServer.start(status(400, body), chat(GOOD))) {
      Extraction<Part> result = parts(server.provider()).extract(ORDER);

      assertThat(result.orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(result.trace().attempts()).hasSize(2);
      assertThat(server.body(1)).isEqualTo(server.body(0));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "GEMINI, CONTINUATION",
    "ANTHROPIC, model_context_window_exceeded",
    "CHAT, model_length"
  })
  void aCutOffThatNoCapLiftsIsPaidForOnceAlsoInAReplay(Wire wire, String word) throws IOException {
    Path file = folder.resolve("calls.json");
    try (var server = ModelServer.start(wire.stops(HALF, word))) {
      Extraction<Part> live = parts(Recording.record(wire.at(server), file)).extract(ORDER);
      Extraction<Part> replayed = parts(Recording.replay(file)).extract(ORDER);

      assertThat(errorOf(live).kind()).isEqualTo(Kind.TRUNCATED);
      assertThat(errorOf(live).message()).contains(word).doesNotContain("withMaxOutputTokens");
      assertThat(errorOf(replayed).message()).isEqualTo(errorOf(live).message());
      assertThat(server.requests()).hasSize(1);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          请在收到货物后三十天内付款。 | 1.9
          商品の到着後三十日以内にお支払いください。 | 2.0
          กรุณาชำระเงินภายในสามสิบวัน | 4.5
          hinge,6,latch,12,bolt,40; | 3.0
          कृपया_तीस_दिनों_में_भुगतान_करें। | 4.5
          """)
  void aDroppedInputIsNoticedInTextsWithoutSpaces(String sentence, double densest) {
    String text = sentence.repeat(78_000 / sentence.length() + 1);
    int whole = (int) (text.length() / densest);
    try (var server =
        ModelServer.start(
            withUsage(GOOD, "\"stop\"", 2_050, 12), withUsage(GOOD, "\"stop\"", whole, 12))) {
      assertThat(errorOf(parts(server.provider()).extract(text)).kind())
          .isEqualTo(Kind.INPUT_TOO_LARGE);
      assertThat(parts(server.provider()).extract(text).orElseThrow()).isEqualTo(Part.HINGES);
    }
  }
}
