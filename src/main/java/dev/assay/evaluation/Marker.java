package dev.assay.evaluation;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Json;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Marks answers against labels. A value counts when either has one, so an empty answer earns
 * nothing, and inventing costs as much as missing.
 *
 * @param ignored the paths of fields that are left out
 */
record Marker(List<Tolerance> tolerances, List<String> ignored) {
  /** The first reason why no answer could be compared with this label. */
  Optional<String> faultIn(JsonNode label, Field root) {
    return faults(label, root, FieldPath.ROOT.property("expected")).findFirst();
  }

  private Stream<String> faults(JsonNode label, Field field, FieldPath path) {
    if (label.isNull() || isIgnored(field)) {
      return Stream.empty();
    }
    List<String> types = field.tree().types();
    if (!types.isEmpty() && types.stream().noneMatch(type -> Schemas.isOfType(label, type))) {
      return Stream.of(
          path
              + " is "
              + Json.describe(label)
              + ", but its type in the schema is "
              + String.join(" or ", types));
    }
    if (label.isTextual()
        && field.isDate()
        && !isDate(label.asText())
        && tolerancesOf(field).allMatch(Tolerance::anyOrder)) {
      return Stream.of(
          path
              + " is "
              + Json.describe(label)
              + ", which no answer could equal; write a date as 2026-03-31");
    }
    if (label.isArray()) {
      return IntStream.range(0, label.size())
          .boxed()
          .flatMap(i -> faults(label.get(i), field.element(), path.index(i)));
    }
    return label.properties().stream()
        .filter(entry -> !isIgnored(field, entry.getKey()))
        .flatMap(
            entry ->
                field.tree().declares(entry.getKey()) || field.isMap()
                    ? faults(
                        entry.getValue(), field.member(entry.getKey()), path.key(entry.getKey()))
                    : Stream.of(
                        path.key(entry.getKey())
                            + " is not in the schema, which has "
                            + field.tree().propertyNames()
                            + " there; correct the key, or leave it out with withIgnored"));
  }

  private static boolean isDate(String text) {
    try {
      return LocalDate.parse(text).toString().equals(text);
    } catch (DateTimeParseException e) {
      return false;
    }
  }

  /** One mark for each value that counts, in the label's order. */
  List<Mark> mark(JsonNode label, JsonNode answer, Field root) {
    return counted(mark(label, answer, root, Place.ROOT)).toList();
  }

  /**
   * Whether the answer is right at each of its own paths, a field that is rightly empty included.
   * All in a set shares one verdict, as the set's order is not the order in which it was scored.
   */
  Map<String, Boolean> verdicts(JsonNode label, JsonNode answer, Field root) {
    return mark(label, answer, root, Place.ROOT)
        .collect(toMap(Placed::inAnswer, placed -> placed.mark().correct(), Boolean::logicalAnd));
  }

  private static Stream<Mark> counted(Stream<Placed> marks) {
    return marks
        .map(Placed::mark)
        .filter(mark -> !mark.label().isNull() || !mark.answer().isNull());
  }

  private record Placed(Mark mark, String inAnswer) {}

  /** A path in the label, and the one in the answer, which differs in a list of any order. */
  private record Place(FieldPath inLabel, FieldPath inAnswer, boolean inSet) {
    static final Place ROOT = new Place(FieldPath.ROOT, FieldPath.ROOT, false);

    Place key(String key) {
      return new Place(inLabel.key(key), inSet ? inAnswer : inAnswer.key(key), inSet);
    }

    Place index(int labelled, int answered, boolean ofSet) {
      boolean within = inSet || ofSet;
      return new Place(
          inLabel.index(labelled), within ? inAnswer : inAnswer.index(answered), within);
    }
  }

