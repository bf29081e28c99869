package dev.assay.internal.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Fingerprint;
import dev.assay.internal.support.json.Json;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the user adds to every request body. Nothing is sent for a setting that is absent. */
public record ModelOptions(
    Optional<String> effort,
    Optional<Double> temperature,
    Optional<Double> topP,
    JsonNode extraBody) {
  public static final ModelOptions NONE =
      new ModelOptions(Optional.empty(), Optional.empty(), Optional.empty(), Json.object());

  public ModelOptions withEffort(String level) {
    return new ModelOptions(Optional.of(level), temperature, topP, extraBody);
  }

  public ModelOptions withTemperature(double value) {
    return new ModelOptions(effort, Optional.of(value), topP, extraBody);
  }

  public ModelOptions withTopP(double value) {
    return new ModelOptions(effort, temperature, Optional.of(value), extraBody);
  }

  public ModelOptions withExtraBody(JsonNode fields) {
    return new ModelOptions(effort, temperature, topP, fields);
  }

  /** Safe to log. A temperature of zero is left out, as it shows as being deterministic. */
  public String description() {
    return Stream.of(
            effort.map(level -> "effort " + level),
            temperature.filter(value -> value != 0).map(value -> "temperature " + value),
            topP.map(value -> "topP " + value),
            Optional.of(extraBody)
                .filter(body -> !body.isEmpty())
                .map(body -> "extra body " + Fingerprint.of(body.toString())))
        .flatMap(Optional::stream)
        .collect(Collectors.joining(", "));
  }

  public boolean samples() {
    return temperature.isPresent() || topP.isPresent();
  }

  public void putSampling(ObjectNode target, String topPKey) {
    temperature.ifPresent(value -> target.put("temperature", value));
    topP.ifPresent(value -> target.put(topPKey, value));
  }

  /** Whether an error names one of these settings, and so would come for every input. */
  public boolean isBlamedBy(ServerError error) {
    return (effort.isPresent()
            && error.blames("(reasoning)?effort|thinking(level|config)?|think value"))
        || (temperature.isPresent() && error.blames("temperature"))
        || (topP.isPresent() && error.blames("top[_-]?p"))
        || extraBody.has(error.param());
  }

  /** Applies a JSON Merge Patch (RFC 7386): objects merge, null removes, the rest replaces. */
  public static ObjectNode merge(ObjectNode body, JsonNode patch) {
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
