package dev.assay.internal.schema.shape;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Json;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A type that holds itself. Its schema is written once, and referred to from every use. */
public final class Reference implements Shape {
  private final String name;
  private @Nullable Shape target;

  public Reference(String name) {
    this.name = name;
  }

  /** Closes the loop, once the type has been read to its end. */
  public void resolveTo(Shape shape) {
    target = shape;
  }

  String name() {
    return name;
  }

  Shape target() {
    return requireNonNull(target);
  }

  @Override
  public String jsonType() {
    return target == null ? "object" : target.jsonType();
  }

  @Override
  public ObjectNode schema(Definitions definitions) {
    return Json.object().put("$ref", definitions.pointerTo(this));
  }

  @Override
  public @Nullable Object bind(JsonNode json, FieldPath path, Binding binding) {
    return target().bind(json, path, binding);
  }

  @Override
  public JsonNode write(Object value) {
    return target().write(value);
  }

  @Override
  public Shape core() {
    return target().core();
  }

  @Override
  public boolean canEnd(Set<Shape> entered) {
    if (!entered.add(this)) {
      return false;
    }
    boolean ends = target().canEnd(entered);
    entered.remove(this);
    return ends;
  }
}
