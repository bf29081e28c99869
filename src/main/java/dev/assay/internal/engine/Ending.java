package dev.assay.internal.engine;

import static java.util.Objects.requireNonNullElse;

import dev.assay.ExtractionError.Kind;
import dev.assay.document.DocumentException;
import dev.assay.internal.schema.RuleFailure;
import dev.assay.provider.ProviderException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Why an extraction, or one model's part in it, ends without a value.
 *
 * @param summary safe to log
 * @param detail the words of a server, a model or an exception, which may quote the input
 */
public record Ending(Kind kind, String summary, String detail, @Nullable Throwable cause) {
  public static final Ending CANCELLED = new Ending(Kind.CANCELLED, "The extraction was cancelled");

  /** A request was noted and not sent. No fallback follows it, and the other parts go on. */
  public static final Ending DEFERRED = new Ending(Kind.CANCELLED, "The request was not sent");

  public Ending(Kind kind, String summary) {
    this(kind, summary, "");
  }

  public Ending(Kind kind, String summary, String detail) {
    this(kind, summary, detail, null);
  }

  public static Ending of(RuleFailure failure) {
    Throwable cause = requireNonNullElse(failure.getCause(), failure);
    return new Ending(
        Kind.CHECK_FAILED, String.valueOf(failure.getMessage()), cause.toString(), cause);
  }

  static Ending of(DocumentException failure) {
    String summary = "The file could not be read (" + failure.kind() + ")";
    return new Ending(
        Kind.UNREADABLE_INPUT, summary, String.valueOf(failure.getMessage()), failure);
  }

  /** A value may be missing or wrong because the attachment that has it could not be read. */
  Ending naming(List<String> unreadAttachments) {
    if (unreadAttachments.isEmpty()
        || !Set.of(Kind.NOT_FOUND, Kind.INVALID_OUTPUT, Kind.RULE_VIOLATED).contains(kind)) {
      return this;
    }
    String unread = String.join(". ", unreadAttachments);
    return new Ending(kind, summary, detail.isEmpty() ? unread : detail + ". " + unread, cause);
  }

  /** What it means that a provider threw this. */
  public static Ending ofCall(Throwable thrown) {
    if (thrown instanceof ProviderException e) {
      return new Ending(kindOf(e), String.valueOf(e.getMessage()), e.detail(), e);
    }
    String name = thrown.getClass().getSimpleName();
    return thrown instanceof IOException
        ? new Ending(Kind.UNAVAILABLE, "The call failed with " + name, thrown.toString(), thrown)
        : new Ending(Kind.PROVIDER_FAILED, "The provider threw " + name, thrown.toString(), thrown);
  }

  private static Kind kindOf(ProviderException e) {
    return switch (e.kind()) {
      case RATE_LIMITED -> Kind.RATE_LIMITED;
      case UNAVAILABLE -> Kind.UNAVAILABLE;
      case INPUT_TOO_LARGE -> Kind.INPUT_TOO_LARGE;
      case REFUSED -> Kind.REFUSED;
      case ACCESS_DENIED -> Kind.ACCESS_DENIED;
      case MISCONFIGURED -> Kind.MISCONFIGURED;
      case PROVIDER_FAILED -> Kind.PROVIDER_FAILED;
      case MODE_REJECTED, REQUEST_REJECTED -> Kind.REQUEST_REJECTED;
    };
  }

  /** Whether every other input would fail in the same way. */
  public boolean dooms() {
    return kind == Kind.ACCESS_DENIED || kind == Kind.MISCONFIGURED;
  }

  public boolean retryable() {
    return kind == Kind.RATE_LIMITED || kind == Kind.UNAVAILABLE || kind == Kind.TIMEOUT;
  }

  public Optional<Duration> retryAfter() {
    return cause instanceof ProviderException e ? e.retryAfter() : Optional.empty();
  }

  OptionalInt outputRoom() {
    return cause instanceof ProviderException e ? e.outputRoom() : OptionalInt.empty();
  }

  public boolean rejectsMode() {
    return kind == Kind.REQUEST_REJECTED
        && cause instanceof ProviderException e
        && e.kind() == ProviderException.Kind.MODE_REJECTED;
  }

  /** Says in which step of a larger extraction this happened. */
  public Ending in(String step) {
    return new Ending(kind, step + ": " + summary, detail, cause);
  }

  /** Names the limit that made this the end. */
  public Ending because(String limit) {
    return new Ending(kind, summary + "; " + limit, detail, cause);
  }
}
