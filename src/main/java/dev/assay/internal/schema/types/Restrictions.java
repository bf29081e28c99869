package dev.assay.internal.schema.types;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.internal.schema.Choices;
import dev.assay.internal.schema.SchemaPattern;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.schema.rules.Keyword;
import dev.assay.internal.schema.rules.Keywords;
import dev.assay.internal.schema.shape.Constrained;
import dev.assay.internal.schema.shape.Enumeration;
import dev.assay.internal.schema.shape.Reference;
import dev.assay.internal.schema.shape.Restricted;
import dev.assay.internal.schema.shape.Restricted.Rule;
import dev.assay.internal.schema.shape.Scalar;
import dev.assay.internal.schema.shape.Sequence;
import dev.assay.internal.schema.shape.Shape;
import dev.assay.internal.schema.types.SchemaHints.Hint;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.support.json.StrictParser;
import java.math.BigDecimal;
import java.net.URI;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes rules of the {@link SchemaHints} on one value. One that cannot be applied draws a warning
 * and no refusal, since the annotation may have been written for an API's documentation alone.
 */
final class Restrictions {
  /** These are read where the member is, or qualify another attribute. */
  private static final Set<String> READ_ELSEWHERE =
      names("description title required nullable exclusiveMinimum exclusiveMaximum");

  /** These say nothing of which values are valid. */
  private static final Set<String> DOCUMENTATION =
      names(
          "name example examples exampleClasses deprecated externalDocs extensions enumAsRef"
              + " readOnly writeOnly accessMode schemaResolution contentEncoding contentMediaType"
              + " $id $schema $anchor $dynamicAnchor $vocabulary $comment");

  private static final Set<String> OF_ONE_VALUE =
      names(
          "minimum maximum exclusiveMinimum exclusiveMaximum exclusiveMinimumValue"
              + " exclusiveMaximumValue multipleOf minLength maxLength pattern format"
              + " allowableValues _const implementation");

  private static final Set<String> FORMATS_OF_NO_RULE =
      names("int32 int64 float double decimal password");

  private static final Map<String, Class<?>> PARSED_FORMATS =
      Map.of(
          "date", LocalDate.class,
          "date-time", OffsetDateTime.class,
          "uuid", UUID.class,
          "uri", URI.class);

  private static final Pattern EMAIL = Pattern.compile("[^@\\s]++@[^@\\s]++");
  private static final Pattern DATE_PATTERN =
      Pattern.compile("(?i)(?=.*(yy|hh))[ymdhstzx'./:, -]+");

  private final TypeReader reader;
  private final Site site;
  private final Shape shape;
  private final SchemaHints hints;
  private final List<Rule> rules = new ArrayList<>();
  private @Nullable Choices allowed;

  private Restrictions(TypeReader reader, Site site, Shape shape, SchemaHints hints) {
    this.reader = reader;
    this.site = site;
    this.shape = shape;
    this.hints = hints;
  }

  private static Set<String> names(String spaced) {
    return Set.of(spaced.split(" "));
  }

  /** Whether a hint on a list can only mean its elements. */
  static boolean isAboutElements(Hint hint) {
    return OF_ONE_VALUE.contains(hint.name())
        || (hint.name().equals("type") && !hint.value().equals("array"));
  }

  static Shape apply(SchemaHints hints, Shape shape, Site site, TypeReader reader) {
    return new Restrictions(reader, site, shape, hints).apply();
  }

  private Shape apply() {
    boolean isList = core() instanceof Sequence;
    for (Hint hint : hints.own()) {
      try {
        if (!(isList && isAboutElements(hint))) {
          add(hint);
        }
      } catch (IllegalArgumentException e) {
        reader.warnOfUnapplied(site, hint, String.valueOf(e.getMessage()));
      }
    }
    if (!isList) {
      hints.elements().forEach(hint -> reader.warnOfUnapplied(site, hint, "this is no list"));
    }
    String description = hints.description();
    return Constrained.of(
        rules.isEmpty() && allowed == null
            ? shape
            : new Restricted(shape, allowed, List.copyOf(rules)),
        description.isEmpty() ? List.of() : List.of(Keyword.of("description", description)));
  }

