package dev.assay.internal.wire.errors;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.ApiCall;
import dev.assay.internal.wire.ServerError;
import dev.assay.internal.wire.WireJson;
import dev.assay.internal.wire.http.Address;
import dev.assay.provider.ProviderException;
import dev.assay.provider.ProviderException.Kind;
import dev.assay.provider.Reply;
import dev.assay.provider.StopReason;
import dev.assay.provider.ToolCall;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Decides what a server's error means. One set of rules serves every vendor, because gateways pass
 * on the words of whichever stands behind them. Codes count before wording, which is no contract.
 */
public final class ErrorClassifier {
  private static final String[] QUOTA_CODES = {
    "insufficient_quota",
    "credit_balance_exhausted",
    "organization_spend_limit_exceeded",
    "project_spend_limit_exceeded",
    "organization_usage_limit_exceeded",
    "enforced_spend_limit_reached",
    "contract_spend_limit_reached",
    "billing_error"
  };
  private static final String[] FILTER_CODES = {
    "content_filter",
    "content_policy_violation",
    "image_content_policy_violation",
    "invalid_prompt",
    "bio_policy",
    "misalignment_policy_violation"
  };
  private static final String[] OVERFLOW_WORDS = {
    "maximum context length",
    "exceeds the context",
    "exceed context limit",
    "exceeds the available context",
    "longer than the context length",
    "longer than the model's context length",
    "prompt is too long",
    "exceeds the maximum number of tokens allowed",
    "request too large"
  };

  private static final Pattern FUNCTION_TAGS = Pattern.compile("^<function=\\w+>?|</function>$");

  private ErrorClassifier() {}

  /** The reply behind an error that is really bad output from the model, and calls for a repair. */
  public static Optional<Reply> asReply(ServerError error) {
    if (error.hasCode("json_validate_failed", "tool_use_failed")) {
      return Optional.of(failedGeneration(error));
    }
    if (error.status() == 500
        && error.mentions(
            "does not match the expected",
            "failed to parse input at pos",
            "error parsing tool call")) {
      return Optional.of(
          Reply.of("")
              .withStopReason(StopReason.MALFORMED)
              .withNote("the server could not parse the model's output"));
    }
    return Optional.empty();
  }

  /** A call that failed Groq's check stays a call: as text it would pass for an ignored tool. */
  private static Reply failedGeneration(ServerError error) {
    String output = error.failedGeneration();
    if (output.startsWith("max completion tokens reached")) {
      return Reply.of("").withStopReason(StopReason.TRUNCATED).withNote(output);
    }
    if (!error.hasCode("tool_use_failed") || !output.contains("{")) {
      return Reply.of(output);
    }
    // Some models write {"name": …, "arguments": {…}}, and Llama writes <function=Name>{…}.
    JsonNode named = WireJson.read(output).path("arguments");
    String arguments =
        named.isMissingNode()
            ? FUNCTION_TAGS.matcher(output.strip()).replaceAll("")
            : WireJson.arguments(named);
    return Reply.of("").withToolCalls(List.of(ToolCall.of("call_1", arguments)));
  }

  /** An exception with a message in Assay's own words, which are safe to log. */
  public static ProviderException classify(
      ServerError error, ApiCall call, Address address, boolean sentKey) {
    Finding finding = find(error, call, sentKey);
    ProviderException sorted =
        ProviderException.of(
            finding.kind(), error.response() + " from " + address + ": " + finding.meaning());
    return error.retryAfter().map(sorted::withRetryAfter).orElse(sorted);
  }

  private record Finding(Kind kind, String meaning) {}

  /** First come the faults that no retry cures, whichever status they come under. */
  private static Finding find(ServerError error, ApiCall call, boolean sentKey) {
    int status = error.status();
    if (status / 100 == 3) {
      return new Finding(
          Kind.MISCONFIGURED, "a redirect, which is never followed; use the final address");
    }
    if (status == 402
        || error.hasCode(QUOTA_CODES)
        || error.isDailyQuota()
        || (status == 400 && error.mentions("credit balance is too low", "api usage limits"))) {
      return new Finding(Kind.ACCESS_DENIED, "the account's quota or credit is spent");
    }
    if (error.hasCode(FILTER_CODES) || (status == 403 && error.mentions("input was flagged"))) {
      return new Finding(Kind.REFUSED, "a content filter stopped the request");
    }
    if (status == 401 || status == 403 || error.hasCode("api_key_invalid", "invalid_api_key")) {
      return new Finding(
          Kind.ACCESS_DENIED,
          sentKey ? "the key is wrong or lacks permission" : "no API key is set; use withApiKey");
    }
    if (status == 413
        || error.hasCode(
            "context_length_exceeded", "exceed_context_size_error", "request_too_large")
        || error.mentions(OVERFLOW_WORDS)) {
      return new Finding(Kind.INPUT_TOO_LARGE, "the request is larger than the model can take");
    }
    if (error.hasCode("model_not_found", "invalid_model", "model_decommissioned")
        || (status == 400 && error.mentions("model not exist", "not a valid model id"))) {
      return new Finding(Kind.MISCONFIGURED, "the server has no model " + Json.quote(call.model()));
    }
    if (call.hasAttachments()
        && (error.mentions("image input", "does not support multimodal", "does not support vision")
            || error.hasCodeWith("image"))) {
      return new Finding(Kind.REQUEST_REJECTED, "the model does not take this attachment");
    }
    if (ModeRejections.includes(error, call)) {
      return new Finding(
          Kind.MODE_REJECTED,
          "the server does not take " + call.request().mode() + ", or this schema in it");
    }
    if (status == 404 || status == 405) {
      return new Finding(
          Kind.MISCONFIGURED,
          "the server has no such route, or no model " + Json.quote(call.model()));
    }
    if ((status == 400 || status == 422) && call.options().isBlamedBy(error)) {
      return new Finding(
          Kind.MISCONFIGURED, "the model does not take one of the provider's settings");
    }
    return obeyingAdvice(error, byStatus(error));
  }

  private static Finding byStatus(ServerError error) {
    int status = error.status();
    boolean unstated = status < 300;
    if (status == 429
        || (unstated && error.hasCode("rate_limit_exceeded", "rate_limit_error", "slow_down"))) {
      return new Finding(Kind.RATE_LIMITED, "too many requests");
    }
    if (status >= 500
        || status == 408
        || status == 409
        || (unstated
            && error.hasCode(
                "server_error", "server_is_overloaded", "overloaded_error", "api_error"))) {
      return new Finding(Kind.UNAVAILABLE, "the server is failing or overloaded");
    }
    return unstated
        ? new Finding(Kind.PROVIDER_FAILED, "the response holds an error")
        : new Finding(Kind.REQUEST_REJECTED, "the server rejected the request");
  }

  /** OpenAI and Anthropic say in a header when a status misleads about retrying. */
  private static Finding obeyingAdvice(ServerError error, Finding finding) {
    String retry = error.response().header("x-should-retry").orElse("");
    if (retry.equals("true") && finding.kind() == Kind.REQUEST_REJECTED) {
      return new Finding(Kind.UNAVAILABLE, "the server asks for another try");
    }
    if (retry.equals("false") && finding.kind() == Kind.RATE_LIMITED) {
      return new Finding(Kind.ACCESS_DENIED, "a limit is reached that waiting does not lift");
    }
    if (retry.equals("false") && finding.kind() == Kind.UNAVAILABLE) {
      return new Finding(Kind.PROVIDER_FAILED, "the server failed, and says not to try again");
    }
    return finding;
  }
}
