package dev.assay.internal.schema.shape;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.schema.Bound;
import dev.assay.internal.schema.Choices;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** What one pass over a reply has found so far. */
public final class Binding {
  private final boolean forgiveEnumCase;
  private final List<Problem> problems = new ArrayList<>();
  private final List<FieldPath> defaulted = new ArrayList<>();
  private boolean forgaveEnumCase;

  public Binding(boolean forgiveEnumCase) {
    this.forgiveEnumCase = forgiveEnumCase;
  }

  /** The result of the pass, given the value that the root shape built. */
  public <T> Bound<T> result(Supplier<T> value) {
    return problems.isEmpty()
        ? new Bound.Valid<>(value.get(), defaulted, forgaveEnumCase)
        : new Bound.Invalid<>(problems);
  }

  public List<Problem> problems() {
    return problems;
  }

  Object fail(Problem problem) {
    problems.add(problem);
    return Shape.UNBOUND;
  }

  Object wrongType(FieldPath path, String wanted, JsonNode got) {
    return fail(Problem.expected(path, Problem.WRONG_TYPE, wanted, got));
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
      problems.add(choices.mismatch(path, json));
    }
    return index;
  }
}
