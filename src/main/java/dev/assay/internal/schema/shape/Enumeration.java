package dev.assay.internal.schema.shape;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.internal.schema.Choices;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.FieldPath;
import java.util.List;
import java.util.Set;

/**
 * An enum.
 *
 * @param names the JSON of each constant, in the same order
 */
public record Enumeration(List<?> constants, Choices names, String description) implements Shape {
  @Override
  public String jsonType() {
    Set<String> types = names.values().stream().map(Schemas::typeOf).collect(toSet());
    return types.size() == 1 ? types.iterator().next() : "number";
  }

  @Override
  public ObjectNode schema(Definitions definitions) {
    ObjectNode schema = Schemas.ofType(jsonType());
    schema.putArray("enum").addAll(names.values());
    return Schemas.describe(schema, description);
  }

  @Override
  public Object bind(JsonNode json, FieldPath path, Binding binding) {
    int index = binding.choose(names, json, path);
    return index < 0 ? UNBOUND : constants.get(index);
  }

  @Override
  public JsonNode write(Object value) {
    int index = constants.indexOf(value);
    // A constant that is hidden from the model can still be a default.
    return index < 0 ? TextNode.valueOf(((Enum<?>) value).name()) : names.values().get(index);
  }
}
