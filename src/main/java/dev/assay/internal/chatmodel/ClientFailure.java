package dev.assay.internal.chatmodel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.ServerError;
import dev.assay.internal.wire.WireJson;
import dev.assay.internal.wire.errors.ErrorClassifier;
import dev.assay.internal.wire.http.Response;
import dev.assay.provider.ProviderException;
import dev.assay.provider.ProviderException.Kind;
import dev.assay.provider.Reply;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a framework's client threw, sorted as the same response to Assay's own client would be. */
final class ClientFailure {
  /** Spring AI keeps no more of a response than "429 - body", or "HTTP 429 - body" under Boot. */
  private static final Pattern SPRING_MESSAGE = Pattern.compile("(?s)(?:HTTP )?(\\d{3}) - (.*)");

  /** The same for a stream from Spring AI 1's client for Anthropic. */
  private static final Pattern SPRING_STREAM_MESSAGE =
      Pattern.compile("(?s)Response exception, Status: \\[(\\d{3})[^]]*], Body:\\[(.*)]");

  /** A server that refuses a key may quote it, and only the client knows the key. */
  private static final Pattern LIKE_A_KEY = Pattern.compile("(?<![\\w:/.-])[\\w-]{20,}");

  /** What an exception's class says, where no response is found. The first that fits counts. */
  private static final List<Map.Entry<String, Kind>> BY_CLASS =
      List.of(
          Map.entry("RateLimitException", Kind.RATE_LIMITED),
          Map.entry("AuthenticationException", Kind.ACCESS_DENIED),
          Map.entry("ModelNotFoundException", Kind.MISCONFIGURED),
          Map.entry("ContentFilteredException", Kind.REFUSED),
          Map.entry("InvalidRequestException", Kind.REQUEST_REJECTED),
          Map.entry("UnsupportedFeatureException", Kind.MODE_REJECTED),
          Map.entry("UnresolvedModelServerException", Kind.UNAVAILABLE),
          Map.entry("RetriableException", Kind.UNAVAILABLE),
          Map.entry("TransientAiException", Kind.UNAVAILABLE),
          Map.entry("ApiCallTimeoutException", Kind.UNAVAILABLE),
          Map.entry("ApiCallAttemptTimeoutException", Kind.UNAVAILABLE),
          Map.entry("TimeoutException", Kind.UNAVAILABLE),
          Map.entry("WebClientRequestException", Kind.UNAVAILABLE));

  /** The AWS SDK's words when it finds none, and so sends nothing. */
  private static final String NO_CREDENTIALS = "(?s).*Unable to load (credentials|token).*";

  /** The JDK's and OkHttp's words for a key with a line break in it. They quote the key. */
  private static final String BAD_HEADER =
      "(?is).*(invalid header value|illegal character.* in message header|unexpected char 0x).*";

  private static final int LONGEST_CHAIN = 16;

  private final List<Throwable> chain;

  ClientFailure(Throwable thrown) {
    chain =
        Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(LONGEST_CHAIN).toList();
  }

  /** The reply behind an error that is really bad output from the model. */
  Optional<Reply> asReply() {
    return response()
        .flatMap(response -> ServerError.in(response, WireJson.read(response.body())))
        .flatMap(ErrorClassifier::asReply);
  }

  ProviderException sorted() {
    if (says("IllegalArgumentException", BAD_HEADER)) {
      return ProviderException.of(
          Kind.MISCONFIGURED,
          "The chat model's key, or another header, holds a character such as a line break");
    }
    ProviderException sorted =
        response()
            .map(
                http ->
                    ProviderException.ofHttp(
                        http.status(), http.headers().toMultimap(), http.body()))
            .orElseGet(this::withoutResponse);
    return sorted.kind() == Kind.ACCESS_DENIED
        ? sorted.withDetail(LIKE_A_KEY.matcher(sorted.detail()).replaceAll("***"))
        : sorted;
  }

  private ProviderException withoutResponse() {
    Throwable thrown = chain.get(0);
    ProviderException sorted =
        ProviderException.of(kind(), "The chat model threw " + thrown.getClass().getSimpleName())
            .withDetail(Json.shorten(messageOf(thrown), ServerError.LONGEST_DETAIL));
    sorted.initCause(thrown);
    return sorted;
  }

