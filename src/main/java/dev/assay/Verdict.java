package dev.assay;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;

/** What a {@link Check} makes of a value. Immutable. */
public final class Verdict {
  private static final Verdict PASS = new Verdict(List.of(), List.of(), false);

  private final List<Issue> issues;
  private final List<Issue> flags;
  private final boolean rejects;

  private Verdict(List<Issue> issues, List<Issue> flags, boolean rejects) {
    this.issues = issues;
    this.flags = flags;
    this.rejects = rejects;
  }

  /** The value is fine. */
  public static Verdict pass() {
    return PASS;
  }

  /**
   * The model has probably misread the text, and is told so if an attempt is left.
   *
   * @param path where, as in {@code lines[2].quantity}, or empty for the whole value; it is logged
   * @param message what is wrong; the model sees it
   */
  public static Verdict repair(String path, String message) {
    return new Verdict(issue(path, message), List.of(), false);
  }

  /**
   * The text itself breaks the rule, so asking again would only make the model bend a value. The
   * extraction ends as {@code RULE_VIOLATED}. The parameters are those of {@link #repair}.
   */
  public static Verdict reject(String path, String message) {
    return new Verdict(issue(path, message), List.of(), true);
  }

  /**
   * The value is accepted, but a person should look at it: {@link Trace#needsReview()} lists the
   * reason. The model is not told, and no further call is made.
   *
   * @param path where, as in {@code lines[2].quantity}, or empty for the whole value; it is logged
   */
  public static Verdict flag(String path, String reason) {
    return new Verdict(List.of(), issue(path, requireNonNull(reason, "reason")), false);
  }

  private static List<Issue> issue(String path, String message) {
    return List.of(
        new Issue(requireNonNull(path, "path"), path, "check", requireNonNull(message, "message")));
  }

  /** The issues and the flags of both verdicts. If either rejects, so does this. */
  public Verdict and(Verdict other) {
    return new Verdict(
        Stream.concat(issues.stream(), other.issues.stream()).toList(),
        Stream.concat(flags.stream(), other.flags.stream()).toList(),
        rejects || other.rejects);
  }

  /** What is wrong; empty for a pass, and for a value that is only flagged. */
  public List<Issue> issues() {
    return issues;
  }

  /** What a person should look at. It counts only if the value is accepted. */
  public List<Issue> flags() {
    return flags;
  }

  /** Whether the extraction ends here, with no repair. */
  public boolean rejects() {
    return rejects;
  }

  @Override
  public String toString() {
    if (issues.isEmpty()) {
      return flags.isEmpty() ? "pass" : "flag " + flags;
    }
    return (rejects ? "reject " : "repair ") + issues;
  }
}
