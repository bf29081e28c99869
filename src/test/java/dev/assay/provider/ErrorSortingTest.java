package dev.assay.provider;

import static dev.assay.support.ModelServer.error;
import static dev.assay.support.ModelServer.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.assay.provider.ProviderException.Kind;
import dev.assay.support.ModelServer;
import dev.assay.support.ModelServer.Step;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorSortingTest {
  private static ProviderException failure(Mode mode, Step response) {
    return catchThrowableOfType(ProviderException.class, () -> Wire.CHAT.complete(mode, response));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          STRICT_SCHEMA | 400 | 'response_format' of type 'json_schema' is not supported with this model
          STRICT_SCHEMA | 400 | output_config.format.schema: property 'maxItems' is not supported
          STRICT_SCHEMA | 400 | The compiled grammar is too large
          STRICT_SCHEMA | 400 | Schema is too complex for compilation
          STRICT_SCHEMA | 400 | Schemas contains too many parameters with union types
          STRICT_SCHEMA | 400 | This model does not support output format
          STRICT_SCHEMA | 400 | The schema produces a constraint that has too many states for serving
          STRICT_SCHEMA | 400 | Request contains an invalid argument.
          STRICT_SCHEMA | 400 | It has features not supported by xgrammar
          STRICT_SCHEMA | 404 | No endpoints found that can handle the requested parameters
          STRICT_SCHEMA | 500 | invalid JSON schema in format
          STRICT_SCHEMA | 500 | invalid format: {}
          STRICT_SCHEMA | 400 | invalid format
          STRICT_SCHEMA | 500 | JSON schema conversion failed
          TOOL_CALL | 400 | smollm2 does not support tools
          TOOL_CALL | 400 | Invalid schema for function 'Part'
          TOOL_CALL | 400 | Thinking mode does not support this tool_choice
          TOOL_CALL | 400 | Function tools with reasoning_effort are not supported
          TOOL_CALL | 500 | tools param requires --jinja flag
          STRICT_SCHEMA | 400 | This model doesn't support the outputConfig field. Remove outputConfig and try again.
          TOOL_CALL | 400 | This model doesn't support the toolConfig.toolChoice.tool field.
          TOOL_CALL | 400 | This model doesn't support the strict field. Remove strict and try again.
          TOOL_CALL | 400 | This model doesn't support tool use in streaming mode.
          JSON_MODE | 400 | JSON mode is not enabled for this model
          JSON_MODE | 400 | This response_format type is unavailable now
          """)
  void rejectionsOfAModeOrSchema(Mode mode, int status, String message) {
    assertThat(failure(mode, error(status, message)).kind()).isEqualTo(Kind.MODE_REJECTED);
    assertThat(failure(Mode.PROMPTED, error(status, message)).kind())
        .isNotEqualTo(Kind.MODE_REJECTED);
    assertThat(ProviderException.ofHttp(status, Map.of(), message).kind())
        .isEqualTo(Kind.MODE_REJECTED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          MODE_REJECTED | 400 | {'error':{'message':'No.','param':'response_format'}}
          MODE_REJECTED | 400 | {'error':{'message':'No.','code':'invalid_json_schema'}}
          MODE_REJECTED | 400 | {'message':'Failed to compile json grammar','code':400}
          MODE_REJECTED | 422 | {'detail':[{'loc':['body','response_format'],'msg':'Extra inputs'}]}
          MODE_REJECTED | 400 | {'error':{'message':'Provider returned error','metadata':{'raw':'Invalid schema for response_format'}}}
          REQUEST_REJECTED | 400 | {'error':{'message':'Bad role; response_format is fine','param':'messages'}}
          REQUEST_REJECTED | 400 | {'error':{'message':'The body does not match the schema of this API'}}
          REQUEST_REJECTED | 400 | {'error':{'message':'does not support tools'}}
          REQUEST_REJECTED | 422 | {'detail':[{'loc':['body','model'],'msg':'Required','input':{'response_format':1}}]}
          REQUEST_REJECTED | 400 | {'echo':{'response_format':1}}
          INPUT_TOO_LARGE | 400 | {'error':{'message':'The maximum context length is 8, response_format included'}}
          INPUT_TOO_LARGE | 400 | {'error':{'code':400,'type':'exceed_context_size_error'}}
          INPUT_TOO_LARGE | 400 | {'error':'the input length exceeds the context length'}
          INPUT_TOO_LARGE | 413 | {}
          INPUT_TOO_LARGE | 400 | {'error':{'message':'input length and max_tokens exceed context limit'}}
          MODE_REJECTED | 400 | {'error':{'message':'response_format is not supported','param':'None'}}
          REQUEST_REJECTED | 400 | {'error':{'message':'The image has an invalid format'}}
          REFUSED | 200 | {'status':'failed','output':[],'error':{'code':'image_content_policy_violation'}}
          RATE_LIMITED | 200 | {'status':'failed','output':[],'error':{'code':'slow_down'}}
          REFUSED | 400 | {'error':{'code':'content_filter'}}
          ACCESS_DENIED | 401 | {}
          ACCESS_DENIED | 402 | {}
          ACCESS_DENIED | 403 | {}
          ACCESS_DENIED | 400 | [{'error':{'details':[{'reason':'API_KEY_INVALID'}]}}]
          ACCESS_DENIED | 400 | {'error':{'message':'Your credit balance is too low'}}
          ACCESS_DENIED | 429 | {'error':{'type':'insufficient_quota'}}
          ACCESS_DENIED | 429 | {'error':{'details':{'error_code':'enforced_spend_limit_reached'}}}
          ACCESS_DENIED | 429 | {'error':{'details':[{'violations':[{'quotaId':'RequestsPerDayPerProject'}]}]}}
          RATE_LIMITED | 429 | {'error':{'details':{'error_code':'schema_compilation_rate_limit_exceeded'},'message':'json schema'}}
          RATE_LIMITED | 200 | {'error':{'code':429,'message':'Provider returned error'}}
          RATE_LIMITED | 200 | {'status':'failed','output':[],'error':{'code':'rate_limit_exceeded'}}
          UNAVAILABLE | 200 | {'status':'failed','output':[],'error':{'code':'server_error'}}
          UNAVAILABLE | 200 | {'choices':[{'finish_reason':'error','error':{'code':502}}]}
          UNAVAILABLE | 200 | {'choices':[{'finish_reason':'insufficient_system_resource'}]}
          UNAVAILABLE | 408 | {}
          UNAVAILABLE | 500 | {'error':'model runner has unexpectedly stopped'}
          UNAVAILABLE | 503 | {'error':{'message':'The json schema service is down'}}
          UNAVAILABLE | 529 | {'error':{'type':'overloaded_error'}}
          MISCONFIGURED | 400 | {'error':{'code':'model_not_found'}}
          MISCONFIGURED | 404 | {'error':'model grammar-7b not found'}
          UNAVAILABLE | 200 | {'error':'something odd'}
          UNAVAILABLE | 200 | {'error':{'type':'timeout_error','message':'Upstream timed out'}}
          UNAVAILABLE | 200 | {'error':{'type':'invalid_request_error','status_code':503}}
          UNAVAILABLE | 498 | {'error':{'message':'Flex tier capacity exceeded'}}
          REQUEST_REJECTED | 200 | {'error':{'type':'invalid_request_error','message':'No.'}}
          RATE_LIMITED | 200 | {'object':'error','code':'429','message':'No.'}
          ACCESS_DENIED | 200 | {'error':{'type':'authentication_error'}}
          ACCESS_DENIED | 429 | {'error':{'code':'1113','message':'Insufficient balance or no resource package.'}}
          ACCESS_DENIED | 429 | {'error':{'type':'exceeded_current_quota_error'}}
          ACCESS_DENIED | 429 | {'error':{'code':429,'message':'Your project has exceeded its monthly spending cap.'}}
          ACCESS_DENIED | 400 | {'code':'invalid-argument','error':'Incorrect API key provided.'}
          ACCESS_DENIED | 400 | {'error':{'details':{'error_code':'organization_on_hold'}}}
          ACCESS_DENIED | 400 | {'error':{'code':'blocked_api_access'}}
          MISCONFIGURED | 400 | {'code':'invalid-argument','error':'Model not found: m'}
          MISCONFIGURED | 400 | {'error':{'message':'The supported API model names are a or b, but you passed m.'}}
          REQUEST_REJECTED | 400 | {'error':{'message':'Cannot read: insufficient balance, model not found'}}
          INPUT_TOO_LARGE | 400 | {'error':{'details':{'error_code':'document_text_limit_exceeded'}}}
          INPUT_TOO_LARGE | 400 | {'error':'The number of tokens to keep from the initial prompt is greater than the context length'}
          INPUT_TOO_LARGE | 400 | {'error':'However, the model is loaded with context length of only 4096 tokens'}
          INPUT_TOO_LARGE | 400 | {'message':'The decoder prompt (length 5951) is longer than the maximum model length of 4096.'}
          INPUT_TOO_LARGE | 500 | {'error':{'message':'Requested tokens (900) exceed context window of 512'}}
          INPUT_TOO_LARGE | 400 | {'error':'prompt too long; exceeded max context length by 9 tokens'}
          INPUT_TOO_LARGE | 400 | {'error':'The maximum prompt length is 131072 but the request contains 537812 tokens'}
          """)
  void errorsOfAnyLayout(Kind kind, int status, String body) {
    assertThat(failure(Mode.STRICT_SCHEMA, status(status, body.replace('\'', '"'))).kind())
        .isEqualTo(kind);
  }

  @Test
  void aBrokenConversationIsNoRejectionOfTools() {
    var response = error(400, "Function call is missing a thought_signature, which tools require");

    assertThat(failure(Mode.TOOL_CALL, response).kind()).isEqualTo(Kind.REQUEST_REJECTED);
  }

  @Test
  void aRefusedSettingIsMisconfiguredOnlyIfTheUserMadeIt() {
    try (var server = ModelServer.start(error(400, "Unsupported parameter: 'temperature'"))) {
      Function<HttpProvider, Kind> kind =
          provider ->
              catchThrowableOfType(
                      ProviderException.class,
                      () -> provider.complete(Wire.request(Mode.STRICT_SCHEMA)))
                  .kind();

      assertThat(kind.apply(server.provider())).isEqualTo(Kind.REQUEST_REJECTED);
      assertThat(kind.apply(server.provider().withTemperature(1))).isEqualTo(Kind.MISCONFIGURED);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          REQUEST_REJECTED | {"message":"The upload was stopped"}
          REQUEST_REJECTED | {"message":"Rethinking is effortless at these temperatures"}
          REQUEST_REJECTED | {"message":"Cannot read: the temperature was 38.5","param":"messages"}
          MISCONFIGURED | {"message":"Invalid value at generation_config.topP"}
          MISCONFIGURED | {"message":"top_p is not supported"}
          MISCONFIGURED | {"message":"Unsupported value","param":"reasoning.effort"}
          """)
  void aSettingIsBlamedOnlyByItsWholeName(Kind kind, String error) {
    try (var server = ModelServer.start(status(400, "{\"error\":" + error + "}"))) {
      HttpProvider tuned =
          server.provider().withTopP(0.9).withTemperature(1).withReasoningEffort("low");

      assertThat(
              catchThrowableOfType(
                      ProviderException.class, () -> tuned.complete(Wire.request(Mode.PROMPTED)))
                  .kind())
          .isEqualTo(kind);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PT11.5S | Please try again in 11.5s. Need more? | tokens=40s
          PT2M59.56S | Please try again in 2m59.56s |
          PT0.02S | Please try again in 20ms. |
          PT8S | Please retry after 8 seconds. Please go here |
          PT12S | Slow down | tokens=12s requests=1m26.4s remaining-requests=999
          PT1M26.4S | Slow down | tokens=12s requests=1m26.4s remaining-requests=0
          PT12S | Slow down | tokens=12
          | Slow down | tokens=0s
          | Please try again in 5 steps | tokens=soon
          """)
  void waitsInTheMessageOrInTheResetHeaders(Duration wait, String message, String headers) {
    Step response = error(429, message);
    for (String header : headers == null ? new String[0] : headers.split(" ", -1)) {
      String[] pair = header.split("=", -1);
      String prefix = pair[0].startsWith("remaining") ? "x-ratelimit-" : "x-ratelimit-reset-";
      response = response.withHeader(prefix + pair[0], pair[1]);
    }

    assertThat(failure(Mode.PROMPTED, response).retryAfter()).isEqualTo(Optional.ofNullable(wait));
  }

  @Test
  void aResetMayBeATimestampInTheBodyAndCountsOnlyForARateLimit() {
    String body =
        "{\"error\":{\"code\":429,\"metadata\":{\"headers\":{\"X-RateLimit-Reset\":\"%d\"}}}}"
            .formatted(System.currentTimeMillis() + 3_600_000);
    Step outage = status(503, "").withHeader("x-ratelimit-reset-tokens", "6m0s");

    assertThat(failure(Mode.PROMPTED, status(429, body)).retryAfter().orElseThrow())
        .isBetween(Duration.ofMinutes(50), Duration.ofMinutes(61));
    assertThat(failure(Mode.PROMPTED, outage).retryAfter()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"400, true, UNAVAILABLE", "429, false, ACCESS_DENIED", "500, false, PROVIDER_FAILED"})
  void theServersAdviceOnRetryingIsTaken(int status, String advice, Kind kind) {
    var response = status(status, "").withHeader("x-should-retry", advice);

    assertThat(failure(Mode.PROMPTED, response).kind()).isEqualTo(kind);
  }

  @ParameterizedTest
  @CsvSource({
    "Retry-After, 7, PT7S",
    "Retry-After, 0, PT0S",
    "Retry-After, 0.5, PT0.5S",
    "retry-after-ms, 12.5, PT0.0125S",
    "Retry-After, 'Wed, 21 Oct 2015 07:28:00 GMT', PT0S",
    "Retry-After, 99999999999999999999, PT2562047H47M16.854775807S",
    "Retry-After, -3,",
    "Retry-After, soon,"
  })
  void statedWaits(String header, String value, Duration wait) {
    for (int status : new int[] {408, 429, 503}) {
      assertThat(failure(Mode.PROMPTED, status(status, "").withHeader(header, value)).retryAfter())
          .isEqualTo(Optional.ofNullable(wait));
    }
  }

  @Test
  void theServersWordsStayOutOfTheMessage() {
    ProviderException failure = failure(Mode.PROMPTED, status(502, "<p>Ann's diagnosis</p>"));

    assertThat(failure).hasMessageContaining("HTTP 502").hasMessageNotContaining("diagnosis");
    assertThat(failure.detail()).isEqualTo("<p>Ann's diagnosis</p>");
  }

  @ParameterizedTest
  @ValueSource(strings = {"invalid_image", "image_too_large", "unsupported_image_media_type"})
  void aBadImageUnderHttp200RejectsThisRequestAlone(String code) {
    var failed = status(200, "{\"status\":\"failed\",\"error\":{\"code\":\"" + code + "\"}}");
    Message image = Message.user("see", List.of(Attachment.of("image/png", new byte[] {1})));
    try (var server = ModelServer.start(failed)) {
      ProviderException failure =
          catchThrowableOfType(
              ProviderException.class,
              () -> Wire.RESPONSES.at(server).complete(Wire.request(Mode.STRICT_SCHEMA, image)));

      assertThat(failure.kind()).isEqualTo(Kind.REQUEST_REJECTED);
    }
  }
}
