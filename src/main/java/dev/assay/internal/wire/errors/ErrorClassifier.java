package dev.assay.internal.wire.errors;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.ApiCall;
import dev.assay.internal.wire.ServerError;
import dev.assay.internal.wire.WireJson;
import dev.assay.internal.wire.errors.KnownErrors.Cause;
import dev.assay.internal.wire.http.Address;
import dev.assay.internal.wire.http.Response;
import dev.assay.provider.ProviderException;
import dev.assay.provider.ProviderException.Kind;
import dev.assay.provider.Reply;
import dev.assay.provider.StopReason;
import dev.assay.provider.ToolCall;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Decides what a server's error means. One set of rules serves every vendor, because gateways pass
 * on the words of whichever stands behind them. {@link KnownErrors} has their codes and wordings.
 */
public final class ErrorClassifier {
  private static final Pattern FUNCTION_TAGS = Pattern.compile("^<function=\\w+>?|</function>$");

  private ErrorClassifier() {}

  /** The reply behind an error that is really bad output from the model, and calls for a repair. */
  public static Optional<Reply> asReply(ServerError error) {
    Set<Cause> causes = KnownErrors.in(error);
    if (causes.contains(Cause.OUTPUT_REJECTED)) {
      return Optional.of(failedGeneration(error));
    }
    if (causes.contains(Cause.OUTPUT_UNREADABLE)) {
      return Optional.of(
          Reply.of("")
              .withStopReason(StopReason.MALFORMED)
              .withNote("the server could not parse the model's output"));
    }
    if (causes.contains(Cause.OUTPUT_CUT_OFF)) {
      return Optional.of(Reply.of("").withStopReason(StopReason.TRUNCATED).withNote(error.words()));
    }
    return Optional.empty();
  }

  /** A call that failed Groq's check stays a call: as text it would pass for an ignored tool. */
  private static Reply failedGeneration(ServerError error) {
    String output = WireJson.text(error.json().path("failed_generation"));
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
    return classify(error, FailedCall.of(call, sentKey), error.response() + " from " + address);
  }

  /** The same for a response to someone else's call, with the server's words as the detail. */
  public static ProviderException classify(
      int status, Map<String, List<String>> headers, String body) {
    Response response = Response.of(status, headers, body);
    ServerError error = ServerError.in(response, WireJson.read(body)).orElse(null);
    if (error == null) {
      return ProviderException.of(Kind.UNAVAILABLE, response + ": the response holds no reply")
          .withDetail(Json.shorten(body, ServerError.LONGEST_DETAIL));
    }
    return classify(error, FailedCall.UNSEEN, response.toString())
        .withDetail(Json.shorten(error.words(), ServerError.LONGEST_DETAIL));
  }

  private static ProviderException classify(ServerError error, FailedCall call, String source) {
    Finding finding = find(error, call);
    ProviderException sorted =
        ProviderException.of(finding.kind(), source + ": " + finding.meaning());
    OptionalInt room = OutputRoom.in(error, call.outputCap());
    return room.isPresent()
        ? sorted.withOutputRoom(room.getAsInt())
        : StatedWaits.in(error).map(sorted::withRetryAfter).orElse(sorted);
  }

  private record Finding(Kind kind, String meaning) {}

  /** First come the faults that no retry cures, whichever status they come under. */
  private static Finding find(ServerError error, FailedCall call) {
    int status = error.status();
    if (status / 100 == 3) {
      return new Finding(
          Kind.MISCONFIGURED, "a redirect, which is never followed; use the final address");
    }
    if (status == 403 && isWebPage(error)) {
      return new Finding(
          Kind.REQUEST_REJECTED,
          "a web page from a firewall or a proxy, which blocked this request");
    }
    Set<Cause> causes = KnownErrors.in(error);
    if (causes.contains(Cause.ACCOUNT_CLOSED)) {
      return new Finding(Kind.ACCESS_DENIED, "the vendor has disabled the account");
    }
    if (status == 402 || causes.contains(Cause.QUOTA_SPENT)) {
      return new Finding(Kind.ACCESS_DENIED, "the account's quota or credit is spent");
    }
    if (causes.contains(Cause.FILTERED)) {
      return new Finding(Kind.REFUSED, "a content filter stopped the request");
    }
    if (status == 401 || status == 403 || causes.contains(Cause.BAD_KEY)) {
      return new Finding(
          Kind.ACCESS_DENIED,
          call.lacksKey()
              ? "no API key is set; use withApiKey or withBearerTokenSupplier"
              : "the key is wrong or lacks permission");
    }
    if (status == 413 || causes.contains(Cause.TOO_LARGE)) {
      return new Finding(Kind.INPUT_TOO_LARGE, "the request is larger than the model can take");
    }
    if (causes.contains(Cause.NO_SUCH_MODEL)) {
      return new Finding(Kind.MISCONFIGURED, "the server has no model " + call.model());
    }
    if (call.hasAttachments() && (causes.contains(Cause.NO_IMAGES) || error.hasCodeWith("image"))) {
      return new Finding(Kind.REQUEST_REJECTED, "the model does not take this attachment");
    }
    if (call.modes().stream().anyMatch(mode -> ModeRejections.includes(error, mode, call))) {
      String mode = call.modes().size() == 1 ? call.modes().get(0).name() : "this mode";
      return new Finding(
          Kind.MODE_REJECTED, "the server does not take " + mode + ", or this schema in it");
    }
    if (status == 404 || status == 405) {
      return new Finding(
          Kind.MISCONFIGURED, "the server has no such route, or no model " + call.model());
    }
    if ((status == 400 || status == 422) && call.options().isBlamedBy(error)) {
      return new Finding(
          Kind.MISCONFIGURED, "the model does not take one of the provider's settings");
    }
    return obeyingAdvice(error, byStatus(status, causes));
  }

  private static boolean isWebPage(ServerError error) {
    return error.json().isMissingNode()
        && (error.searched().startsWith("<")
            || error.response().header("content-type").orElse("").contains("html"));
  }

  private static Finding byStatus(int status, Set<Cause> causes) {
    boolean unstated = status < 300;
    if (status == 429 || (unstated && causes.contains(Cause.TOO_FAST))) {
      return new Finding(Kind.RATE_LIMITED, "too many requests");
    }
    if (status >= 500 || status == 408 || status == 409 || causes.contains(Cause.OVERLOADED)) {
      return new Finding(Kind.UNAVAILABLE, "the server is failing or overloaded");
    }
    return unstated && !causes.contains(Cause.BAD_REQUEST)
        ? new Finding(Kind.UNAVAILABLE, "the response holds an error")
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
