package dev.assay.dialect;

import static dev.assay.provider.Dialect.ANTHROPIC;
import static dev.assay.provider.Dialect.AZURE;
import static dev.assay.provider.Dialect.GEMINI;
import static dev.assay.provider.Dialect.LOCAL;
import static dev.assay.provider.Dialect.OPENAI;
import static dev.assay.provider.Dialect.PORTABLE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What each vendor says of the schemas that it takes, and what is known to break the local engines.
 * It shares no code with the dialects, so that it can disagree with them.
 */
final class VendorRules {
  private static final String EVERYWHERE =
      "type description properties required additionalProperties items anyOf enum $ref $defs ";
  private static final String NINE_FORMATS =
      "date-time time date duration email hostname ipv4 ipv6 uuid";

  private final JsonNode root;
  private final List<JsonNode> schemas = new ArrayList<>();
  private final List<String> broken = new ArrayList<>();

  private VendorRules(JsonNode root) {
    this.root = root;
    collect(root);
  }

  /** The rules that a schema breaks, when it is sent in this mode. */
  static List<String> brokenBy(JsonNode schema, Dialect dialect, Mode mode) {
    VendorRules rules = new VendorRules(schema);
    rules.require(schema.path("type").asText().equals("object"), "an object at the root");
    rules.require(
        Stream.of("anyOf", "oneOf", "allOf", "$ref").noneMatch(schema::has), "a plain root");
    rules.each("$ref", ref -> rules.target(ref).isObject(), "references that resolve");
    boolean strict = mode == Mode.STRICT_SCHEMA;
    if (strict) {
      rules.each(
          "pattern",
          pattern -> !pattern.asText().equals("\\S"),
          "no \\S, which may be read as one character");
    }
    if (strict && Set.of(OPENAI, AZURE, PORTABLE).contains(dialect)) {
      rules.openAi();
    }
    if (strict && dialect == AZURE) {
      rules.azure();
    }
    if (strict && dialect == ANTHROPIC) {
      rules.anthropic();
    }
    if (dialect == GEMINI) {
      rules.gemini();
    }
    if (dialect == LOCAL || dialect == PORTABLE) {
      rules.llamaCpp();
      if (!strict) {
        rules.ollamaTool();
      }
    }
    return rules.broken;
  }

  private void openAi() {
    keywords(
        "const pattern format minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minItems"
            + " maxItems");
    closedAndTyped();
    bareReferences();
    formats(NINE_FORMATS);
    each(
        "pattern",
        pattern -> !Pattern.compile("\\(\\?<?[=!]").matcher(pattern.asText()).find(),
        "no lookaround");
    all(
        schema -> texts(schema.path("required")).equals(names(schema.path("properties"))),
        "all required");
    require(sum(schema -> schema.path("properties").size()) <= 5_000, "5,000 properties");
    require(sum(schema -> schema.path("enum").size()) <= 1_000, "1,000 enum values");
    require(depth(root) <= 10, "10 levels");
    require(
        sum(
                schema ->
                    length(names(schema.path("properties")))
                        + length(names(schema.path("$defs")))
                        + length(texts(schema.path("enum"))))
            <= 120_000,
        "120,000 characters");
    each(
        "enum",
        values -> values.size() <= 250 || length(texts(values)) <= 15_000,
        "15,000 characters in an enum");
  }

  private void azure() {
    keywords("const");
    require(sum(schema -> schema.path("properties").size()) <= 100, "100 properties");
    require(depth(root) <= 5, "5 levels");
  }

  private void anthropic() {
    keywords("const pattern format minItems default");
    closedAndTyped();
    formats(NINE_FORMATS + " uri");
    require(!isCyclic(root, new ArrayList<>(), false), "no recursion");
    each("minItems", count -> count.asInt() <= 1, "minItems of 0 or 1");
    each("type", JsonNode::isTextual, "no type lists");
    each(
        "enum", values -> Json.elements(values).allMatch(JsonNode::isValueNode), "primitive enums");
    each(
        "pattern",
        pattern -> !Pattern.compile("\\(\\?|\\\\[b1-9]|[0-9]{4}}").matcher(pattern.asText()).find(),
        "simple patterns");
    all(
        schema -> !schema.has("anyOf") || !(schema.has("type") || schema.has("properties")),
        "anyOf alone");
    require(sum(schema -> schema.has("anyOf") ? 1 : 0) < 16, "16 unions");
    require(
        sum(schema -> schema.path("properties").size() - schema.path("required").size()) < 24,
        "24 optional properties");
  }

  private void gemini() {
    keywords(
        "$id $anchor format title prefixItems minItems minimum maximum oneOf propertyOrdering");
    bareReferences();
    each("type", JsonNode::isTextual, "no type lists");
    each(
        "enum",
        values -> Json.elements(values).allMatch(value -> value.isTextual() || value.isNumber()),
        "enums of strings and numbers");
    require(!isCyclic(root, new ArrayList<>(), true), "cycles through an optional property");
  }

