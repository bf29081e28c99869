package dev.assay.provider;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.wire.errors.ErrorClassifier;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A server declined a request. The {@link Kind} tells Assay what to do about it. */
public final class ProviderException extends Exception {
  private static final long serialVersionUID = 1L;

  /** What was wrong. Unless said otherwise, it ends the extraction under the same name. */
  public enum Kind {
    /** Too many requests for now. It is retried first. Spent quota is {@link #ACCESS_DENIED}. */
    RATE_LIMITED,
    /** The server is down, overloaded or silent, or sent no reply. It is retried first. */
    UNAVAILABLE,
    /**
     * The server does not take this mode, or this schema in it. Assay steps down to the next mode;
     * with none left, the extraction ends as {@code REQUEST_REJECTED}.
     */
    MODE_REJECTED,
    /** The input does not fit the model's context. */
    INPUT_TOO_LARGE,
    /** A content filter stopped the request. */
    REFUSED,
    /** Something else is wrong with this request alone. */
    REQUEST_REJECTED,
    /** A bad key, a missing permission or spent quota. */
    ACCESS_DENIED,
    /** An unknown model, a wrong address, or a setting that the model does not take. */
    MISCONFIGURED,
    /** The response was too large, or the server failed and says not to try again. */
    PROVIDER_FAILED
  }

  private final Kind kind;
  private final String detail;
  private final @Nullable Duration retryAfter;
  private final int outputRoom;

  private ProviderException(
      Kind kind,
      @Nullable String message,
      String detail,
      @Nullable Duration retryAfter,
      int outputRoom) {
    super(message);
    this.kind = requireNonNull(kind, "kind");
    this.detail = requireNonNull(detail, "detail");
    this.retryAfter = retryAfter;
    this.outputRoom = outputRoom;
  }

  /**
   * A failure with a message that is safe to log, such as {@code HTTP 429}. The server's own words
   * may quote the input, so they belong in {@link #withDetail}.
   */
  public static ProviderException of(Kind kind, String message) {
    return new ProviderException(kind, requireNonNull(message, "message"), "", null, 0);
  }

  /**
   * The failure that an HTTP error response stands for, by the rules of the built-in providers. The
   * status, the headers and the vendor's wording decide the {@link #kind()}, the {@link
   * #retryAfter()} and the {@link #outputRoom()}. So a 429 is retried, unless it says that the
   * quota is spent, and a 403 stops a run of many inputs.
   *
   * <p>The request is not known here, so a complaint about any mode is {@link Kind#MODE_REJECTED}.
   * Nor is your key: the server's words become the {@link #detail()} as they are, so take the key
   * out of the body if your server echoes it.
   *
   * @param status may be 200, for an error in the body; a 200 without one is {@link
   *     Kind#UNAVAILABLE}
   * @param headers the response's, with names in any case; may be empty
   * @param body JSON in any vendor's layout, plain text, or an empty string
   */
  public static ProviderException ofHttp(
      int status, Map<String, List<String>> headers, String body) {
    return ErrorClassifier.classify(
        status, requireNonNull(headers, "headers"), requireNonNull(body, "body"));
  }

  /** A copy with this {@link #detail()}. */
  public ProviderException withDetail(String serversWords) {
    return new ProviderException(kind, getMessage(), serversWords, retryAfter, outputRoom);
  }

  /** A copy with this {@link #retryAfter()}. A negative wait counts as none at all. */
  public ProviderException withRetryAfter(Duration wait) {
    return new ProviderException(
        kind, getMessage(), detail, wait.isNegative() ? Duration.ZERO : wait, outputRoom);
  }

  /**
   * A copy with this {@link #outputRoom()}.
   *
   * @throws IllegalArgumentException unless the number is positive
   */
  public ProviderException withOutputRoom(int tokens) {
    if (tokens < 1) {
      throw new IllegalArgumentException("The room for output must be positive, got " + tokens);
    }
    return new ProviderException(kind, getMessage(), detail, retryAfter, tokens);
  }

  /**
   * An output cap that the server may take, where it refused the request's as too large for the
   * model or for what the input leaves of the context. Assay asks again with it, and spends no
   * attempt, unless the user has set the cap.
   */
  public OptionalInt outputRoom() {
    return outputRoom == 0 ? OptionalInt.empty() : OptionalInt.of(outputRoom);
  }

  /** What was wrong. Constants may be added. */
  public Kind kind() {
    return kind;
  }

  /** What the server said, or an empty string. It reaches the error's message, but no warning. */
  public String detail() {
    return detail;
  }

  /** How long the server asked to be left alone. Assay waits at least that long. */
  public Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }
}
