package dev.assay.internal.schema.shape;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Issue;
import dev.assay.internal.schema.Bound;
import dev.assay.internal.schema.Choices;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.IssueFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** What one pass over a reply has found so far. */
public final class Binding {
  final IssueFactory issues;
  private final boolean forgiveEnumCase;
  private final List<Issue> found = new ArrayList<>();
  private final List<FieldPath> defaulted = new ArrayList<>();
  private boolean forgaveEnumCase;

  public Binding(boolean forgiveEnumCase, IssueFactory issues) {
    this.issues = issues;
    this.forgiveEnumCase = forgiveEnumCase;
  }

  /** The result of the pass, given the value that the root shape built. */
  public <T> Bound<T> result(Supplier<T> value) {
    return found.isEmpty()
        ? new Bound.Valid<>(value.get(), defaulted, forgaveEnumCase)
        : new Bound.Invalid<>(found);
  }

  boolean hasFailed() {
    return !found.isEmpty();
  }

  Object fail(Issue issue) {
    found.add(issue);
    return Shape.UNBOUND;
  }

  void failWith(Binding other) {
    found.addAll(other.found);
  }

  Object wrongType(FieldPath path, String wanted, JsonNode got) {
    return fail(issues.expected(path, IssueFactory.WRONG_TYPE, wanted, got));
  }

  void defaulted(FieldPath path) {
    defaulted.add(path);
  }

  /** The index of the choice that the JSON names, or -1 once that has been reported. */
  int choose(Choices choices, JsonNode json, FieldPath path) {
    int index = choices.indexOf(json);
    if (index < 0 && forgiveEnumCase) {
      index = choices.indexIgnoringCase(json);
      forgaveEnumCase |= index >= 0;
    }
    if (index < 0) {
      found.add(choices.mismatch(path, json, issues));
    }
    return index;
  }
}
