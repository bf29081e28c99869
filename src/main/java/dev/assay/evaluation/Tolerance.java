package dev.assay.evaluation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.BiPredicate;

/**
 * A way in which an answer may differ from its label.
 *
 * @param path the field to which it applies, with all that lies inside; empty for every field
 * @param accepts is given a label and an answer, neither of them null
 */
record Tolerance(String path, boolean anyOrder, BiPredicate<JsonNode, JsonNode> accepts) {
  Tolerance at(String other) {
    return new Tolerance(other, anyOrder, accepts);
  }
}
