package dev.assay.internal.support.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds where two JSON values differ. */
public final class Differences {
  private Differences() {}

  /** The deepest paths at which the values differ. An absent property equals a null one. */
  public static List<FieldPath> between(JsonNode before, JsonNode after) {
    List<FieldPath> paths = new ArrayList<>();
    collect(before, after, FieldPath.ROOT, paths);
    return paths;
  }

  private static void collect(
      JsonNode before, JsonNode after, FieldPath path, List<FieldPath> paths) {
    if (before.isObject() && after.isObject()) {
      Set<String> keys = new LinkedHashSet<>();
      after.fieldNames().forEachRemaining(keys::add);
      before.fieldNames().forEachRemaining(keys::add);
      keys.forEach(key -> collect(before.path(key), after.path(key), path.key(key), paths));
    } else if (before.isArray() && after.isArray()) {
      for (int i = 0; i < Math.max(before.size(), after.size()); i++) {
        collect(before.path(i), after.path(i), path.index(i), paths);
      }
    } else if (!(Json.isNothing(before) && Json.isNothing(after)) && !Json.same(before, after)) {
      paths.add(path);
    }
  }
}
