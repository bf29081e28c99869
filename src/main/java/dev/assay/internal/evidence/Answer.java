package dev.assay.internal.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Span;
import dev.assay.internal.schema.SchemaTree;
import java.util.Map;

/** JSON that was accepted, with the tree that says what each value in it is. */
public record Answer(JsonNode json, SchemaTree tree) {
  /** The place of each value that the source holds, by path. */
  public Map<String, Span> evidenceIn(Source source) {
    return Evidence.of(
        Leaves.of(json, tree).stream().filter(leaf -> !leaf.classifies()).toList(), source);
  }
}
