package dev.assay.internal.schema.shape;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Flaw;
import dev.assay.internal.support.json.Json;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A map whose keys are written as strings. */
public record Dictionary(Shape key, Shape value, Supplier<Map<Object, @Nullable Object>> factory)
    implements Shape {
  @Override
  public String jsonType() {
    return "object";
  }

  @Override
  public ObjectNode schema(Definitions definitions) {
    ObjectNode schema = Schemas.ofType("object");
    ObjectNode keys = key.schema(definitions);
    if (!keys.equals(Schemas.ofType("string")) || !definitions.traits().of(keys).isEmpty()) {
      schema.set("propertyNames", keys);
    }
    return schema.set("additionalProperties", value.schema(definitions));
  }

  @Override
  public Object bind(JsonNode json, FieldPath path, Binding binding) {
    if (!json.isObject()) {
      return binding.wrongType(path, "an object", json);
    }
    Map<Object, @Nullable Object> map = factory.get();
    for (Map.Entry<String, JsonNode> entry : json.properties()) {
      FieldPath at = path.key(entry.getKey());
      Object boundKey = requireNonNull(key.bind(TextNode.valueOf(entry.getKey()), at, binding));
      Object boundValue = value.bind(entry.getValue(), at, binding);
      if (boundKey == UNBOUND || boundValue == UNBOUND) {
        continue;
      }
      if (map.containsKey(boundKey)) {
        binding.fail(Flaw.REPEATED_KEY.at(at, binding.issues));
      } else {
        map.put(boundKey, boundValue);
      }
    }
    return map.size() == json.size() ? map : UNBOUND;
  }

  @Override
  public JsonNode write(Object map) {
    // The order of Map.of changes from run to run, and an example is part of the prompt.
    Map<String, JsonNode> sorted = new TreeMap<>();
    ((Map<?, ?>) map)
        .forEach((k, v) -> sorted.put(key.writeNullable(k).asText(), value.writeNullable(v)));
    return Json.object().setAll(sorted);
  }
}
