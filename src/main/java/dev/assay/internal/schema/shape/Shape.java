package dev.assay.internal.schema.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.FieldPath;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How one Java type is written in JSON. Immutable once the whole type has been read. */
public interface Shape {
  /** What {@link #bind} gives when it could build no value, and has reported why. */
  Object UNBOUND = new Object();

  /** The JSON Schema type of this shape's values, null aside. */
  String jsonType();

  /** A fresh schema, which the caller may add to. */
  ObjectNode schema(Definitions definitions);

  /**
   * Reports everything that is wrong with the JSON, and builds the value if it can: one that breaks
   * a constraint is still built, so that the rules of the object around it are judged as well.
   */
  @Nullable Object bind(JsonNode json, FieldPath path, Binding binding);

  /** The JSON that would give this value. */
  JsonNode write(Object value);

  /** Whether the value may be absent or null. */
  default boolean isOptional() {
    return false;
  }

  /** The shape that decides the structure, under any layers that only qualify it. */
  default Shape core() {
    return this;
  }

  /**
   * Whether some value of this shape ends, without passing through any of {@code entered} again.
   */
  default boolean canEnd(Set<Shape> entered) {
    return true;
  }

  /** Like {@link #write}, for a value that may be null. */
  default JsonNode writeNullable(@Nullable Object value) {
    return value == null ? NullNode.instance : write(value);
  }
}