  private Kind kind() {
    if (says("SdkClientException", NO_CREDENTIALS)) {
      return Kind.ACCESS_DENIED;
    }
    return BY_CLASS.stream()
        .filter(row -> has(row.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(
            chain.stream().anyMatch(IOException.class::isInstance)
                ? Kind.UNAVAILABLE
                : Kind.PROVIDER_FAILED);
  }

  private boolean says(String className, String words) {
    return has(className) && chain.stream().anyMatch(each -> messageOf(each).matches(words));
  }

  /** Whether the exception or a cause is of a class with this simple name, or of a subclass. */
  boolean has(String className) {
    return chain.stream()
        .flatMap(
            each ->
                Stream.<Class<?>>iterate(each.getClass(), Objects::nonNull, Class::getSuperclass))
        .anyMatch(type -> type.getSimpleName().equals(className));
  }

  /** How many requests the AWS SDK says that it made; other clients do not say. */
  int statedAttempts() {
    return chain.stream()
        .flatMap(each -> Reflective.read(each, Integer.class, "numAttempts").stream())
        .reduce(1, Math::max);
  }

  /** The innermost cause knows the most. */
  private Optional<Response> response() {
    return chain.stream()
        .flatMap(each -> responseIn(each).stream())
        .reduce((outer, inner) -> inner);
  }

  private static Optional<Response> responseIn(Throwable thrown) {
    boolean isSprings = thrown.getClass().getSimpleName().endsWith("TransientAiException");
    Matcher said = (isSprings ? SPRING_MESSAGE : SPRING_STREAM_MESSAGE).matcher(messageOf(thrown));
    if (said.matches()) {
      return Optional.of(Response.of(Integer.parseInt(said.group(1)), Map.of(), said.group(2)));
    }
    Map<String, List<String>> headers = headersOf(thrown);
    return Reflective.read(thrown, Integer.class, "statusCode", "statusCode.value", "code")
        // An error in a stream comes under HTTP 200, for which AWS gives no status.
        .map(status -> status == 0 && headers.containsKey("x-amzn-errortype") ? 200 : status)
        .filter(status -> status >= 200 && status < 600)
        .map(status -> Response.of(status, headers, bodyOf(thrown)));
  }

  private static Map<String, List<String>> headersOf(Throwable thrown) {
    Map<String, List<String>> found = new HashMap<>();
    Reflective.read(
            thrown,
            Map.class,
            "awsErrorDetails.sdkHttpResponse.headers",
            "responseHeaders.headers",
            "headers.headers",
            "headers.map",
            "headers")
        .ifPresent(headers -> copy(headers, found));
    Reflective.read(thrown, String.class, "awsErrorDetails.errorCode")
        .ifPresent(type -> found.put("x-amzn-errortype", List.of(type)));
    return found;
  }

  private static void copy(Map<?, ?> headers, Map<String, List<String>> into) {
    headers.forEach(
        (name, values) -> {
          if (values instanceof List<?> list) {
            into.put(String.valueOf(name), list.stream().map(String::valueOf).toList());
          }
        });
  }

  private static String bodyOf(Throwable thrown) {
    return Reflective.read(thrown, String.class, "awsErrorDetails.errorMessage")
        .map(words -> Json.object().put("message", words).toString())
        .or(() -> Reflective.read(thrown, String.class, "responseBodyAsString"))
        .or(() -> Reflective.read(thrown, Object.class, "body").map(ClientFailure::asJson))
        .or(() -> Reflective.read(thrown, String.class, "message"))
        .orElse("");
  }

  /** OpenAI's and Anthropic's SDKs keep the body as a tree of their own, which Jackson writes. */
  private static String asJson(Object body) {
    try {
      return new String(Json.bytes(Json.tree(body)), UTF_8);
    } catch (IOException | RuntimeException unwritable) {
      return body.toString();
    }
  }

  private static String messageOf(Throwable thrown) {
    return Objects.toString(thrown.getMessage(), "");
  }
}
