package dev.assay.internal.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Set;

/** The traits of the nodes of one JSON Schema. They are kept beside it, so none is ever sent. */
public final class Traits {
  private final IdentityHashMap<JsonNode, Set<Trait>> byNode = new IdentityHashMap<>();

  public Set<Trait> of(JsonNode schema) {
    return byNode.getOrDefault(schema, Set.of());
  }

  public ObjectNode add(ObjectNode schema, Set<Trait> traits) {
    if (!traits.isEmpty()) {
      byNode.computeIfAbsent(schema, unused -> EnumSet.noneOf(Trait.class)).addAll(traits);
    }
    return schema;
  }

  boolean contains(Trait trait) {
    return byNode.values().stream().anyMatch(traits -> traits.contains(trait));
  }

  /** A deep copy of a schema, whose nodes have here the traits that the original's have there. */
  ObjectNode copy(ObjectNode schema, Traits there) {
    ObjectNode copy = schema.deepCopy();
    carryOver(schema, copy, there);
    return copy;
  }

  private void carryOver(JsonNode original, JsonNode copy, Traits there) {
    if (copy instanceof ObjectNode schema) {
      add(schema, there.of(original));
    }
    Iterator<JsonNode> copies = copy.iterator();
    original.forEach(child -> carryOver(child, copies.next(), there));
  }
}
