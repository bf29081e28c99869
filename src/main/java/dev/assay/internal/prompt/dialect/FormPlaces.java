package dev.assay.internal.prompt.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Where a wire schema asks for values in other forms. A reply is followed along that schema and not
 * the user's, since a dialect adds wrappers and pairs, merges parts, and makes lists of tuples.
 *
 * @param <F> a form
 */
public final class FormPlaces<F> {
  /** What becomes of one such value. A missing node leaves it out. */
  public interface Change<F> {
    JsonNode of(F form, JsonNode value, boolean optional);
  }

  private final JsonNode root;
  private final IdentityHashMap<JsonNode, F> forms = new IdentityHashMap<>();

  public FormPlaces(JsonNode root) {
    this.root = root;
  }

  /** Puts the schema of a form in the place of a part of the root. */
  public void ask(ObjectNode part, F form, ObjectNode schema) {
    part.retain("description").setAll(schema);
    Schemas.alternatives(part, root).stream()
        .filter(branch -> !Schemas.types(branch).contains("null"))
        .forEach(branch -> forms.put(branch, form));
  }

  /** Adds a further way of writing a form, wherever null may be written in its place. */
  public void offerBesideNull(F form, Supplier<ObjectNode> schema) {
    Schemas.rewrite(
        root,
        part -> {
          List<JsonNode> branches = Schemas.branchesOf(part);
          if (branches.contains(Schemas.ofType("null"))
              && branches.stream().map(forms::get).anyMatch(form::equals)) {
            ask(part.withArrayProperty("anyOf").addObject(), form, schema.get());
          }
        });
  }

  public boolean isEmpty() {
    return forms.isEmpty();
  }

  /** A copy of a reply with each such value changed. */
  public JsonNode changed(JsonNode reply, Change<F> change) {
    return changed(reply, alternatives(List.of(root), part -> part), false, change);
  }

  private JsonNode changed(
      JsonNode value, List<JsonNode> parts, boolean optional, Change<F> change) {
    List<JsonNode> plain =
        parts.stream().filter(part -> !forms.containsKey(part) && hasTypeOf(value, part)).toList();
    List<JsonNode> fitting = plain.stream().filter(part -> hasKeysAndTagsOf(value, part)).toList();
    if (!fitting.isEmpty()) {
      return changedWithin(value, fitting, change);
    }
    return parts.stream()
        .flatMap(part -> Stream.ofNullable(forms.get(part)))
        .distinct()
        .map(form -> change.of(form, value, optional))
        .filter(changed -> !changed.equals(value))
        .findFirst()
        .orElseGet(() -> changedWithin(value, plain, change));
  }

  private JsonNode changedWithin(JsonNode value, List<JsonNode> owners, Change<F> change) {
    if (value.isArray()) {
      List<JsonNode> parts = alternatives(owners, list -> list.path("items"));
      ArrayNode list = Json.array();
      Json.elements(value)
          .map(element -> changed(element, parts, false, change))
          .filter(element -> !element.isMissingNode())
          .forEach(list::add);
      return list;
    }
    if (!value.isObject()) {
      return value;
    }
    ObjectNode object = Json.object();
    for (Map.Entry<String, JsonNode> entry : value.properties()) {
      String key = entry.getKey();
      List<JsonNode> parts = alternatives(owners, owner -> schemaOf(key, owner));
      boolean optional = owners.stream().allMatch(owner -> mayLack(key, owner, parts));
      JsonNode member = changed(entry.getValue(), parts, optional, change);
      if (!member.isMissingNode()) {
        object.set(key, member);
      }
    }
    return object;
  }

  /** Each once, or a recursive union would double them at every step. */
  private List<JsonNode> alternatives(List<JsonNode> owners, UnaryOperator<JsonNode> inner) {
    Set<JsonNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    return owners.stream()
        .flatMap(owner -> Schemas.alternatives(inner.apply(owner), root).stream())
        .filter(seen::add)
        .toList();
  }

  private static JsonNode schemaOf(String key, JsonNode owner) {
    JsonNode property = owner.path("properties").path(key);
    return property.isMissingNode() ? owner.path("additionalProperties") : property;
  }

  /** A dialect may require an optional property, and let it be null. */
  private static boolean mayLack(String key, JsonNode owner, List<JsonNode> parts) {
    return owner.path("properties").has(key)
        && (!Schemas.required(owner).contains(key)
            || parts.stream().anyMatch(part -> Schemas.types(part).contains("null")));
  }

  private static boolean hasTypeOf(JsonNode value, JsonNode part) {
    return Schemas.types(part).stream().anyMatch(type -> Schemas.isOfType(value, type))
        || (value.isContainerNode() && part.has(value.isArray() ? "items" : "properties"));
  }

  /** By what the value has, since it may be unfinished. */
  private static boolean hasKeysAndTagsOf(JsonNode value, JsonNode part) {
    return value.properties().stream()
        .allMatch(
            entry -> {
              JsonNode property = schemaOf(entry.getKey(), part);
              JsonNode tags =
                  property.has("const")
                      ? Json.array().add(property.path("const"))
                      : property.path("enum");
              return !property.equals(BooleanNode.FALSE)
                  && (tags.size() != 1
                      || tags.path(0).asText().equalsIgnoreCase(entry.getValue().asText()));
            });
  }
}
