package dev.assay.provider;

import static dev.assay.provider.Outcomes.ORDER;
import static dev.assay.provider.Outcomes.errorOf;
import static dev.assay.provider.Outcomes.parts;
import static dev.assay.provider.Wire.GOOD;
import static dev.assay.provider.Wire.NONE_ORDERED;
import static dev.assay.support.ModelServer.chat;
import static dev.assay.support.ModelServer.error;
import static dev.assay.support.Watched.watch;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.ExtractionError.Kind;
import dev.assay.support.ModelServer;
import dev.assay.support.ModelServer.Step;
import dev.assay.testing.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Servers that refuse a request because its output cap does not fit. */
class OutputCapTest {
  private static final String OLDER_VLLM =
      "This model's maximum context length is 4096 tokens. However, you requested $TOTAL tokens"
          + " ($IN in the messages, $CAP in the completion).";
  private static final String NEWER_VLLM =
      "This model's maximum context length is 4096 tokens. However, you requested $CAP output"
          + " tokens and your prompt contains at least 1 input tokens.";

  @TempDir Path folder;

  /** A context of 4,096 tokens, against which the cap counts. */
  private static Step server(int input, String wording, Step otherwise) {
    return (exchange, request) -> {
      int cap = request.json().path("max_tokens").intValue();
      String message =
          wording
              .replace("$TOTAL", "" + (input + cap))
              .replace("$IN", "" + input)
              .replace("$CAP", "" + cap);
      (input + cap > 4_096 ? error(400, message) : otherwise).respond(exchange, request);
    };
  }

  private static List<Integer> caps(ModelServer server) {
    return server.requests().stream()
        .map(sent -> sent.json().path("max_tokens").intValue())
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "4015 | " + OLDER_VLLM,
        "2048 | " + NEWER_VLLM,
        "4015 | 'max_tokens' is too large: $CAP. This model's maximum context length is 4096 tokens"
            + " and your request has $IN input tokens",
        "2048 | max_tokens=$CAP cannot be greater than max_model_len=max_total_tokens=4096.",
        "4015 | Requested token count exceeds the model's maximum context length of 4096 tokens."
            + " You requested a total of $TOTAL tokens",
        "4015 | `inputs` tokens + `max_new_tokens` must be <= 4096. Given: $IN `inputs` tokens and"
            + " $CAP `max_new_tokens`",
        "4015 | input length and `max_tokens` exceed context limit: $IN + $CAP > 4096",
        "512 | `max_tokens` must be less than or equal to `512`",
        "2000 | max_tokens is too large: $CAP. This model supports at most 2000 completion tokens"
      })
  void theDefaultCapIsLoweredAndNoAttemptIsSpent(int lowered, String wording) {
    try (var server = ModelServer.start(server(81, wording, chat(GOOD)))) {
      Extraction<Part> result =
          parts(server.provider()).withMaxAttempts(1).withMaxTransportRetries(0).extract(ORDER);

      assertThat(result.orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(caps(server)).containsExactly(4_096, lowered);
    }
  }

  @Test
  void theUsersOwnCapStaysAndIsNamed() {
    try (var server = ModelServer.start(server(81, OLDER_VLLM, chat(GOOD)))) {
      ExtractionError error =
          errorOf(parts(server.provider()).withMaxOutputTokens(4_096).extract(ORDER));

      assertThat(error.kind()).isEqualTo(Kind.INPUT_TOO_LARGE);
      assertThat(error.message()).contains("withMaxOutputTokens");
      assertThat(caps(server)).containsExactly(4_096);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {"1 | " + OLDER_VLLM, "6 | " + NEWER_VLLM})
  void anInputThatLeavesNoRoomIsTooLarge(int requests, String wording) {
    try (var server = ModelServer.start(server(4_050, wording, chat(GOOD)))) {
      assertThat(errorOf(parts(server.provider()).extract(ORDER)).kind())
          .isEqualTo(Kind.INPUT_TOO_LARGE);
      assertThat(server.requests()).hasSize(requests);
    }
  }

  @Test
  void aLoweredCapIsNotRaisedAgain() {
    try (var server = ModelServer.start(server(81, OLDER_VLLM, chat("{", "length")))) {
      assertThat(errorOf(parts(server.provider()).extract(ORDER)).kind()).isEqualTo(Kind.TRUNCATED);
      assertThat(caps(server)).containsOnlyOnce(4_096).containsOnly(4_096, 4_015);
    }
  }

  @Test
  void aServerThatAlwaysWantsOneTokenLessIsGivenUpOn() {
    Step stingy =
        (exchange, request) ->
            error(
                    400,
                    "It supports at most %d completion tokens"
                        .formatted(request.json().path("max_tokens").intValue() - 1))
                .respond(exchange, request);
    try (var server = ModelServer.start(stingy)) {
      assertThat(errorOf(parts(server.provider()).extract(ORDER)).kind())
          .isEqualTo(Kind.REQUEST_REJECTED);
      assertThat(server.requests()).hasSize(9);
    }
  }

  @Test
  void aLoweringIsStreamedRepairedAndReplayed() throws IOException {
    Path file = folder.resolve("calls.json");
    try (var server =
        ModelServer.start(
            server(81, OLDER_VLLM, chat(GOOD)),
            chat(NONE_ORDERED),
            server(140, OLDER_VLLM, chat(GOOD)))) {
      assertThat(watch(parts(Recording.record(server.provider(), file))).result().orElseThrow())
          .isEqualTo(Part.HINGES);
      assertThat(caps(server)).containsExactly(4_096, 4_015, 4_015, 3_956);
    }
    assertThat(watch(parts(Recording.replay(file))).result().orElseThrow()).isEqualTo(Part.HINGES);
  }
}
