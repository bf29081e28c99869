package dev.assay.provider;

import static dev.assay.support.ModelServer.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.assay.provider.ProviderException.Kind;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@link ProviderException#ofHttp}, beside what a built-in provider makes of the same response. */
class HttpErrorTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MODE_REJECTED | 400 | Validation | This model doesn't support the outputConfig field. |
          INPUT_TOO_LARGE | 400 | Validation | Input is too long for requested model. |
          INPUT_TOO_LARGE | 400 | Validation | Too many input tokens. Max input tokens: 8192, request input token count: 9000 |
          INPUT_TOO_LARGE | 400 | Validation | The model returned the following errors: prompt is too long: 200049 tokens > 200000 maximum |
          MISCONFIGURED | 400 | Validation | The provided model identifier is invalid. |
          MISCONFIGURED | 400 | Validation | Invocation of model ID m with on-demand throughput isn’t supported. |
          MISCONFIGURED | 404 | ResourceNotFound | This model version has reached the end of its life. |
          REQUEST_REJECTED | 400 | Validation | A conversation must start with a user message. |
          REQUEST_REJECTED | 400 | Validation | The maximum tokens you requested exceeds the model limit of 2048. | 2048
          ACCESS_DENIED | 400 | ServiceQuotaExceeded | Your request exceeds the service quota for your account. |
          ACCESS_DENIED | 403 | AccessDenied | You don't have access to the model with the specified model ID. |
          ACCESS_DENIED | 429 | Throttling | Too many tokens per day, please wait before trying again. |
          RATE_LIMITED | 429 | Throttling | Too many tokens, please wait before trying again. |
          RATE_LIMITED | 429 | ModelNotReady | The model is not ready. |
          UNAVAILABLE | 408 | ModelTimeout | Model has timed out in processing the request. |
          UNAVAILABLE | 424 | ModelError | The system encountered an unexpected error during processing. |
          UNAVAILABLE | 503 | ServiceUnavailable | Bedrock is unable to process your request. |
          INPUT_TOO_LARGE | 400 | | maximum context length is 8000 tokens. However, you requested 9096 tokens (5000 in the messages, 4096 in the completion) | 3000
          INPUT_TOO_LARGE | 400 | | maximum context length is 8000 tokens. However, you requested about 9096 tokens (5000 of text input, 4096 in the output) | 3000
          INPUT_TOO_LARGE | 400 | | maximum context length is 8000 tokens. However, you requested 13096 tokens (9000 in the messages, 4096 in the completion) |
          INPUT_TOO_LARGE | 400 | | maximum context length is 8000 tokens. However, you requested 4096 output tokens | 2048
          MISCONFIGURED | 307 | | Moved |
          """)
  void theKindAndTheRoomAreThoseOfABuiltInProvider(
      Kind kind, int status, String awsClass, String message, Integer room) {
    String type = awsClass == null ? "" : awsClass + "Exception:http://example.invalid/coral/";
    String body = "{\"message\":\"" + message + "\"}";
    var response = status(status, body).withHeader("x-amzn-errortype", type);

    for (ProviderException failure :
        List.of(
            ProviderException.ofHttp(status, Map.of("X-Amzn-ErrorType", List.of(type)), body),
            catchThrowableOfType(
                ProviderException.class, () -> Wire.CHAT.complete(Mode.STRICT_SCHEMA, response)))) {
      assertThat(failure.kind()).isEqualTo(kind);
      assertThat(failure.outputRoom())
          .isEqualTo(room == null ? OptionalInt.empty() : OptionalInt.of(room));
      assertThat(failure.detail()).isEqualTo(message);
      assertThat(failure).hasMessageStartingWith("HTTP " + status).hasMessageNotContaining(message);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "throttlingException, RATE_LIMITED",
    "com.amazon.bedrock#ValidationException, REQUEST_REJECTED",
    "modelStreamErrorException, UNAVAILABLE"
  })
  void anErrorInAStreamHasTheKindOfItsClass(String type, Kind kind) {
    var headers = Map.of("x-amzn-errortype", List.of(type));

    assertThat(ProviderException.ofHttp(200, headers, "{\"message\":\"No.\"}").kind())
        .isEqualTo(kind);
  }

  @Test
  void headersAreTakenAsAnyClientListsThem() {
    Map<String, List<String>> headers = new HashMap<>();
    headers.put(null, List.of("HTTP/1.1 429 Too Many Requests"));
    headers.put(":status", List.of("429"));
    headers.put("Server", List.of("Zürich"));
    headers.put("Vary", List.of());
    headers.put("RETRY-AFTER", List.of("7"));

    ProviderException failure = ProviderException.ofHttp(429, headers, "");

    assertThat(failure.kind()).isEqualTo(Kind.RATE_LIMITED);
    assertThat(failure.retryAfter()).contains(Duration.ofSeconds(7));
  }

  @Test
  void aSuccessWithNoErrorInItIsAnOutageAndALongBodyIsCut() {
    ProviderException failure = ProviderException.ofHttp(200, Map.of(), "x".repeat(50_000));

    assertThat(failure.kind()).isEqualTo(Kind.UNAVAILABLE);
    assertThat(failure.detail()).startsWith("xxx").hasSizeLessThan(2_100);
  }
}
