package dev.assay.internal.prompt.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** The places in a sent schema where a reply differs from the value that it stands for. */
final class Changes {
  static final String KEY = "key";
  static final String VALUE = "value";

  private final Set<JsonNode> maps = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<JsonNode> optionals = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<JsonNode> affected = Collections.newSetFromMap(new IdentityHashMap<>());

  void standsForMap(JsonNode listOfPairs) {
    maps.add(listOfPairs);
  }

  void nullMeansAbsentIn(JsonNode property) {
    optionals.add(property);
  }

  /** Notes every part of the finished schema in which a change lies, or may by a reference. */
  boolean trace(JsonNode schema) {
    boolean affects = maps.contains(schema) || optionals.contains(schema) || schema.has("$ref");
    for (JsonNode child : schema) {
      affects |= trace(child);
    }
    if (affects) {
      affected.add(schema);
    }
    return affects;
  }

  boolean affect(JsonNode schema) {
    return affected.contains(schema);
  }

  boolean isMap(JsonNode schema) {
    return maps.contains(schema);
  }

  boolean isAbsent(JsonNode value, JsonNode property) {
    return value.isNull() && optionals.contains(property);
  }
}
