package dev.assay.provider;

import static dev.assay.provider.Wire.GOOD;
import static dev.assay.support.ModelServer.ok;
import static dev.assay.support.ModelServer.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.support.ModelServer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ReplyReadingTest {
  private static Reply read(Wire wire, String singleQuoted) throws Exception {
    return wire.complete(Mode.STRICT_SCHEMA, ok(Wire.json(singleQuoted).toString()));
  }

  @ParameterizedTest
  @EnumSource
  void textArrivesUnchanged(Wire wire) throws Exception {
    String text = " {\"name\":\"größe 😀 \\n\"}\n";

    Reply reply = wire.complete(Mode.PROMPTED, wire.says(text));

    assertThat(reply.text()).isEqualTo(text);
    assertThat(reply.stopReason()).isEqualTo(StopReason.COMPLETE);
    assertThat(reply.note()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void argumentsKeepRepeatedKeysAndExactNumbersAtAnySizeOrDepth(Wire wire) throws Exception {
    String arguments =
        "{ \"é😀\": 0.1000000000000000000010, \"qty\":1e999999999,\"qty\" : 2, \"pad\":\"%s\",\"deep\":%s }"
            .formatted("x".repeat(70_000), "[".repeat(5_000) + "]".repeat(5_000));

    Reply reply = wire.complete(Mode.TOOL_CALL, wire.callsTwice(arguments));

    assertThat(reply.toolCalls())
        .extracting(ToolCall::id, ToolCall::arguments)
        .containsExactly(tuple("c1", arguments), tuple("c2", arguments));
  }

  @ParameterizedTest
  @CsvSource({
    "CHAT, length, TRUNCATED",
    "CHAT, model_length, TRUNCATED",
    "CHAT, content_filter, REFUSED",
    "CHAT, MAX_TOKENS, TRUNCATED",
    "CHAT, sensitive, REFUSED",
    "RESPONSES, max_output_tokens, TRUNCATED",
    "RESPONSES, reasoning_deadline_exceeded, TRUNCATED",
    "RESPONSES, content_filter, REFUSED",
    "RESPONSES, steered, UNKNOWN",
    "ANTHROPIC, max_tokens, TRUNCATED",
    "ANTHROPIC, model_context_window_exceeded, TRUNCATED",
    "ANTHROPIC, refusal, REFUSED",
    "ANTHROPIC, schema_enforcement_failed, MALFORMED",
    "ANTHROPIC, pause_turn, UNKNOWN",
    "GEMINI, MAX_TOKENS, TRUNCATED",
    "GEMINI, CONTINUATION, TRUNCATED",
    "GEMINI, RECITATION, REFUSED",
    "GEMINI, MODEL_ARMOR, REFUSED",
    "GEMINI, MALFORMED_FUNCTION_CALL, MALFORMED",
    "GEMINI, OTHER, UNKNOWN",
    "OLLAMA, length, TRUNCATED",
    "OLLAMA, load, UNKNOWN"
  })
  void stopReasonsAreSortedAndNamed(Wire wire, String reason, StopReason expected)
      throws Exception {
    Reply reply = wire.complete(Mode.STRICT_SCHEMA, wire.stops(GOOD, reason));

    assertThat(reply.stopReason()).isEqualTo(expected);
    assertThat(reply.note().orElseThrow()).contains(reason);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "CHAT")
  void noStopReasonIsNotSuccess(Wire wire) throws Exception {
    assertThat(wire.complete(Mode.PROMPTED, wire.stops(GOOD, "")).stopReason())
        .isEqualTo(StopReason.UNKNOWN);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CHAT | {'choices':[{'message':{}}],'usage':{'prompt_tokens':100,'completion_tokens':50,'prompt_tokens_details':{'cached_tokens':80},'completion_tokens_details':{'reasoning_tokens':30}}}
          CHAT | {'choices':[{'message':{}}],'usage':{'prompt_tokens':100,'completion_tokens':50,'prompt_cache_hit_tokens':80,'completion_tokens_details':{'reasoning_tokens':30}}}
          CHAT | {'choices':[{'message':{}}],'usage':{'prompt_tokens':100,'completion_tokens':20,'total_tokens':150,'prompt_tokens_details':{'cached_tokens':80},'completion_tokens_details':{'reasoning_tokens':30}}}
          RESPONSES | {'output':[],'usage':{'input_tokens':100,'output_tokens':50,'input_tokens_details':{'cached_tokens':80},'output_tokens_details':{'reasoning_tokens':30}}}
          ANTHROPIC | {'content':[],'usage':{'input_tokens':5,'cache_creation_input_tokens':15,'cache_read_input_tokens':80,'output_tokens':50,'output_tokens_details':{'thinking_tokens':30}}}
          GEMINI | {'usageMetadata':{'promptTokenCount':100,'cachedContentTokenCount':80,'candidatesTokenCount':20,'thoughtsTokenCount':30}}
          """)
  void totalsIncludeCachedAndReasoningTokens(Wire wire, String body) throws Exception {
    assertThat(read(wire, body).usage())
        .isEqualTo(
            Usage.of(100, 50)
                .withCachedTokens(80)
                .withCacheWriteTokens(wire == Wire.ANTHROPIC ? 15 : 0)
                .withReasoningTokens(30));
  }

  @Test
  void impossibleCountsAreZero() throws Exception {
    String body =
        "{'message':{'content':'x'},'prompt_eval_count':-1,'eval_count':99999999999999999999999999999999}";

    assertThat(read(Wire.OLLAMA, body).usage()).isEqualTo(Usage.NONE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          CHAT | {'choices':[{'message':{'refusal':'','content':[{'type':'thinking','text':'no'},{'type':'text','text':'yes'}]}}]}
          RESPONSES | {'output':[{'type':'message','phase':'final_answer','content':[{'type':'output_text','text':'yes'}]},{'type':'message','phase':'commentary','content':[{'type':'output_text','text':'no'}]}]}
          ANTHROPIC | {'content':[{'type':'novel','text':'no'},{'type':'text','text':'yes'}]}
          GEMINI | {'candidates':[{'content':{'parts':[{'text':'no','thought':true},{'text':'y'},{'text':'es'}]}}]}
          OLLAMA | {'message':{'thinking':'no','content':'yes'}}
          """)
  void onlyTheAnswerIsText(Wire wire, String body) throws Exception {
    assertThat(read(wire, body).text()).isEqualTo("yes");
  }

  @Test
  void anErrorWithNothingInItIsNone() throws Exception {
    String body = "{'error':{'code':0,'message':''},'choices':[{'message':{'content':'yes'}}]}";

    assertThat(read(Wire.CHAT, body).text()).isEqualTo("yes");
  }

  @Test
  void blockedPromptIsARefusal() throws Exception {
    Reply reply = read(Wire.GEMINI, "{'promptFeedback':{'blockReason':'BLOCKLIST'}}");

    assertThat(reply.stopReason()).isEqualTo(StopReason.REFUSED);
    assertThat(reply.note().orElseThrow()).contains("BLOCKLIST");
  }

  @Test
  void outputThatGroqRejectsIsAReplyToRepair() throws Exception {
    String body =
        "{'error':{'code':'json_validate_failed','message':'bad json"
            + " schema','failed_generation':'{1'}}";

    Reply reply = Wire.CHAT.complete(Mode.STRICT_SCHEMA, status(400, Wire.json(body).toString()));

    assertThat(reply.text()).isEqualTo("{1");
    assertThat(reply.stopReason()).isEqualTo(StopReason.COMPLETE);
  }

  @Test
  void outputThatLlamaCppCannotParseIsMalformed() throws Exception {
    var failure = ModelServer.error(500, "The output does not match the expected format");

    assertThat(Wire.CHAT.complete(Mode.TOOL_CALL, failure).stopReason())
        .isEqualTo(StopReason.MALFORMED);
  }

  @ParameterizedTest
  @EnumSource
  void bodiesThatAreNoReplyAreAnOutage(Wire wire) {
    for (String body :
        List.of(
            "",
            "<html>",
            "{}",
            "[]",
            "null",
            "7",
            "{\"choices\":[",
            "{} {}",
            "[".repeat(200_000))) {
      assertThatThrownBy(() -> wire.complete(Mode.PROMPTED, ok(body)))
          .isInstanceOfSatisfying(
              ProviderException.class,
              e -> assertThat(e.kind()).isEqualTo(ProviderException.Kind.UNAVAILABLE));
    }
  }
}
