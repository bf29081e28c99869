package dev.assay.internal.engine.parts;

import dev.assay.internal.support.json.FieldPath;
import java.util.List;

/**
 * A field for which the parts gave different values.
 *
 * @param candidates each value, in the first part that gave it
 */
public record Conflict(FieldPath path, String description, List<Piece> candidates) {
  /** What the field is called when the model is asked about it. */
  String key() {
    return keyOf(path);
  }

  static String keyOf(FieldPath path) {
    return path.toString().isEmpty() ? "value" : path.toString();
  }
}
