package dev.assay.internal.review;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.storage.Stored;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a review policy holds, and its stored form.
 *
 * @param rows how many it was calibrated on
 * @param unflagged the share of their values that it leaves unflagged
 * @param largest the size of the largest answer among them; the bound says nothing of a larger one
 */
public record CalibratedRule(
    double rate,
    int rows,
    double unflagged,
    Map<String, String> settings,
    AnswerSize largest,
    Thresholds thresholds) {
  private static final String FORMAT = "assay-review-policy";
  private static final int VERSION = 1;

  public ObjectNode toJson() {
    ObjectNode json =
        Stored.header(FORMAT, VERSION)
            .put("rate", rate)
            .put("rows", rows)
            .put("unflagged", unflagged);
    new TreeMap<>(settings).forEach(json.putObject("settings")::put);
    json.putObject("largest").put("filled", largest.filled()).put("all", largest.all());
    ObjectNode least = json.putObject("thresholds");
    new TreeMap<>(thresholds.filled()).forEach(least.putObject("filled")::put);
    new TreeMap<>(thresholds.empty()).forEach(least.putObject("empty")::put);
    return json;
  }

  public static CalibratedRule read(Stored json) throws IOException {
    json.requireFormat(FORMAT, VERSION);
    Stored largest = json.object("largest");
    Stored least = json.object("thresholds");
    return new CalibratedRule(
        json.share("rate"),
        json.smallCount("rows"),
        json.share("unflagged"),
        json.textsByKey("settings"),
        new AnswerSize(largest.smallCount("filled"), largest.smallCount("all")),
        new Thresholds(byField(least.object("filled")), byField(least.object("empty"))));
  }

  private static Map<String, Double> byField(Stored json) throws IOException {
    json.value(Thresholds.OTHERS);
    Map<String, Double> least = new TreeMap<>();
    for (Map.Entry<String, JsonNode> field : json.json().properties()) {
      least.put(
          field.getKey(), json.get(field.getKey(), JsonNode::isNumber, "a number").doubleValue());
    }
    return least;
  }
}
