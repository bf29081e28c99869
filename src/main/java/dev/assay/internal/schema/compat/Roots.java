package dev.assay.internal.schema.compat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** The two whole schemas, in which references are resolved. */
record Roots(JsonNode before, JsonNode after) {
  /** Whether two parts are written alike, as is everything to which they refer. */
  boolean same(JsonNode was, JsonNode is) {
    if (!Json.same(was, is)) {
      return false;
    }
    Set<String> seen = new HashSet<>();
    Deque<String> pending = new ArrayDeque<>(was.findValuesAsText("$ref"));
    while (!pending.isEmpty()) {
      String reference = pending.remove();
      if (seen.add(reference)) {
        JsonNode target = Schemas.resolve(reference, before);
        if (target.isMissingNode() || !Json.same(target, Schemas.resolve(reference, after))) {
          return false;
        }
        pending.addAll(target.findValuesAsText("$ref"));
      }
    }
    return true;
  }

  /** Whether a keyword could mean one thing here and another there. */
  boolean differInDraft() {
    return before.has("$schema")
        && after.has("$schema")
        && !before.get("$schema").equals(after.get("$schema"));
  }

  /** Whether some reference could lead elsewhere than its pointer from the root says. */
  boolean redirectReferences() {
    return Stream.of(before, after)
        .flatMap(Json::elements)
        .anyMatch(
            part ->
                Stream.of("$id", "$dynamicRef", "$recursiveRef")
                    .flatMap(keyword -> part.findValues(keyword).stream())
                    .anyMatch(JsonNode::isTextual));
  }
}
