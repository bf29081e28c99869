package dev.assay.internal.wire.errors;

import static dev.assay.internal.wire.errors.KnownErrors.Cause.ACCOUNT_CLOSED;
import static dev.assay.internal.wire.errors.KnownErrors.Cause.BAD_KEY;
import static dev.assay.internal.wire.errors.KnownErrors.Cause.BAD_REQUEST;
import static dev.assay.internal.wire.errors.KnownErrors.Cause.FILTERED;
import static dev.assay.internal.wire.errors.KnownErrors.Cause.NO_IMAGES;
import static dev.assay.internal.wire.errors.KnownErrors.Cause.NO_SUCH_MODEL;
import static dev.assay.internal.wire.errors.KnownErrors.Cause.OUTPUT_CUT_OFF;
import static dev.assay.internal.wire.errors.KnownErrors.Cause.OUTPUT_REJECTED;
import static dev.assay.internal.wire.errors.KnownErrors.Cause.OUTPUT_UNREADABLE;
import static dev.assay.internal.wire.errors.KnownErrors.Cause.OVERLOADED;
import static dev.assay.internal.wire.errors.KnownErrors.Cause.QUOTA_SPENT;
import static dev.assay.internal.wire.errors.KnownErrors.Cause.TOO_FAST;
import static dev.assay.internal.wire.errors.KnownErrors.Cause.TOO_LARGE;
import static java.util.stream.Collectors.toSet;

import dev.assay.internal.wire.ServerError;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The codes and wordings by which servers say what is wrong, where the status alone would mislead.
 * A wording is a pattern for the start of the message, in lower case. One that a document could
 * hold too is kept to its status, since a server may quote the input.
 */
final class KnownErrors {
  enum Cause {
    QUOTA_SPENT,
    ACCOUNT_CLOSED,
    BAD_KEY,
    FILTERED,
    TOO_LARGE,
    NO_SUCH_MODEL,
    NO_IMAGES,
    TOO_FAST,
    OVERLOADED,
    BAD_REQUEST,
    OUTPUT_REJECTED,
    OUTPUT_UNREADABLE,
    OUTPUT_CUT_OFF
  }

  private record Row(Cause cause, Predicate<ServerError> matches) {
    Row under(int status) {
      return new Row(cause, matches.and(error -> error.status() == status));
    }
  }

