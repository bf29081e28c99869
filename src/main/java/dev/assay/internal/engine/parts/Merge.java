package dev.assay.internal.engine.parts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.support.json.Schemas;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** What the parts gave, as one answer. It chooses nothing: values that differ are a conflict. */
public final class Merge {
  private final JsonNode root;
  private final JsonNode settled;
  private final List<Conflict> conflicts = new ArrayList<>();
  private final JsonNode json;

  /**
   * Merges pieces that are in the order of the source.
   *
   * @param settled the answers to the {@link Ballot}s so far
   */
  public Merge(List<Piece> pieces, JsonNode schema, JsonNode settled) {
    this.root = schema;
    this.settled = settled;
    this.json = merge(pieces, Schemas.alternatives(schema, schema), FieldPath.ROOT);
  }

  /** The answer, which is whole only if there are no conflicts. A missing node if none gave any. */
  public JsonNode json() {
    return json;
  }

  public List<Conflict> conflicts() {
    return conflicts;
  }

  private JsonNode merge(List<Piece> all, List<JsonNode> schemas, FieldPath path) {
    List<Piece> pieces = all.stream().filter(piece -> !Json.isNothing(piece.json())).toList();
    if (pieces.isEmpty()) {
      return MissingNode.getInstance();
    }
    if (pieces.stream().allMatch(piece -> piece.json().isArray())) {
      List<JsonNode> elements = Seam.join(pieces);
      boolean isSet = schemas.stream().anyMatch(schema -> schema.path("uniqueItems").asBoolean());
      return Json.array().addAll(isSet ? distinct(elements, element -> element) : elements);
    }
    return pieces.stream().allMatch(piece -> piece.json().isObject())
        ? mergeObjects(pieces, schemas, path)
        : agreed(pieces, schemas, path);
  }

  private JsonNode mergeObjects(List<Piece> pieces, List<JsonNode> schemas, FieldPath path) {
    Set<String> keys = new LinkedHashSet<>();
    pieces.forEach(piece -> piece.json().fieldNames().forEachRemaining(keys::add));
    for (String key : keys) {
      List<JsonNode> field = schemasOf(key, schemas);
      if (field.stream().anyMatch(schema -> schema.has("const"))) {
        // The variant of a union is settled first, as the fields of the others do not belong in it.
        List<Piece> tags = below(key, pieces);
        JsonNode tag = merge(tags, field, path.key(key));
        if (Json.isNothing(tag) && !tags.stream().map(Piece::json).allMatch(Json::isNothing)) {
          return MissingNode.getInstance();
        }
        List<Piece> kept =
            pieces.stream().filter(piece -> fits(piece.json().path(key), tag)).toList();
        if (kept.size() < pieces.size()) {
          return merge(kept, schemas, path);
        }
      }
    }
    keys.addAll(requiredByAll(schemas));
    ObjectNode merged = Json.object();
    for (String key : keys) {
      List<JsonNode> field = schemasOf(key, schemas);
      JsonNode value = merge(below(key, pieces), field, path.key(key));
      boolean required =
          schemas.stream().anyMatch(schema -> Schemas.required(schema).contains(key));
      boolean isEntry = schemas.stream().noneMatch(schema -> schema.path("properties").has(key));
      boolean stays = required || isEntry;
      if (!Json.isNothing(value) && (stays || !value.isObject() || !isHollow(value))) {
        merged.set(key, value);
      } else if (stays
          && field.stream().anyMatch(schema -> Schemas.types(schema).contains("null"))) {
        merged.putNull(key);
      } else if (required && mayBeEmptyObject(field)) {
        merged.putObject(key);
      }
    }
    return merged;
  }

  private static boolean fits(JsonNode own, JsonNode tag) {
    return Json.isNothing(own) || Json.same(own, tag);
  }

  /**
   * The fields that a value needs whichever variant it is, though every part may leave them out.
   */
  private static List<String> requiredByAll(List<JsonNode> schemas) {
    return schemas.stream()
        .filter(schema -> schema.has("properties"))
        .map(Schemas::required)
        .reduce((some, others) -> some.stream().filter(others::contains).toList())
        .orElse(List.of());
  }

  /** A map, or a record of optional fields, is empty and not missing if no part has any of it. */
  private static boolean mayBeEmptyObject(List<JsonNode> schemas) {
    return schemas.stream()
            .flatMap(schema -> Schemas.types(schema).stream())
            .distinct()
            .toList()
            .equals(List.of("object"))
        && schemas.stream().allMatch(schema -> Schemas.required(schema).isEmpty());
  }

  private JsonNode agreed(List<Piece> pieces, List<JsonNode> schemas, FieldPath path) {
    List<Piece> candidates =
        distinct(pieces.stream().filter(piece -> !isHollow(piece.json())).toList(), Piece::json);
    if (candidates.size() < 2) {
      return (candidates.isEmpty() ? pieces : candidates).get(0).json();
    }
    if (!settled.has(Conflict.keyOf(path))) {
      String description =
          schemas.stream()
              .map(schema -> schema.path("description").asText())
              .distinct()
              .reduce("", Schemas::join);
      conflicts.add(new Conflict(path, description, candidates));
    }
    return settled.path(Conflict.keyOf(path));
  }

  private List<JsonNode> schemasOf(String key, List<JsonNode> owners) {
    return owners.stream()
        .map(
            owner ->
                owner.path("properties").has(key)
                    ? owner.path("properties").path(key)
                    : owner.path("additionalProperties"))
        .flatMap(schema -> Schemas.alternatives(schema, root).stream())
        .toList();
  }

  private static List<Piece> below(String key, List<Piece> pieces) {
    return pieces.stream().map(piece -> piece.get(key)).toList();
  }

  /**
   * Whether a value says nothing, as when a part fills in the form and has nothing to put there.
   */
  private static boolean isHollow(JsonNode json) {
    return json.isContainerNode()
        ? Json.elements(json).allMatch(Merge::isHollow)
        : json.isNull() || json.asText().isBlank();
  }

  private static <E> List<E> distinct(List<E> all, Function<E, JsonNode> jsonOf) {
    Set<JsonNode> seen = new HashSet<>();
    return all.stream().filter(one -> seen.add(plain(jsonOf.apply(one)))).toList();
  }

  /** A form in which values that bind alike are equal: {@code 2.0} is {@code 2}, null is absent. */
  private static JsonNode plain(JsonNode json) {
    if (json.isObject()) {
      ObjectNode object = Json.object();
      json.properties().stream()
          .filter(property -> !property.getValue().isNull())
          .forEach(property -> object.set(property.getKey(), plain(property.getValue())));
      return object;
    }
    if (json.isArray()) {
      return Json.array().addAll(Json.elements(json).map(Merge::plain).toList());
    }
    return json.isNumber() ? Json.number(json.decimalValue()) : json;
  }
}
