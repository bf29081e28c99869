package dev.assay.internal.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.schema.Content;
import dev.assay.internal.schema.Content.Notation;
import dev.assay.internal.schema.Content.Scalar;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.schema.SchemaTree.Branch;
import dev.assay.internal.schema.Trait;
import dev.assay.internal.schema.TypedValue;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the values of an answer that a text could hold. */
public final class Leaves {
  private static final Pattern DATE_AND_TIME = Pattern.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}T.*");
  private static final Branch UNTYPED =
      new Branch(List.of(), "", Set.of(), new Scalar(Notation.PLAIN, List.of()));

  private Leaves() {}

  /** The leaves in the answer's order. One of the wrong type is left for the binder to report. */
  public static List<Leaf> of(JsonNode answer, SchemaTree tree) {
    return TypedValue.allIn(answer, tree).stream()
        .filter(value -> value.json().isNumber() || value.json().isTextual())
        .flatMap(value -> branchOf(value).flatMap(branch -> leaf(value, branch)).stream())
        .toList();
  }

  private static Optional<Branch> branchOf(TypedValue value) {
    return value.taken().branches().stream()
        .filter(
            branch ->
                branch.content() instanceof Scalar || branch.content() instanceof Content.Constant)
        .findFirst()
        .or(() -> value.tree().types().isEmpty() ? Optional.of(UNTYPED) : Optional.empty());
  }

  private static Optional<Leaf> leaf(TypedValue value, Branch branch) {
    if (!(branch.content() instanceof Scalar scalar) || scalar.notation() == Notation.REWORDED) {
      return Optional.empty();
    }
    boolean classifies = !scalar.choices().isEmpty() && !value.traits().contains(Trait.NAMED);
    boolean mayStayEmpty = value.optional() && !value.traits().contains(Trait.REQUIRED_OF_WHOLE);
    if (classifies && !(mayStayEmpty && value.json().isTextual())) {
      return Optional.empty();
    }
    return Optional.of(
        new Leaf(
            value.path(),
            value.pointer(),
            value.json(),
            kindOf(value, scalar),
            scalar.choices(),
            branch.types().contains("integer"),
            value.description(),
            value.optional(),
            value.traits().contains(Trait.GROUNDED),
            value.traits().contains(Trait.UNGROUNDED),
            classifies));
  }

  private static Leaf.Kind kindOf(TypedValue value, Scalar scalar) {
    JsonNode json = value.json();
    if (json.isNumber()) {
      return Leaf.Kind.NUMBER;
    }
    if (value.traits().contains(Trait.CURRENCY)) {
      return Leaf.Kind.CURRENCY;
    }
    if (value.traits().contains(Trait.PARTIAL_DATE)) {
      return Leaf.Kind.PARTIAL_DATE;
    }
    if (scalar.notation() == Notation.DATE) {
      return Leaf.Kind.DATE;
    }
    return DATE_AND_TIME.matcher(json.textValue()).matches() ? Leaf.Kind.DATE_TIME : Leaf.Kind.TEXT;
  }
}