  private Stream<Placed> mark(JsonNode label, JsonNode answer, Field field, Place path) {
    if (isIgnored(field)) {
      return Stream.empty();
    }
    if (neitherIsOtherThan(JsonNodeType.OBJECT, label, answer)
        && (label.isObject() || answer.isObject())) {
      return markObject(label, answer, field, path);
    }
    if (neitherIsOtherThan(JsonNodeType.ARRAY, label, answer)
        && Stream.of(label, answer).flatMap(Json::elements).anyMatch(JsonNode::isContainerNode)) {
      return markList(label, answer, field, path);
    }
    Mark mark =
        new Mark(
            path.inLabel().toString(), field.name(), label, answer, agree(label, answer, field));
    return Stream.of(new Placed(mark, path.inAnswer().toString()));
  }

  private static boolean neitherIsOtherThan(JsonNodeType type, JsonNode label, JsonNode answer) {
    return Stream.of(label, answer).allMatch(json -> json.isNull() || json.getNodeType() == type);
  }

  private Stream<Placed> markObject(JsonNode label, JsonNode answer, Field field, Place path) {
    Set<String> keys = new LinkedHashSet<>();
    label.fieldNames().forEachRemaining(keys::add);
    for (Map.Entry<String, JsonNode> given : answer.properties()) {
      // A property that the label does not mention was not labelled; a map's extra key is invented.
      if (label.isNull() || !field.tree().declares(given.getKey())) {
        keys.add(given.getKey());
      }
    }
    return keys.stream()
        .filter(key -> !isIgnored(field, key))
        .flatMap(
            key ->
                mark(
                    orNull(label.get(key)),
                    orNull(answer.get(key)),
                    field.member(key),
                    path.key(key)));
  }

  private Stream<Placed> markList(JsonNode label, JsonNode answer, Field field, Place path) {
    Field element = field.element();
    JsonNode arranged =
        isUnordered(field)
            ? Pairing.closest(
                label,
                answer,
                (one, other) ->
                    counted(mark(one, other, element, path)).filter(Mark::correct).count())
            : answer;
    IdentityHashMap<JsonNode, Integer> positions = new IdentityHashMap<>();
    IntStream.range(0, answer.size()).forEach(i -> positions.put(answer.get(i), i));
    boolean isSet = field.tree().isSet();
    return IntStream.range(0, Math.max(label.size(), arranged.size()))
        .boxed()
        .flatMap(
            i -> {
              JsonNode given = orNull(arranged.get(i));
              int position = isUnordered(field) ? positions.getOrDefault(given, answer.size()) : i;
              return mark(orNull(label.get(i)), given, element, path.index(i, position, isSet));
            });
  }

  private boolean agree(JsonNode label, JsonNode answer, Field field) {
    if (label.isArray() && answer.isArray()) {
      Field element = field.element();
      BiPredicate<JsonNode, JsonNode> agree = (one, other) -> agree(one, other, element);
      return label.size() == answer.size()
          && (isUnordered(field)
              ? Pairing.exists(label, answer, agree)
              : IntStream.range(0, label.size())
                  .allMatch(i -> agree.test(label.get(i), answer.get(i))));
    }
    return Json.same(label, answer)
        || (label.isTextual() && answer.isTextual() && composed(label).equals(composed(answer)))
        || tolerancesOf(field).anyMatch(tolerance -> tolerance.accepts().test(label, answer));
  }

  /** An accent may be part of its letter or follow it, and nobody can see which. */
  private static String composed(JsonNode text) {
    return Normalizer.normalize(text.asText(), Normalizer.Form.NFC);
  }

  private boolean isUnordered(Field field) {
    return field.tree().isSet() || tolerancesOf(field).anyMatch(Tolerance::anyOrder);
  }

  private Stream<Tolerance> tolerancesOf(Field field) {
    return tolerances.stream().filter(tolerance -> field.isWithin(tolerance.path()));
  }

  private boolean isIgnored(Field field) {
    return ignored.contains(field.name());
  }

  /** Goes by the key itself, since the schema may not know it. */
  private boolean isIgnored(Field parent, String key) {
    return ignored.contains(parent.name().isEmpty() ? key : parent.name() + "." + key);
  }

  private static JsonNode orNull(@Nullable JsonNode json) {
    return json == null ? NullNode.instance : json;
  }
}
