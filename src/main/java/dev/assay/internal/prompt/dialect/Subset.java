package dev.assay.internal.prompt.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The part of JSON Schema that a server takes. Types, properties, items, {@code enum}, {@code
 * anyOf} and descriptions are in every subset.
 *
 * @param keywords the other keywords that may be sent
 * @param largestCount the largest length or number of items that may be stated
 */
record Subset(
    Set<Trait> traits,
    Set<String> keywords,
    Set<String> formats,
    PatternSyntax patterns,
    int largestCount,
    Map<Limit, Integer> limits) {

  enum Trait {
    /** Every property is required, so an optional one is sent as nullable. */
    ALL_REQUIRED,
    /**
     * Optional properties are costly or lose their order, so a nullable one is sent as required.
     */
    NULLABLE_REQUIRED,
    /** A model may skip an optional property that comes before a required one. */
    REQUIRED_FIRST,
    /** One type or null is written as a list of types, which every SDK's validator takes. */
    NULL_IN_TYPE,
    /** A definition may refer to itself. */
    RECURSION,
    /** A cycle has to pass through a property that is not required. */
    OPTIONAL_CYCLES,
    /** An object may have keys of the model's choosing. Otherwise a map becomes a list of pairs. */
    MAPS,
    /** An object may have such keys beside its properties. Otherwise it is closed. */
    EXTRA_KEYS,
    /** A schema without a type means any value. */
    ANY_VALUE,
    /** Any value can be had by listing the types. */
    ANY_VALUE_BY_TYPE,
    /** The order of properties has to be stated, in {@code propertyOrdering}. */
    ORDERING,
    /** {@code enum} holds strings and numbers alone. */
    NO_BOOLEAN_ENUM,
    /** Any key named {@code $ref} is read as a reference, even the name of a property. */
    NO_REF_PROPERTY,
    /** A string's length is ignored or refused beside a pattern or a format. */
    LENGTHS_ALONE,
    /** Bounds hold on integers alone, and have to fit in 32 bits. */
    INTEGER_BOUNDS_ONLY
  }

  static Subset of(Trait... traits) {
    return new Subset(
        Set.of(traits), Set.of(), Set.of(), PatternSyntax.NONE, Integer.MAX_VALUE, Map.of());
  }

  Subset with(Trait trait) {
    return new Subset(
        plus(traits, List.of(trait)), keywords, formats, patterns, largestCount, limits);
  }

  /** Adds keywords, separated by spaces. */
  Subset keywords(String more) {
    return new Subset(traits, plus(keywords, words(more)), formats, patterns, largestCount, limits);
  }

  /** Adds formats, separated by spaces. */
  Subset formats(String more) {
    return new Subset(traits, keywords, plus(formats, words(more)), patterns, largestCount, limits);
  }

  Subset patterns(PatternSyntax syntax) {
    return new Subset(traits, keywords, formats, syntax, largestCount, limits);
  }

  Subset countsUpTo(int count) {
    return new Subset(traits, keywords, formats, patterns, count, limits);
  }

  Subset limit(Limit limit, int most) {
    Map<Limit, Integer> all = new TreeMap<>(limits);
    all.put(limit, most);
    return new Subset(traits, keywords, formats, patterns, largestCount, all);
  }

  /** This subset with structure and formats alone. */
  Subset withoutBounds() {
    return new Subset(traits, Set.of(), formats, PatternSyntax.NONE, largestCount, limits);
  }

  boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** Whether a rule on a value of this type can be sent as a keyword. */
  boolean takes(Rule rule, String type) {
    JsonNode value = rule.value();
    boolean listed = keywords.contains(rule.keyword());
    return switch (rule.keyword()) {
      case "enum" ->
          Json.elements(value).allMatch(JsonNode::isValueNode)
              && !(type.equals("boolean") && has(Trait.NO_BOOLEAN_ENUM));
      case "format" -> formats.contains(value.asText());
      case "pattern" -> patterns.takes(value.asText());
      case "minimum", "maximum" ->
          listed && (!has(Trait.INTEGER_BOUNDS_ONLY) || (type.equals("integer") && isSmall(value)));
      case "minLength", "maxLength", "minItems", "maxItems" ->
          listed
              && value.canConvertToInt()
              && value.intValue() > 0
              && value.intValue() <= largestCount;
      default -> listed;
    };
  }

  /** The extremes themselves mean "no bound" to a grammar builder, which then gives up. */
  private static boolean isSmall(JsonNode bound) {
    return bound.canConvertToInt() && Math.abs(bound.longValue()) < Integer.MAX_VALUE;
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }

  private static <T> Set<T> plus(Set<T> set, List<T> more) {
    return Set.copyOf(Stream.concat(set.stream(), more.stream()).toList());
  }
}
