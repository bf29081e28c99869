package dev.assay;

import static java.util.stream.Collectors.joining;

import dev.assay.internal.engine.Ending;
import dev.assay.internal.engine.Rejection;
import dev.assay.internal.evidence.Grounding;
import dev.assay.internal.prompt.Repairs;
import dev.assay.internal.support.json.IssueFactory;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Why an extraction gave no value. Immutable. */
public final class ExtractionError {
  /** What went wrong, named for what to do next. Constants may be added. */
  public enum Kind {
    /**
     * No reply met the rules within the attempts allowed. See {@link #issues()} and {@link
     * #hint()}.
     */
    INVALID_OUTPUT,
    /** The last reply was cut off. Allow more output tokens, or ask for less at once. */
    TRUNCATED,
    /** The model or a content filter declined. Its words are in {@link #lastRawOutput()}. */
    REFUSED,
    /** The model said that the text holds no such value; see {@link Extractor#withAbstention()}. */
    NOT_FOUND,
    /** A {@link Check} rejected the value, and asked for no repair. */
    RULE_VIOLATED,
    /** A {@link Check} or a constraint's validator threw. See {@link #cause()}. */
    CHECK_FAILED,
    /** The input is blank, or has no text for grounding to search. No call was made. */
    EMPTY_INPUT,
    /**
     * The input is over the extractor's limit, or the model's. Split it, or see {@link
     * Extractor#withPartLength}.
     */
    INPUT_TOO_LARGE,
    /** The server kept asking to slow down. Try again later. */
    RATE_LIMITED,
    /** The server could not be reached, or kept failing. Try again later. */
    UNAVAILABLE,
    /** The deadline passed. */
    TIMEOUT,
    /** The thread was interrupted, and still is; or its future, stream or run was ended. */
    CANCELLED,
    /** The budget in tokens or in money was spent before a reply met the rules. */
    BUDGET_EXHAUSTED,
    /** The server rejected this request. Other inputs may do. */
    REQUEST_REJECTED,
    /** A bad key, a missing permission or spent quota. Every other input would fail too. */
    ACCESS_DENIED,
    /**
     * No provider, an unknown model, a mode that it lacks, or a budget in money without its price.
     * Every other input would fail too.
     */
    MISCONFIGURED,
    /** The response was oversized or unreadable, or the provider threw an unchecked exception. */
    PROVIDER_FAILED,
    /**
     * A file from {@code Documents.readAll} could not be read. See {@link #cause()}. No call was
     * made.
     */
    UNREADABLE_INPUT
  }

  private static final int MOST_ISSUES_SHOWN = 20;

  private final Ending ending;
  private final Rejection rejection;
  private final List<Attempt> attempts;
  private final Optional<Duration> retryAfter;

  ExtractionError(
      Ending ending, Rejection rejection, List<Attempt> attempts, Optional<Duration> retryAfter) {
    this.rejection = rejection;
    this.ending = ending;
    this.attempts = attempts;
    this.retryAfter = retryAfter;
  }

  Ending ending() {
    return ending;
  }

  /** What went wrong. When the attempts ran out, it is what was wrong with the last. */
  public Kind kind() {
    return ending.kind();
  }

  /** How many replies came, over all models. Zero if no call was made or none was answered. */
  public int attemptCount() {
    return attempts.size();
  }

  /**
   * The last reply as the model wrote it, if one came. For a text in parts it is that of the part
   * that failed, or the merged JSON if that broke the rules. It may be personal data.
   */
  public Optional<String> lastRawOutput() {
    return rejection.output();
  }

  /** Everything that was wrong with {@link #lastRawOutput()}; empty if that was never parsed. */
  public List<Issue> issues() {
    return rejection.issues();
  }

  /**
   * The whole story for a person, with the issues and the server's own words. Those may quote the
   * input, so log {@link #toString()} instead.
   */
  public String message() {
    String detail = ending.detail().isEmpty() ? "" : ": " + ending.detail();
    return ending.summary()
        + detail
        + (issues().isEmpty() ? "" : "\n" + Repairs.list(issues(), MOST_ISSUES_SHOWN));
  }

  /** The exception behind the error, if a provider, a check or a validator threw one. */
  public Optional<Throwable> cause() {
    return Optional.ofNullable(ending.cause());
  }

  /** Whether the same call may well succeed later: after a rate limit, an outage or a timeout. */
  public boolean retryable() {
    return ending.retryable();
  }

  /** How long the server asked to be left alone, if it said. */
  public Optional<Duration> retryAfter() {
    return retryAfter;
  }

  /** What to try, when one field was wrong on each of two or more attempts. Safe to log. */
  public Optional<String> hint() {
    if (attempts.size() < 2) {
      return Optional.empty();
    }
    return issues().stream()
        .map(Issue::field)
        .filter(
            field ->
                !field.isEmpty()
                    && attempts.stream()
                        .allMatch(
                            attempt ->
                                attempt.issues().stream()
                                    .anyMatch(issue -> issue.field().equals(field))))
        .findFirst()
        .map(field -> field + adviceOn(field));
  }

  /** Making a field optional that grounding refuses would turn the error into a lost value. */
  private String adviceOn(String field) {
    boolean isNotInSource =
        issues().stream()
            .anyMatch(
                issue ->
                    issue.field().equals(field) && issue.code().equals(IssueFactory.NOT_IN_SOURCE));
    if (!isNotInSource) {
      return " failed on every attempt, so the schema or the document is the likely cause."
          + " Describe the field, make it optional, add an example, flatten the type, or"
          + " split the call.";
    }
    return " failed on every attempt, and its last value is not in the document. If the model works"
        + " it out, or the document words it in another way, leave it out of grounding with"
        + " @NotGrounded or withoutGrounding(path)."
        + Grounding.adviceOnNumberWords();
  }

  /**
   * The kind, the limit that was hit, and the codes and declared paths of the issues. Safe to log.
   */
  @Override
  public String toString() {
    String places =
        issues().stream()
            .map(Issue::toString)
            .distinct()
            .limit(MOST_ISSUES_SHOWN)
            .collect(joining(", "));
    return kind() + ": " + ending.summary() + (places.isEmpty() ? "" : " [" + places + "]");
  }
}
