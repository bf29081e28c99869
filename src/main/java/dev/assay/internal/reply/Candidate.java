package dev.assay.internal.reply;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * An outermost stretch of a reply that is JSON, or tried to be.
 *
 * @param reading its value, or why it has none
 */
record Candidate(int start, int end, Finding reading) {
  int length() {
    return end - start;
  }

  @Nullable JsonNode json() {
    return reading instanceof Finding.Found found ? found.json() : null;
  }

  boolean sameValueAs(Candidate other) {
    JsonNode mine = json();
    JsonNode theirs = other.json();
    return mine != null && theirs != null && Json.same(mine, theirs);
  }
}
