package dev.assay.internal.schema.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.schema.rules.BeanValidation;
import dev.assay.internal.support.json.FieldPath;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A class that is written as the one value it is made from.
 *
 * @param unwrapper gives that value back, to write an example
 */
public record Wrapper(
    Shape content,
    String description,
    Factory factory,
    Function<Object, @Nullable Object> unwrapper,
    BeanValidation rules)
    implements Shape {
  @Override
  public String jsonType() {
    return content.jsonType();
  }

  @Override
  public ObjectNode schema(Definitions definitions) {
    return Schemas.introduce(content.schema(definitions), description);
  }

  @Override
  public Object bind(JsonNode json, FieldPath path, Binding binding) {
    Object bound = content.bind(json, path, binding);
    Object value =
        bound == UNBOUND ? UNBOUND : factory.createOrReport(new Object[] {bound}, path, binding);
    if (value != UNBOUND) {
      Violations.report(rules.check(value), this, json, path, binding);
    }
    return value;
  }

  @Override
  public JsonNode write(Object value) {
    return content.writeNullable(unwrapper.apply(value));
  }

  @Override
  public boolean canEnd(Set<Shape> entered) {
    return content.canEnd(entered);
  }
}
