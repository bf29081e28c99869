package dev.assay.internal.review;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.FieldPath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A value, or a field left empty, with all that a policy may know of it.
 *
 * @param field the path without its positions: {@code lines[].price}
 */
public record ScoredValue(String path, String field, boolean empty, double confidence) {
  private static final Pattern INDEX = Pattern.compile("\\[[0-9]+]");

  public static ScoredValue at(String path, boolean empty, double confidence) {
    return new ScoredValue(path, INDEX.matcher(path).replaceAll("[]"), empty, confidence);
  }

  /** Calibration and review both start here, so that they cannot see a value differently. */
  public static List<ScoredValue> allIn(JsonNode value, Map<String, Double> confidence) {
    Set<String> filled = new HashSet<>();
    collect(value, FieldPath.ROOT, filled);
    return confidence.entrySet().stream()
        .map(entry -> at(entry.getKey(), !filled.contains(entry.getKey()), entry.getValue()))
        .toList();
  }

  private static void collect(JsonNode json, FieldPath path, Set<String> filled) {
    if (json.isValueNode() && !json.isNull()) {
      filled.add(path.toString());
    }
    for (int i = 0; json.isArray() && i < json.size(); i++) {
      collect(json.get(i), path.index(i), filled);
    }
    json.properties().forEach(entry -> collect(entry.getValue(), path.key(entry.getKey()), filled));
  }

  /** The path itself, and the paths of all that it lies within. */
  public static List<String> enclosing(String path) {
    List<String> paths = new ArrayList<>(List.of(path, ""));
    for (int i = 1; i < path.length(); i++) {
      if (path.charAt(i) == '.' || path.charAt(i) == '[') {
        paths.add(path.substring(0, i));
      }
    }
    return paths;
  }
}
