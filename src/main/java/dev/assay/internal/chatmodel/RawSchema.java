package dev.assay.internal.chatmodel;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request's schema, for a client that does not take it as text. */
public final class RawSchema {
  private RawSchema() {}

  public static JsonNode asTree(String schema) {
    try {
      return Json.read(schema);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("The request's schema is not JSON", e);
    }
  }

  /** As maps and lists, which any JSON library writes. Properties keep their order. */
  public static Map<String, @Nullable Object> asMap(String schema) {
    return members(asTree(schema));
  }

  private static Map<String, @Nullable Object> members(JsonNode object) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    object.properties().forEach(member -> members.put(member.getKey(), plain(member.getValue())));
    return members;
  }

  private static @Nullable Object plain(JsonNode node) {
    return switch (node.getNodeType()) {
      case OBJECT -> members(node);
      case ARRAY -> Json.elements(node).map(RawSchema::plain).toList();
      case NUMBER -> node.numberValue();
      case BOOLEAN -> node.booleanValue();
      default -> node.textValue();
    };
  }
}
