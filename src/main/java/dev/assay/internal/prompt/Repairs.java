package dev.assay.internal.prompt;

import static java.util.stream.Collectors.joining;

import dev.assay.Forgiveness;
import dev.assay.Issue;
import dev.assay.internal.support.json.Flaw;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.provider.Mode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The turn that asks a model to correct its reply. */
public final class Repairs {
  private Repairs() {}

  /** Up to {@code most} issues, a line each, and a count of the rest. */
  public static String list(List<Issue> issues, int most) {
    String lines =
        issues.stream().limit(most).map(issue -> "- " + issue.message()).collect(joining("\n"));
    return issues.size() > most ? lines + "\n- and " + (issues.size() - most) + " more" : lines;
  }

  /** What the model is told of a wrapping that is not forgiven. */
  public static Flaw unforgiven(Forgiveness wrapping) {
    String complaint =
        switch (wrapping) {
          case CODE_FENCE -> "the JSON is in a code fence";
          case SURROUNDING_TEXT -> "there is prose around the JSON";
          case REASONING_BLOCK -> "there is reasoning beside the JSON";
          case LOOSE_SYNTAX -> "the JSON has a trailing comma, a comment or single quotes";
          case ENUM_CASE -> throw new IllegalArgumentException("Letter case is no wrapping");
        };
    return new Flaw(IssueFactory.WRAPPING, complaint + "; send plain JSON alone");
  }

  /**
   * The request.
   *
   * @param schema the schema, if the model has not seen it and the server is not enforcing it
   */
  public static String request(String issues, Mode mode, String toolName, @Nullable String schema) {
    return "That answer was rejected:\n"
        + issues
        + (schema == null ? "" : "\n\nThe answer must match this JSON Schema:\n" + schema)
        + "\n\n"
        + "Read the document again and keep its values: never change or invent one to pass a rule. "
        + (mode == Mode.TOOL_CALL
            ? "Call the tool " + toolName + " with the corrected arguments."
            : "Answer with the corrected JSON only.");
  }
}
