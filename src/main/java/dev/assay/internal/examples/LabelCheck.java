package dev.assay.internal.examples;

import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Issue;
import dev.assay.internal.schema.Bound;
import dev.assay.internal.schema.OutputSchema;
import dev.assay.internal.schema.RuleFailure;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.schema.TypedValue;
import dev.assay.internal.storage.LabelledRow;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.IssueFactory;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Holds a label against a schema. A label may leave properties out; what it has must be right. */
public final class LabelCheck {
  private static final Set<String> MALFORMED =
      Set.of(IssueFactory.WRONG_TYPE, IssueFactory.UNKNOWN_KEY);

  private LabelCheck() {}

  /**
   * Passes a row that fits.
   *
   * @throws IllegalArgumentException with the row's place, and the rules that it breaks
   */
  public static void require(LabelledRow row, OutputSchema<?> output, IssueFactory issues) {
    List<String> faults = faultsOf(row.expected(), output, issues);
    if (!faults.isEmpty()) {
      throw new IllegalArgumentException(
          row.place()
              + ": the expected value breaks the rules of "
              + output.name()
              + ", and would teach the model to: "
              + String.join("; ", faults));
    }
  }

  static List<String> faultsOf(JsonNode label, OutputSchema<?> output, IssueFactory issues) {
    if (label.isNull()) {
      return List.of();
    }
    boolean isWhole = unlabelled(label, output.tree()).isEmpty();
    // A rule over several values cannot be judged while one of them is unknown.
    Set<Issue> excused = new HashSet<>();
    IssueFactory excusing =
        (path, code, detail) -> {
          Issue issue = issues.issue(path, code, detail);
          JsonNode value = path.in(label);
          if (!isWhole && !value.isValueNode() && !MALFORMED.contains(code)) {
            excused.add(issue);
          }
          return issue;
        };
    try {
      return output.bind(label, false, excusing) instanceof Bound.Invalid<?> invalid
          ? invalid.issues().stream().filter(not(excused::contains)).map(Issue::message).toList()
          : List.of();
    } catch (RuleFailure e) {
      return isWhole ? List.of(String.valueOf(e.getMessage())) : List.of();
    }
  }

  /** The properties that a label leaves out, in each object that it has. */
  static List<FieldPath> unlabelled(JsonNode label, SchemaTree tree) {
    return TypedValue.allIn(label, tree).stream()
        .filter(value -> value.json().isObject())
        .flatMap(
            object ->
                object.taken().propertyNames().stream()
                    .filter(name -> !object.json().has(name))
                    .map(object.path()::property))
        .toList();
  }
}