  /** Throws an {@link IllegalArgumentException} that says why, if the hint cannot be applied. */
  private void add(Hint hint) {
    String name = hint.name();
    Object value = hint.value();
    switch (name) {
      case "minimum" -> bound(value, true, !hints.says("exclusiveMinimum", true));
      case "maximum" -> bound(value, false, !hints.says("exclusiveMaximum", true));
      case "exclusiveMinimumValue" -> bound(value, true, false);
      case "exclusiveMaximumValue" -> bound(value, false, false);
      case "multipleOf" -> multipleOf(number(value));
      case "minLength", "maxLength" -> {
        requireFreeText();
        size(hint, "a length", json -> (int) json.textValue().codePoints().count());
      }
      case "minItems", "maxItems" -> {
        require(is("array"), "this is no list");
        size(hint, "a size", JsonNode::size);
      }
      case "minProperties", "maxProperties" -> {
        require(site.type().isMapLikeType(), "this is no map");
        size(hint, "a size", JsonNode::size);
      }
      case "uniqueItems" -> uniqueItems();
      case "pattern" -> pattern(value.toString());
      case "format" -> format(value.toString());
      case "allowableValues", "_const" -> allow(listOf(value));
      case "type", "types" ->
          require(
              listOf(value).stream().anyMatch(type -> is(type.toString())),
              "the JSON of " + Site.nameOf(site.type()) + " is of type " + shape.jsonType());
      case "implementation" -> require(value.equals(site.raw()), "the declared type is used");
      case "oneOf", "anyOf", "subTypes", "discriminatorProperty", "discriminatorMapping" ->
          require(
              UnionReader.hasVariants(site.raw(), reader),
              "seal the type, or list its subtypes in @JsonSubTypes");
      case "allOf" ->
          require(
              listOf(value).stream()
                  .allMatch(type -> ((Class<?>) type).isAssignableFrom(site.raw())),
              "the declared type is used");
      case "additionalProperties" ->
          require(
              value.toString().equals("FALSE") != site.type().isMapLikeType(),
              "a map takes any key, and a class only its own");
      case "defaultValue" -> require(false, "write @JsonProperty(defaultValue = …)");
      case "hidden" -> require(false, "only a property that may be left empty can be hidden");
      default ->
          require(
              READ_ELSEWHERE.contains(name) || DOCUMENTATION.contains(name),
              "state the rule as a constraint, or in withCheck");
    }
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  private static List<?> listOf(Object value) {
    return value instanceof List<?> list ? list : List.of(value);
  }

  private boolean is(String jsonType) {
    return shape.jsonType().equals(jsonType)
        || (jsonType.equals("number") && shape.jsonType().equals("integer"));
  }

  private BigDecimal number(Object value) {
    require(is("number"), "this is no number");
    try {
      return new BigDecimal(value.toString().strip());
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(Json.quote(value.toString()) + " is no number", e);
    }
  }

  private void bound(Object value, boolean isLower, boolean inclusive) {
    BigDecimal bound = number(value);
    Keywords keywords = new Keywords(shape.jsonType(), reader.validators());
    String wanted =
        isLower
            ? (inclusive ? "at least " : "more than ")
            : (inclusive ? "at most " : "less than ");
    rules.add(
        new Rule(
            isLower ? keywords.atLeast(bound, inclusive) : keywords.atMost(bound, inclusive),
            wanted + bound.toPlainString(),
            json -> {
              int order = json.decimalValue().compareTo(bound);
              return order == 0 ? inclusive : (order > 0) == isLower;
            }));
  }

  private void multipleOf(BigDecimal step) {
    require(step.signum() > 0, "it must be positive");
    String wanted = "a multiple of " + step.stripTrailingZeros().toPlainString();
    // Most validators would judge a fraction in binary floating point.
    Keyword keyword =
        step.stripTrailingZeros().scale() <= 0
            ? Keyword.of("multipleOf", step)
            : Keyword.inWords("must be " + wanted);
    rule(keyword, wanted, json -> json.decimalValue().remainder(step).signum() == 0);
  }

  private void size(Hint hint, String measure, ToIntFunction<JsonNode> size) {
    int limit = (Integer) hint.value();
    require(limit >= 0, "it is negative");
    boolean isLower = hint.name().startsWith("min");
    rule(
        Keyword.of(hint.name(), BigDecimal.valueOf(limit)),
        measure + (isLower ? " of at least " : " of at most ") + limit,
        json -> isLower ? size.applyAsInt(json) >= limit : size.applyAsInt(json) <= limit);
  }

  private void uniqueItems() {
    require(is("array"), "this is no list");
    if (!site.type().isTypeOrSubTypeOf(Set.class)) {
      rule(
          new Keyword("uniqueItems", BooleanNode.TRUE),
          "no element twice",
          json -> {
            Choices all = new Choices(Json.elements(json).toList());
            return all.values().stream().map(all::indexOf).distinct().count() == json.size();
          });
    }
  }

  /** A date's pattern describes the API's notation, and the model writes Assay's. */
  private void requireFreeText() {
    require(is("string"), "this is no text");
    require(
        site.raw() == String.class || !Access.isJdk(site.raw()),
        "Assay has its own notation for a " + site.raw().getSimpleName());
  }

  private void pattern(String expression) {
    requireFreeText();
    require(!DATE_PATTERN.matcher(expression).matches(), "it is no regular expression");
    SchemaPattern pattern;
    try {
      pattern = SchemaPattern.of(expression);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("it is no valid regular expression", e);
    }
    rule(
        Keyword.of("pattern", expression),
        "a match for /" + expression + "/",
        json -> pattern.isFoundIn(json.textValue()));
  }

  private void format(String format) {
    if (FORMATS_OF_NO_RULE.contains(format)
        || (core() instanceof Scalar own && own.schema().path("format").asText().equals(format))) {
      return;
    }
    requireFreeText();
    Class<?> parsedAs = PARSED_FORMATS.get(format);
    Scalar scalar = parsedAs == null ? null : Scalars.of(parsedAs, reader.mapper());
    require(scalar != null || format.equals("email"), "Assay knows no format " + format);
    rule(
        Keyword.of("format", format),
        Schemas.formatInWords(format),
        json -> scalar == null ? EMAIL.matcher(json.textValue()).matches() : parses(scalar, json));
  }

  private static boolean parses(Scalar scalar, JsonNode json) {
    try {
      return scalar.parser().apply(json) != null;
    } catch (RuntimeException notSuchAValue) {
      return false;
    }
  }

  /** An object may be a {@link Reference} that is still open, and has no core yet. */
  private Shape core() {
    return is("object") ? shape : shape.core();
  }

  private void allow(List<?> listed) {
    List<JsonNode> values = listed.stream().map(each -> json(each.toString())).distinct().toList();
    require(
        values.size() > 1 || !values.get(0).asText().matches(".*,.*|range[\\[(].*"),
        "give each value as a string of its own");
    Shape core = core();
    for (JsonNode value : values) {
      require(
          core instanceof Enumeration constants
              ? constants.names().indexOf(value) >= 0
              : !(core instanceof Scalar scalar) || parses(scalar, value),
          value + " is no " + site.raw().getSimpleName());
    }
    Choices earlier = allowed;
    List<JsonNode> both =
        values.stream().filter(value -> earlier == null || earlier.indexOf(value) >= 0).toList();
    require(!both.isEmpty(), "no value would be left");
    allowed = new Choices(both);
  }

  private JsonNode json(String text) {
    if (is("string")) {
      return TextNode.valueOf(text);
    }
    String problem = Json.quote(text) + " is no " + site.raw().getSimpleName();
    try {
      JsonNode value = StrictParser.DEFAULT.parse(text);
      require(value.isValueNode() && Schemas.isOfType(value, shape.jsonType()), problem);
      return value;
    } catch (StrictParser.Unreadable e) {
      throw new IllegalArgumentException(problem, e);
    }
  }

  private void rule(Keyword keyword, String wanted, Predicate<JsonNode> test) {
    rules.add(new Rule(List.of(keyword), wanted, test));
  }
}
