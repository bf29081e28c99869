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
          JSON_MODE | 400 | JSON mode is not enabled for this model
          JSON_MODE | 400 | This response_format type is unavailable now
          """)
  void rejectionsOfAModeOrSchema(Mode mode, int status, String message) {
    assertThat(failure(mode, error(status, message)).kind()).isEqualTo(Kind.MODE_REJECTED);
    assertThat(failure(Mode.PROMPTED, error(status, message)).kind())
        .isNotEqualTo(Kind.MODE_REJECTED);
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
          PROVIDER_FAILED | 200 | {'error':'something odd'}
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
