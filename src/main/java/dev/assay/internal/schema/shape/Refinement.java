package dev.assay.internal.schema.shape;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;

/** A shape that adds rules to another, and has the same values otherwise. */
interface Refinement extends Shape {
  Shape plain();

  @Override
  default String jsonType() {
    return plain().jsonType();
  }

  @Override
  default JsonNode write(Object value) {
    return plain().write(value);
  }

  @Override
  default Shape core() {
    return plain().core();
  }

  @Override
  default boolean canEnd(Set<Shape> entered) {
    return plain().canEnd(entered);
  }
}
