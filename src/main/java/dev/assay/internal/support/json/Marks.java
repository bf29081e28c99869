package dev.assay.internal.support.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.stream.Stream;

/** Keywords of Assay's own, by which an annotated schema says more than is ever sent. */
public final class Marks {
  /** Every text, number and date at or below this schema must be in the source. */
  public static final String GROUNDED = "x-grounded";

  /** A choice of this schema, or of its elements, must be named in the source too. */
  public static final String NAMED = "x-named";

  /** A value of this schema is in a notation of its own, and a source would word it differently. */
  public static final String REWORDED = "x-reworded";

  private Marks() {}

  /** A copy of a schema with no marks. A property of such a name is a schema, and so is kept. */
  public static ObjectNode removedFrom(ObjectNode schema) {
    ObjectNode copy = schema.deepCopy();
    remove(copy);
    return copy;
  }

  private static void remove(JsonNode node) {
    if (node instanceof ObjectNode object) {
      Stream.of(GROUNDED, NAMED, REWORDED)
          .filter(mark -> object.path(mark).isBoolean())
          .forEach(object::remove);
    }
    node.forEach(Marks::remove);
  }
}
