package dev.assay.internal.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Issue;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import java.util.List;

/**
 * An answer held against its source.
 *
 * @param answer the answer without the dropped values
 * @param dropped optional values that the source does not hold
 * @param unfounded required values that the source does not hold
 */
public record Grounding(JsonNode answer, List<Leaf> dropped, List<Leaf> unfounded) {
  /** Looks for every leaf of the answer, or only for the marked ones. */
  public static Grounding of(JsonNode answer, SchemaTree tree, boolean everything, Source source) {
    List<Leaf> absent =
        Leaves.of(answer, tree).stream()
            .filter(leaf -> (everything || leaf.marked()) && !isFounded(leaf, source))
            .toList();
    List<Leaf> dropped = absent.stream().filter(Leaf::optional).toList();
    JsonNode kept = answer.deepCopy();
    dropped.forEach(
        leaf ->
            ((ObjectNode) kept.at(leaf.pointer().head()))
                .remove(leaf.pointer().last().getMatchingProperty()));
    return new Grounding(kept, dropped, absent.stream().filter(leaf -> !leaf.optional()).toList());
  }

  private static boolean isFounded(Leaf leaf, Source source) {
    return !source.placesOf(leaf).isEmpty()
        || (leaf.classifies() && Hints.at(leaf.value().asText(), source.text()));
  }

  /** Whether an issue at this path is at an unfounded value, or at something that holds one. */
  public boolean couldExplain(String path) {
    return unfounded.stream()
        .map(leaf -> leaf.path().toString())
        .anyMatch(
            own ->
                path.isEmpty()
                    || own.equals(path)
                    || own.startsWith(path + ".")
                    || own.startsWith(path + "["));
  }

  /** What to say of a value that the source does not hold. */
  public static Issue issueOf(Leaf leaf, IssueFactory issues) {
    return issues.issue(
        leaf.path(),
        IssueFactory.NOT_IN_SOURCE,
        Json.describe(leaf.value()) + " is not in the document");
  }
}
