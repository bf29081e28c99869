package dev.assay.internal.prompt.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.ListElement;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Flaw;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A schema as it is sent.
 *
 * @param wrapper the one property of the root, if the root is only there to be an object
 * @param changes what was reshaped below that, or null if the schema is sent as it was written
 */
record Wire(ObjectNode schema, @Nullable String wrapper, @Nullable Changes changes)
    implements WireSchema {

  static String wrapperName(JsonNode original) {
    return Schemas.unusedName("value", original);
  }

  @Override
  public JsonNode decode(JsonNode reply) {
    JsonNode value = unwrap(reply);
    return changes == null ? value : new Translation(schema, changes).decode(value, body());
  }

  @Override
  public Optional<JsonNode> decodeUnfinished(JsonNode reply) {
    if (wrapper != null && reply.isObject() && reply.isEmpty()) {
      return Optional.empty();
    }
    JsonNode value = unwrap(reply);
    return Optional.of(
        changes == null ? value : Translation.unfinished(schema, changes).decode(value, body()));
  }

  @Override
  public Optional<ListElement> decodeElement(ListElement element) {
    List<String> keys = element.keys();
    if (!keys.isEmpty() && keys.get(0).equals(wrapper)) {
      keys = keys.subList(1, keys.size());
    }
    JsonNode list = Schemas.listAt(keys, body(), schema);
    if (list.isMissingNode() || (changes != null && changes.isMap(list))) {
      return Optional.empty();
    }
    JsonNode json =
        changes == null
            ? element.json()
            : new Translation(schema, changes).decode(element.json(), list.path("items"));
    return Optional.of(new ListElement(keys, element.index(), json));
  }

  /** A reply without the wrapper is taken as the value itself. */
  private JsonNode unwrap(JsonNode reply) {
    if (wrapper == null || !reply.has(wrapper)) {
      return reply;
    }
    return reply.size() == 1
        ? reply.path(wrapper)
        : new Flaw(
                IssueFactory.UNKNOWN_KEY,
                "the outer object may have no key but " + Json.quote(wrapper))
            .node();
  }

  @Override
  public JsonNode encode(JsonNode value) {
    JsonNode reply =
        changes == null ? value : new Translation(schema, changes).encode(value, body());
    return wrapper == null ? reply : Json.object().set(wrapper, reply);
  }

  @Override
  public boolean admits(JsonNode reply) {
    return new Admission(schema).admits(reply, schema);
  }

  private JsonNode body() {
    return wrapper == null ? schema : schema.path("properties").path(wrapper);
  }
}
