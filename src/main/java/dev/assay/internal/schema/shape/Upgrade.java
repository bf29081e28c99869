package dev.assay.internal.schema.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.internal.support.json.Json;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites JSON that was meant for an earlier reading of a type: a property or a constant gets its
 * present name, and a property that is no longer asked for is left out. All else stays as it is,
 * for the checks to judge.
 */
public final class Upgrade {
  private Upgrade() {}

  public static JsonNode of(JsonNode json, Shape earlier, Shape present) {
    Shape from = contentOf(earlier);
    Shape to = contentOf(present);
    if (from instanceof Enumeration old && to instanceof Enumeration now) {
      int index = old.names().indexOf(json);
      return index < 0 || now.names().indexOf(json) >= 0
          ? json
          : now.write(old.constants().get(index));
    }
    if (json.isArray() && from instanceof Sequence old && to instanceof Sequence now) {
      return Json.array()
          .addAll(Json.elements(json).map(each -> of(each, old.element(), now.element())).toList());
    }
    if (json.isObject() && from instanceof Dictionary old && to instanceof Dictionary now) {
      return ofEntries(json, old, now);
    }
    if (from instanceof Union old && to instanceof Union now) {
      from = old.variantIn(json);
      to = now.variantIn(json);
    }
    return json.isObject() && from instanceof Struct old && to instanceof Struct now
        ? ofMembers(json, old, now)
        : json;
  }

  private static Shape contentOf(Shape shape) {
    return shape.core() instanceof Wrapper wrapper ? contentOf(wrapper.content()) : shape.core();
  }

  private static JsonNode ofEntries(JsonNode json, Dictionary old, Dictionary now) {
    ObjectNode upgraded = Json.object();
    for (Map.Entry<String, JsonNode> entry : json.properties()) {
      String key = of(TextNode.valueOf(entry.getKey()), old.key(), now.key()).asText();
      upgraded.set(
          json.has(key) ? entry.getKey() : key, of(entry.getValue(), old.value(), now.value()));
    }
    return upgraded;
  }

  private static JsonNode ofMembers(JsonNode json, Struct old, Struct now) {
    // A property that seems to be gone may have become one that is new, and must not be lost.
    boolean hasNew = now.members().stream().anyMatch(member -> counterpart(member, old) == null);
    ObjectNode upgraded = Json.object();
    for (Map.Entry<String, JsonNode> entry : json.properties()) {
      String key = entry.getKey();
      Member named = now.member(key);
      Member was = named == null ? old.member(key) : counterpart(named, old);
      Member is = was == null ? null : counterpart(was, now);
      if (was != null && is != null && (named != null || !json.has(is.name()))) {
        upgraded.set(is.name(), of(entry.getValue(), was.shape(), is.shape()));
      } else if (was == null || is != null || hasNew) {
        upgraded.set(key, entry.getValue());
      }
    }
    return upgraded;
  }

  private static @Nullable Member counterpart(Member member, Struct other) {
    return other.members().stream()
        .filter(each -> each.javaName().equals(member.javaName()))
        .findFirst()
        .orElse(null);
  }
}
