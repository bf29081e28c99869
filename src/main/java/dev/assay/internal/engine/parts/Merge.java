package dev.assay.internal.engine.parts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.ChoiceQuestion;
import dev.assay.internal.schema.Content;
import dev.assay.internal.schema.OutputSchema;
import dev.assay.internal.schema.RuleFailure;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** What the parts gave, as one answer. It chooses nothing: values that differ are a conflict. */
final class Merge {

  private final JsonNode settled;
  private final List<Conflict> conflicts = new ArrayList<>();
  private final JsonNode json;
  private boolean hasSets;

  /**
   * Merges pieces that are in the order of the source.
   *
   * @param settled the values that the model chose so far, by {@link Conflict#key()}
   */
  Merge(List<Piece> pieces, SchemaTree tree, JsonNode settled) {
    this.settled = settled;
    this.json = merge(pieces, tree, FieldPath.ROOT);
  }

  /** The answer, which is whole only if there are no conflicts. A missing node if none gave any. */
  JsonNode json() {
    return json;
  }

  List<Conflict> conflicts() {
    return conflicts;
  }

  /**
   * The answer without the elements of sets that are written differently but are equal in Java, as
   * one instant with two offsets is.
   */
  JsonNode withoutRepeats(OutputSchema<?> output, IssueFactory issues) {
    Deque<FieldPath> lastFirst = new ArrayDeque<>();
    IssueFactory noting =
        (path, code, detail) -> {
          if (code.equals(IssueFactory.REPEATED)) {
            lastFirst.push(path);
          }
          return issues.issue(path, code, detail);
        };
    try {
      if (hasSets) {
        output.bind(json, true, noting);
      }
    } catch (RuleFailure e) {
      // It throws again when the answer is validated.
      return json;
    }
    lastFirst.forEach(path -> path.removeElement(json));
    return json;
  }

  private JsonNode merge(List<Piece> all, SchemaTree tree, FieldPath path) {
    List<Piece> pieces = all.stream().filter(piece -> !Json.isNothing(piece.json())).toList();
    if (pieces.isEmpty()) {
      return MissingNode.getInstance();
    }
    if (pieces.stream().allMatch(piece -> piece.json().isArray())) {
      List<JsonNode> elements = Seam.join(pieces);
      hasSets |= tree.isSet();

      return Json.array().addAll(tree.isSet() ? distinct(elements, element -> element) : elements);
    }
    return pieces.stream().allMatch(piece -> piece.json().isObject())
        ? mergeObjects(pieces, tree, path)
        : agreed(pieces, tree, path);
  }

  private JsonNode mergeObjects(List<Piece> pieces, SchemaTree tree, FieldPath path) {
    Set<String> keys = new LinkedHashSet<>();
    pieces.forEach(piece -> piece.json().fieldNames().forEachRemaining(keys::add));
    for (String key : keys) {
      SchemaTree field = tree.member(key);
      if (field.all(Content.Constant.class).findAny().isPresent()) {
        // The variant of a union is settled first, as the fields of the others do not belong in it.
        List<Piece> tags = below(key, pieces);
        JsonNode tag = merge(tags, field, path.key(key));
        if (Json.isNothing(tag) && !tags.stream().map(Piece::json).allMatch(Json::isNothing)) {
          return MissingNode.getInstance();
        }
        List<Piece> kept =
            pieces.stream().filter(piece -> fits(piece.json().path(key), tag)).toList();
        if (kept.size() < pieces.size()) {
          return merge(kept, tree, path);
        }
      }
    }
    keys.addAll(requiredByAll(tree));
    ObjectNode merged = Json.object();
    for (String key : keys) {
      SchemaTree field = tree.member(key);
      JsonNode value = merge(below(key, pieces), field, path.key(key));
      boolean required = tree.requires(key);
      boolean stays = required || !tree.declares(key);
      if (!Json.isNothing(value) && (stays || !value.isObject() || !isHollow(value))) {
        merged.set(key, value);
      } else if (stays && field.types().contains("null")) {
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
  private static List<String> requiredByAll(SchemaTree tree) {
    return tree.all(Content.Fields.class)
        .filter(Content.Fields::listsProperties)
        .map(Content.Fields::required)
        .reduce((some, others) -> some.stream().filter(others::contains).toList())
        .orElse(List.of());
  }

  /** A map, or a record of optional fields, is empty and not missing if no part has any of it. */
  private static boolean mayBeEmptyObject(SchemaTree tree) {
    return tree.types().equals(List.of("object"))
        && tree.all(Content.Fields.class).allMatch(fields -> fields.required().isEmpty());
  }

  private JsonNode agreed(List<Piece> pieces, SchemaTree tree, FieldPath path) {
    List<Piece> candidates =
        distinct(pieces.stream().filter(piece -> !isHollow(piece.json())).toList(), Piece::json);
    if (candidates.size() < 2) {
      return (candidates.isEmpty() ? pieces : candidates).get(0).json();
    }
    if (!settled.has(ChoiceQuestion.keyOf(path))) {
      String description = tree.descriptions().stream().reduce("", Schemas::join);
      conflicts.add(new Conflict(path, description, candidates));
    }
    return settled.path(ChoiceQuestion.keyOf(path));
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