  private void llamaCpp() {
    keywords("const pattern format minimum maximum minLength maxLength minItems maxItems");
    bareReferences();
    formats("date time date-time uuid");
    each("properties", properties -> !properties.has("$ref"), "no property named $ref");
    each("$ref", ref -> ref.asText().startsWith("#/"), "no reference to the root");
    all(schema -> Stream.of("type", "anyOf", "$ref").anyMatch(schema::has), "a type");
    all(
        schema ->
            !(schema.has("minimum") || schema.has("maximum"))
                || schema.path("type").asText().equals("integer"),
        "bounds on integers");
    for (String count : List.of("minLength", "maxLength", "minItems", "maxItems")) {
      each(count, value -> value.asLong() <= 256, "small counts");
    }
    all(
        schema ->
            Stream.of("minLength", "maxLength").noneMatch(schema::has)
                || Stream.of("pattern", "format").noneMatch(schema::has),
        "no length beside a pattern or format");
    Pattern fatal = Pattern.compile("\\(\\?|\\\\[A-Za-z0-9]|\\[\\^|\"|[0-9]{4}}");
    each(
        "pattern",
        pattern -> pattern.asText().matches("\\^.*\\$") && !fatal.matcher(pattern.asText()).find(),
        "safe patterns");
  }

  private void ollamaTool() {
    keywords("");
    all(schema -> !schema.has("$ref"), "no references");
    each("additionalProperties", JsonNode::isBoolean, "no schema for a map's values");
  }

  private void closedAndTyped() {
    all(
        schema ->
            !Schemas.types(schema).contains("object")
                || schema.path("additionalProperties").equals(BooleanNode.FALSE),
        "closed objects");
    all(schema -> !Schemas.types(schema).contains("array") || schema.has("items"), "items");
    all(schema -> Stream.of("type", "anyOf", "$ref").anyMatch(schema::has), "a type");
  }

  private void bareReferences() {
    all(schema -> !schema.has("$ref") || schema.size() == 1, "no siblings of $ref");
  }

  private void keywords(String more) {
    List<String> allowed = List.of((EVERYWHERE + more).split(" "));
    all(schema -> allowed.containsAll(names(schema)), "known keywords");
  }

  private void formats(String known) {
    each("format", format -> List.of(known.split(" ")).contains(format.asText()), "known formats");
  }

  private boolean isCyclic(JsonNode schema, List<String> followed, boolean throughRequiredOnly) {
    if (schema.has("$ref")) {
      String reference = schema.path("$ref").asText();
      List<String> longer = Stream.concat(followed.stream(), Stream.of(reference)).toList();
      return followed.contains(reference)
          || isCyclic(target(schema.path("$ref")), longer, throughRequiredOnly);
    }
    ObjectNode rest = schema.deepCopy();
    if (throughRequiredOnly && rest.path("properties") instanceof ObjectNode properties) {
      properties.retain(texts(schema.path("required")));
    }
    return children(rest).anyMatch(child -> isCyclic(child, followed, throughRequiredOnly));
  }

  private JsonNode target(JsonNode reference) {
    return root.at(URI.create(reference.asText().replace(" ", "%20")).getFragment());
  }

  private static int depth(JsonNode schema) {
    return (schema.has("properties") ? 1 : 0)
        + children(schema).mapToInt(VendorRules::depth).max().orElse(0);
  }

  private void collect(JsonNode schema) {
    schemas.add(schema);
    children(schema).forEach(this::collect);
  }

  private static Stream<JsonNode> children(JsonNode schema) {
    return Stream.concat(
            Stream.of("properties", "$defs", "anyOf", "oneOf", "allOf")
                .flatMap(keyword -> Json.elements(schema.path(keyword))),
            Stream.of(schema.path("items"), schema.path("additionalProperties")))
        .filter(JsonNode::isObject);
  }

  private void each(String keyword, Predicate<JsonNode> holds, String rule) {
    all(schema -> !schema.has(keyword) || holds.test(schema.get(keyword)), rule);
  }

  private void all(Predicate<JsonNode> holds, String rule) {
    schemas.stream().filter(holds.negate()).forEach(schema -> broken.add(rule + ": " + schema));
  }

  private void require(boolean holds, String rule) {
    if (!holds) {
      broken.add(rule);
    }
  }

  private int sum(ToIntFunction<JsonNode> measure) {
    return schemas.stream().mapToInt(measure).sum();
  }

  private static List<String> names(JsonNode object) {
    return object.properties().stream().map(Map.Entry::getKey).toList();
  }

  private static List<String> texts(JsonNode array) {
    return Json.elements(array).map(JsonNode::asText).toList();
  }

  private static int length(List<String> texts) {
    return String.join("", texts).length();
  }
}
