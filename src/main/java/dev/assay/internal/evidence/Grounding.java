package dev.assay.internal.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Issue;
import dev.assay.internal.evidence.numbers.NumberWords;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import java.util.List;
import java.util.function.Predicate;

/**
 * An answer held against its source.
 *
 * @param answer the answer without the dropped values
 * @param dropped optional values that the source does not hold
 * @param unfounded required values that the source does not hold
 */
public record Grounding(JsonNode answer, List<Leaf> dropped, List<Leaf> unfounded) {
  /** Looks for the marked leaves of the answer, and for the wanted ones. */
  public static Grounding of(
      JsonNode answer,
      SchemaTree tree,
      Predicate<Leaf> wanted,
      List<Exemption> exemptions,
      Source source) {
    Hints hints = new Hints(source);
    List<Leaf> absent =
        Leaves.of(answer, tree).stream()
            .filter(leaf -> (leaf.marked() || wanted.test(leaf)) && !leaf.exempt())
            .filter(leaf -> exemptions.stream().noneMatch(field -> field.covers(leaf.pointer())))
            .filter(leaf -> !source.holds(leaf) && !(leaf.classifies() && hints.at(leaf)))
            .toList();
    List<Leaf> dropped = absent.stream().filter(Leaf::optional).toList();
    JsonNode kept = answer.deepCopy();
    dropped.forEach(
        leaf ->
            ((ObjectNode) kept.at(leaf.pointer().head()))
                .remove(leaf.pointer().last().getMatchingProperty()));
    return new Grounding(kept, dropped, absent.stream().filter(leaf -> !leaf.optional()).toList());
  }

  private static boolean isWithin(String path, String outer) {
    return outer.isEmpty()
        || path.equals(outer)
        || path.startsWith(outer + ".")
        || path.startsWith(outer + "[");
  }

  /** Whether an issue at this path is at an unfounded value, or at something that holds one. */
  public boolean couldExplain(String path) {
    return unfounded.stream().anyMatch(leaf -> isWithin(leaf.path().toString(), path));
  }

  /** A sentence on the optional library, if it is missing. */
  public static String adviceOnNumberWords() {
    return NumberWords.HAS_ICU
        ? ""
        : " Numbers in the words of other languages than English need the optional dependency "
            + NumberWords.ICU.artifact()
            + ".";
  }

  /** What to say of a value that the source does not hold. */
  public static Issue issueOf(Leaf leaf, IssueFactory issues) {
    return issues.issue(
        leaf.path(),
        IssueFactory.NOT_IN_SOURCE,
        Json.describe(leaf.value()) + " is not in the document");
  }
}
