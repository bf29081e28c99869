package dev.assay.provider;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** What the user adds to every request body. Nothing is sent for a setting that is absent. */
record Tuning(
    Optional<String> effort, OptionalDouble temperature, OptionalDouble topP, JsonNode extraBody) {
  static final Tuning NONE =
      new Tuning(Optional.empty(), OptionalDouble.empty(), OptionalDouble.empty(), Json.object());

  Tuning withEffort(String level) {
    return new Tuning(Optional.of(level), temperature, topP, extraBody);
  }

  Tuning withTemperature(double value) {
    return new Tuning(effort, OptionalDouble.of(value), topP, extraBody);
  }

  Tuning withTopP(double value) {
    return new Tuning(effort, temperature, OptionalDouble.of(value), extraBody);
  }

  Tuning withExtraBody(JsonNode fields) {
    return new Tuning(effort, temperature, topP, fields);
  }

  boolean samples() {
    return temperature.isPresent() || topP.isPresent();
  }

  void putSampling(ObjectNode target, String topPKey) {
    temperature.ifPresent(value -> target.put("temperature", value));
    topP.ifPresent(value -> target.put(topPKey, value));
  }

  /** Whether an error names one of these settings, and so would come for every input. */
  boolean isBlamedBy(ServerError error) {
    return (effort.isPresent() && error.mentions("effort", "thinking", "think value"))
        || (temperature.isPresent() && error.mentions("temperature"))
        || (topP.isPresent() && error.mentions("top_p", "topp"))
        || extraBody.has(error.param());
  }

  /** Applies a JSON Merge Patch (RFC 7386): objects merge, null removes, the rest replaces. */
  static ObjectNode merge(ObjectNode body, JsonNode patch) {
    for (Map.Entry<String, JsonNode> field : patch.properties()) {
      String key = field.getKey();
      JsonNode value = field.getValue();
      if (value.isNull()) {
        body.remove(key);
      } else if (value.isObject()) {
        merge(body.get(key) instanceof ObjectNode inner ? inner : body.putObject(key), value);
      } else {
        body.set(key, value);
      }
    }
    return body;
  }
}