  private static final List<Row> ROWS =
      List.of(
          // OpenAI and Azure: openai-node 7.79.0, and the error ledger of yempik-ai/keyover
          code(QUOTA_SPENT, "insufficient_quota credit_balance_exhausted"),
          code(QUOTA_SPENT, "organization_spend_limit_exceeded project_spend_limit_exceeded"),
          code(QUOTA_SPENT, "organization_usage_limit_exceeded billing_hard_limit_reached"),
          code(BAD_KEY, "invalid_api_key"),
          code(FILTERED, "content_filter content_policy_violation image_content_policy_violation"),
          code(FILTERED, "invalid_prompt bio_policy misalignment_policy_violation"),
          code(TOO_LARGE, "context_length_exceeded"),
          words(TOO_LARGE, "maximum context length|exceeds the context|request too large"),
          code(NO_SUCH_MODEL, "model_not_found"),
          code(TOO_FAST, "rate_limit_exceeded slow_down"),
          code(BAD_REQUEST, "invalid_request_error"),
          // Anthropic: @anthropic-ai/sdk 1.25.0, and the same ledger
          code(QUOTA_SPENT, "enforced_spend_limit_reached contract_spend_limit_reached"),
          code(QUOTA_SPENT, "billing_error"),
          words(QUOTA_SPENT, "credit balance is too low|api usage limits").under(400),
          code(ACCOUNT_CLOSED, "organization_on_hold"),
          words(ACCOUNT_CLOSED, "^this organization has been disabled"),
          code(BAD_KEY, "authentication_error permission_error").under(200),
          code(TOO_LARGE, "request_too_large document_text_limit_exceeded"),
          words(TOO_LARGE, "prompt is too long|exceed context limit"),
          code(TOO_FAST, "rate_limit_error"),
          // Gemini: responses that its users have published
          words(QUOTA_SPENT, "spending cap|prepayment credits are depleted").under(429),
          new Row(QUOTA_SPENT, KnownErrors::namesDailyQuota),
          code(BAD_KEY, "api_key_invalid"),
          words(TOO_LARGE, "exceeds the maximum number of tokens allowed"),
          // Vertex AI: responses that its users have published
          words(TOO_LARGE, "input token count is \\d+ but model only supports"),
          words(NO_SUCH_MODEL, "is not servable in region").under(400),
          // Bedrock: the classes in @aws-sdk/client-bedrock-runtime 3.1197.0. In a stream they
          // come under HTTP 200.
          code(QUOTA_SPENT, "servicequotaexceededexception"),
          code(BAD_KEY, "accessdeniedexception"),
          code(NO_SUCH_MODEL, "resourcenotfoundexception"),
          code(TOO_FAST, "throttlingexception modelnotreadyexception"),
          code(BAD_REQUEST, "validationexception"),
          code(OVERLOADED, "modelerrorexception modelstreamerrorexception"),
          // Bedrock: recordings in pydantic/pydantic-ai, and published responses
          words(NO_SUCH_MODEL, "^the provided model identifier is invalid"),
          words(NO_SUCH_MODEL, "with on-demand throughput isn.t supported").under(400),
          words(QUOTA_SPENT, "^too many tokens per day"),
          words(TOO_LARGE, "input is too long for requested model|too many input tokens\\. max"),
          words(OUTPUT_UNREADABLE, "^model produced invalid sequence"),
          // Groq: recordings in pydantic/pydantic-ai, the ledger, and published responses
          code(QUOTA_SPENT, "blocked_api_access"),
          code(NO_SUCH_MODEL, "model_decommissioned"),
          new Row(OVERLOADED, error -> error.status() == 498),
          code(OUTPUT_REJECTED, "json_validate_failed tool_use_failed"),
          code(OUTPUT_UNREADABLE, "output_parse_failed"),
          // OpenRouter and Mistral: recordings in pydantic/pydantic-ai, and published responses
          words(FILTERED, "input was flagged").under(403),
          words(NO_SUCH_MODEL, "not a valid model id").under(400),
          code(NO_SUCH_MODEL, "invalid_model"),
          words(OUTPUT_CUT_OFF, "^token limit reached$").under(400),
          // xAI and DeepSeek: recordings in 0xPlaygrounds/rig
          words(BAD_KEY, "^incorrect api key"),
          words(NO_SUCH_MODEL, "^model not found|model not exist").under(400),
          words(NO_SUCH_MODEL, "^the supported api model names are"),
          // Z.ai and Moonshot: published responses
          words(QUOTA_SPENT, "insufficient balance").under(429),
          code(QUOTA_SPENT, "1113 exceeded_current_quota_error").under(429),
          // llama.cpp and Ollama: their servers' source
          code(TOO_LARGE, "exceed_context_size_error"),
          words(TOO_LARGE, "exceeds the available context|longer than the context length"),
          words(NO_IMAGES, "image input|does not support (multimodal|vision)"),
          words(OUTPUT_UNREADABLE, "does not match the expected").under(500),
          words(OUTPUT_UNREADABLE, "failed to parse input at pos").under(500),
          words(OUTPUT_UNREADABLE, "error parsing tool call").under(500),
          // vLLM, SGLang, TGI, LM Studio and llama-cpp-python: published responses
          words(TOO_LARGE, "longer than the (maximum model|model's context) length"),
          words(TOO_LARGE, "cannot be greater than max_model_len"),
          words(TOO_LARGE, "`inputs` tokens \\+ `max_new_tokens` must be"),
          words(TOO_LARGE, "loaded with context length of only|exceed context window"),
          // Many others: earendil-works/pi, packages/ai/src/utils/overflow.ts
          words(TOO_LARGE, "greater than the context length|prompt (too long|exceeds max length)"),
          words(TOO_LARGE, "maximum prompt length is"),
          words(TOO_LARGE, "reduce the length of the messages|maximum allowed input length"),
          words(TOO_LARGE, "context (window|length) exceed|exceeded model token limit"),
          words(TOO_LARGE, "configured context size is|range of input length should be"),
          words(TOO_LARGE, "prompt token count of \\d+ exceeds the limit"));

  private KnownErrors() {}

  /** Everything that the error says, which may be nothing. */
  static Set<Cause> in(ServerError error) {
    return ROWS.stream().filter(row -> row.matches().test(error)).map(Row::cause).collect(toSet());
  }

  private static Row code(Cause cause, String codes) {
    String[] each = codes.split(" ");
    return new Row(cause, error -> error.hasCode(each));
  }

  private static Row words(Cause cause, String wording) {
    Pattern pattern = Pattern.compile(wording);
    return new Row(cause, error -> pattern.matcher(error.searched()).find());
  }

  private static boolean namesDailyQuota(ServerError error) {
    return error.json().findValuesAsText("quotaId").stream().anyMatch(id -> id.contains("PerDay"));
  }
}
