package dev.assay.provider;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** A JSON object that arrives in fragments: some of its strings grow, and the rest is replaced. */
final class Fragments {
  private final Set<String> growing;
  private final ObjectNode fields = Json.object();
  private final Map<String, StringBuilder> texts = new HashMap<>();

  Fragments(String... growing) {
    this.growing = Set.of(growing);
  }

  void addAll(JsonNode fragment) {
    fragment.properties().forEach(field -> add(field.getKey(), field.getValue()));
  }

  /** Servers repeat a field as null or as an empty string, which takes nothing back. */
  void add(String field, JsonNode value) {
    if (value.isTextual() && growing.contains(field)) {
      fields.put(field, "");
      texts.computeIfAbsent(field, unused -> new StringBuilder()).append(value.textValue());
    } else if (!value.isNull() && !"".equals(value.textValue())) {
      fields.set(field, value);
    }
  }

  JsonNode field(String name) {
    return fields.path(name);
  }

  ObjectNode whole() {
    ObjectNode whole = Json.object().setAll(fields);
    texts.forEach((field, text) -> whole.put(field, text.toString()));
    return whole;
  }
}
