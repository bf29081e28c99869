package dev.assay.internal.wire;

import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.assay.internal.support.json.Json;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.StopReason;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What servers' words for the end of a reply mean. One table serves every format, in any letter
 * case, because gateways pass on the words of whichever server stands behind them.
 */
public final class StopWords {
  private enum Meaning {
    FINISHED,
    HIT_CAP,
    /** Cut off by something that a larger cap does not move. */
    HIT_SERVER_LIMIT,
    REFUSED,
    MALFORMED,
    SERVER_FAILED,
    UNKNOWN
  }

  private static final Map<String, Meaning> WORDS =
      Stream.of(
              // OpenAI: openai-openapi, for Chat Completions and Responses
              row(Meaning.FINISHED, "stop tool_calls function_call completed"),
              row(Meaning.HIT_CAP, "length max_output_tokens"),
              row(Meaning.HIT_CAP, "max_messages reasoning_deadline_exceeded"),
              row(Meaning.REFUSED, "content_filter"),
              row(Meaning.SERVER_FAILED, "failed"),
              // Anthropic: @anthropic-ai/sdk 1.25.0
              row(Meaning.FINISHED, "end_turn tool_use stop_sequence"),
              row(Meaning.HIT_CAP, "max_tokens"),
              row(Meaning.HIT_SERVER_LIMIT, "model_context_window_exceeded"),
              row(Meaning.REFUSED, "refusal"),
              row(Meaning.MALFORMED, "schema_enforcement_failed"),
              row(Meaning.SERVER_FAILED, "server_timeout"),
              // Gemini: @google/genai 2.32.0
              row(Meaning.HIT_SERVER_LIMIT, "continuation"),
              row(Meaning.REFUSED, "safety recitation blocklist prohibited_content spii language"),
              row(Meaning.REFUSED, "image_safety image_prohibited_content image_recitation"),
              row(Meaning.REFUSED, "model_armor"),
              row(Meaning.MALFORMED, "malformed_function_call malformed_response"),
              row(Meaning.MALFORMED, "unexpected_tool_call too_many_tool_calls"),
              // Bedrock: @aws-sdk/client-bedrock-runtime 3.1197.0
              row(Meaning.REFUSED, "guardrail_intervened content_filtered"),
              row(Meaning.MALFORMED, "malformed_model_output malformed_tool_use"),
              // Mistral and OpenRouter: their SDKs. DeepSeek: @ai-sdk/deepseek 3.0.94
              row(Meaning.HIT_SERVER_LIMIT, "model_length"),
              row(Meaning.SERVER_FAILED, "error insufficient_system_resource"),
              // TGI, Together, Cohere and Z.ai: BerriAI/litellm, core_helpers.py
              row(Meaning.FINISHED, "eos eos_token complete tool_call"),
              row(Meaning.REFUSED, "error_toxic sensitive"),
              row(Meaning.SERVER_FAILED, "network_error"),
              // Gateways: a bug report in earendil-works/pi (2107)
              row(Meaning.FINISHED, "end"))
          .flatMap(row -> row)
          .collect(toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

  private StopWords() {}

  private static Stream<Map.Entry<String, Meaning>> row(Meaning meaning, String words) {
    return Stream.of(words.split(" ")).map(word -> Map.entry(word, meaning));
  }

  /**
   * Sets why a reply ended, with a note if that was abnormal or left no answer.
   *
   * @param word the server's own name for the reason
   * @param reasoningField the field that holds reasoning, if any does
   * @throws ProviderException if the server failed, whatever the model had written by then
   */
  public static Reply ended(Reply reply, String word, Optional<String> reasoningField)
      throws ProviderException {
    Meaning meaning = WORDS.getOrDefault(word.toLowerCase(Locale.ROOT), Meaning.UNKNOWN);
    if (word.isEmpty()
        && isBlank(reply)
        && reply.usage().outputTokens() == 0
        && reasoningField.isEmpty()) {
      throw outage("The response holds neither a reply nor a stop reason");
    }
    StopReason reason =
        switch (meaning) {
          case FINISHED -> StopReason.COMPLETE;
          case HIT_CAP, HIT_SERVER_LIMIT -> StopReason.TRUNCATED;
          case REFUSED -> StopReason.REFUSED;
          case MALFORMED -> StopReason.MALFORMED;
          case UNKNOWN -> StopReason.UNKNOWN;
          case SERVER_FAILED ->
              throw outage("The server failed mid-reply, with the stop reason " + Json.quote(word));
        };
    return ended(reply, reason, word, reasoningField)
        .withHitServerLimit(meaning == Meaning.HIT_SERVER_LIMIT);
  }

  /** The same where the reason is known from something other than the word. */
  public static Reply ended(
      Reply reply, StopReason reason, String word, Optional<String> reasoningField) {
    List<String> notes = new ArrayList<>();
    if (reason != StopReason.COMPLETE) {
      notes.add(
          word.isEmpty()
              ? "the server gave no stop reason"
              : "the server's stop reason is " + Json.quote(word));
    }
    if (isBlank(reply)) {
      reasoningField.ifPresent(
          field -> notes.add("only the reasoning field " + Json.quote(field) + " held anything"));
    }
    Reply ended = reply.withStopReason(reason);
    return notes.isEmpty() ? ended : ended.withNote(String.join("; ", notes));
  }

  private static boolean isBlank(Reply reply) {
    return reply.text().isBlank() && reply.toolCalls().isEmpty();
  }

  private static ProviderException outage(String message) {
    return ProviderException.of(ProviderException.Kind.UNAVAILABLE, message);
  }
}
