package dev.assay.internal.schema.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Error;
import com.networknt.schema.path.NodePath;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Cuts the errors of a failed union down to those of the branch that was meant, so that the model
 * is not told to satisfy all of them at once.
 *
 * @param union the evaluation path of the {@code anyOf} or {@code oneOf}
 * @param place where the value is
 */
@SuppressWarnings("JavaLangClash") // the validator's name for what it reports is Error
record Branches(NodePath union, NodePath place) {
  List<Error> explain(List<Error> errors) {
    if (errors.isEmpty()) {
      return errors;
    }
    int depth = union.getNameCount();
    Map<Object, List<Error>> byBranch = new LinkedHashMap<>();
    for (Error error : errors) {
      if (error.getEvaluationPath().getNameCount() > depth) {
        byBranch
            .computeIfAbsent(
                error.getEvaluationPath().getElement(depth), unused -> new ArrayList<>())
            .add(error);
      } else if (!String.valueOf(error.getArguments()[0]).equals("0")) {
        // More than one branch of a oneOf matched.
        return List.of(error);
      }
    }
    List<List<Error>> all = List.copyOf(byBranch.values());
    if (all.isEmpty()) {
      return errors;
    }
    List<List<Error>> rightType = without(all, this::isWrongType);
    if (rightType.isEmpty()) {
      return merged("type", all, this::isWrongType);
    }
    List<List<Error>> rightTag = without(rightType, this::isWrongTag);
    if (rightTag.isEmpty() && rightType.size() > 1) {
      return merged("enum", rightType, this::isWrongTag);
    }
    return Collections.min(
        rightTag.isEmpty() ? rightType : rightTag, Comparator.comparing(List::size));
  }

  private static List<List<Error>> without(List<List<Error>> branches, Predicate<Error> mismatch) {
    return branches.stream().filter(errors -> errors.stream().noneMatch(mismatch)).toList();
  }

  private boolean isWrongType(Error error) {
    return error.getKeyword().equals("type") && error.getInstanceLocation().equals(place);
  }

  /** The value is not among a branch's choices, or a property is not the branch's constant. */
  private boolean isWrongTag(Error error) {
    NodePath at = error.getInstanceLocation();
    return (error.getKeyword().equals("enum") || error.getKeyword().equals("const"))
        && (at.equals(place) || (place.equals(at.getParent()) && allowed(error).count() == 1));
  }

  private static Stream<JsonNode> allowed(Error error) {
    JsonNode rule = error.getSchemaNode();
    return rule.isArray() && !error.getKeyword().equals("const")
        ? Json.elements(rule)
        : Stream.of(rule);
  }

  /** One error that lists what all the branches would take. */
  private List<Error> merged(
      String keyword, List<List<Error>> branches, Predicate<Error> mismatch) {
    List<Error> mismatches = branches.stream().flatMap(List::stream).filter(mismatch).toList();
    Error first = mismatches.get(0);
    List<JsonNode> allowed =
        mismatches.stream()
            .filter(error -> error.getInstanceLocation().equals(first.getInstanceLocation()))
            .flatMap(Branches::allowed)
            .distinct()
            .toList();
    return List.of(
        Error.builder()
            .keyword(keyword)
            .evaluationPath(union)
            .instanceLocation(first.getInstanceLocation())
            .instanceNode(first.getInstanceNode())
            .schemaNode(Json.array().addAll(allowed))
            .messageSupplier(first::getMessage)
            .build());
  }
}
