package dev.assay.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds valid documents for a schema of any draft, by guessing and asking a validator. */
final class Guesses {
  private static final List<String> STRINGS =
      List.of(
          "",
          "a",
          "a$",
          "ab",
          "abc123",
          "two words",
          "INV-2041",
          "AB-a",
          "a.01",
          "1-2-3",
          "x1",
          "a \"quoted\" {text}",
          "0123456789abcdef0123456789abcdef01234567",
          "/api/v1/user_identities/1/pdf_manager_templates/2",
          "/api/v1/user_identities/1/programs/2/custom_fields");
  private static final Map<String, String> FORMATS =
      Map.of(
          "date",
          "2026-03-04",
          "date-time",
          "2026-03-04T10:15:30Z",
          "time",
          "10:15:30Z",
          "duration",
          "P3D",
          "uuid",
          "123e4567-e89b-12d3-a456-426614174000",
          "uri",
          "https://example.com/",
          "email",
          "a@example.com");
  private static final int DEEPEST = 5;

  private final JsonNode root;
  private final Random random = new Random(1);

  private Guesses(JsonNode root) {
    this.root = root;
  }

  static List<JsonNode> valid(JsonNode schema, int count) {
    Schema validator = validator(schema);
    Guesses guesses = new Guesses(schema);
    return Stream.generate(() -> guesses.value(schema, 0))
        .limit(2_000)
        .filter(guess -> !guess.isNull() && validator.validate(guess).isEmpty())
        .distinct()
        .limit(count)
        .toList();
  }

  static Schema validator(JsonNode schema) {
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(schema);
  }

  private JsonNode value(JsonNode written, int depth) {
    ObjectNode schema = merge(Json.object(), written);
    if (schema.has("const") || schema.has("enum")) {
      return schema.has("const")
          ? schema.get("const")
          : any(Json.elements(schema.get("enum")).toList());
    }
    List<String> types = Schemas.types(schema);
    String guessed =
        schema.has("properties")
            ? "object"
            : schema.has("items") ? "array" : any(List.of("string", "number", "object"));
    return switch (types.isEmpty() ? guessed : any(types)) {
      case "object" -> object(schema, depth + 1);
      case "array" -> array(schema, depth + 1);
      case "string" -> TextNode.valueOf(string(schema));
      case "integer" -> Json.number(number(schema).setScale(0, RoundingMode.CEILING));
      case "number" -> Json.number(number(schema));
      case "boolean" -> BooleanNode.valueOf(random.nextBoolean());
      default -> NullNode.instance;
    };
  }

  /** Piles a schema, what it refers to and one branch of each union on top of each other. */
  private ObjectNode merge(ObjectNode all, JsonNode schema) {
    for (Map.Entry<String, JsonNode> entry : schema.properties()) {
      JsonNode value = entry.getValue();
      switch (entry.getKey()) {
        case "$ref" -> merge(all, Schemas.resolve(value.asText(), root));
        case "allOf" -> value.forEach(part -> merge(all, part));
        case "anyOf", "oneOf" -> merge(all, any(Json.elements(value).toList()));
        case "required" -> value.forEach(all.withArrayProperty("required")::add);
        case "properties" ->
            value
                .properties()
                .forEach(
                    property ->
                        all.withObjectProperty("properties")
                            .withObjectProperty(property.getKey())
                            .withArrayProperty("allOf")
                            .add(property.getValue()));
        default -> all.set(entry.getKey(), value);
      }
    }
    return all;
  }

  private JsonNode object(JsonNode schema, int depth) {
    ObjectNode object = Json.object();
    JsonNode extra =
        Json.elements(schema.path("patternProperties"))
            .findFirst()
            .orElse(schema.path("additionalProperties"));
    for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
      if (Schemas.required(schema).contains(property.getKey())
          || (depth < DEEPEST && random.nextBoolean())) {
        object.set(property.getKey(), value(property.getValue(), depth));
      }
    }
    Schemas.required(schema).stream()
        .filter(name -> !object.has(name))
        .forEach(name -> object.set(name, value(extra, depth)));
    boolean takesKeys =
        extra.isObject() || (schema.path("properties").isEmpty() && extra.asBoolean(true));
    for (int n = takesKeys && depth < DEEPEST ? random.nextInt(3) : 0; n > 0; n--) {
      object.set(
          schema.has("propertyNames")
              ? value(schema.get("propertyNames"), depth).asText()
              : "x" + n,
          value(extra, depth));
    }
    return object;
  }

  private JsonNode array(JsonNode schema, int depth) {
    ArrayNode array = Json.array();
    JsonNode positions = schema.path(schema.path("items").isArray() ? "items" : "prefixItems");
    positions.forEach(item -> array.add(value(item, depth)));
    int size = schema.path("minItems").asInt() + (depth < DEEPEST ? random.nextInt(3) : 0);
    while (positions.isEmpty()
        && array.size() < Math.min(size, schema.path("maxItems").asInt(size))) {
      array.add(value(schema.path("items"), depth));
    }
    return array;
  }

  private String string(JsonNode schema) {
    Pattern pattern = Pattern.compile(schema.path("pattern").asText());
    List<String> fitting =
        STRINGS.stream()
            .filter(pattern.asPredicate())
            .filter(text -> text.length() >= schema.path("minLength").asInt())
            .filter(text -> text.length() <= schema.path("maxLength").asInt(Integer.MAX_VALUE))
            .toList();
    return FORMATS.getOrDefault(
        schema.path("format").asText(), any(fitting.isEmpty() ? STRINGS : fitting));
  }

  private BigDecimal number(JsonNode schema) {
    BigDecimal near =
        Stream.of("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
            .map(schema::path)
            .filter(JsonNode::isNumber)
            .findFirst()
            .map(JsonNode::decimalValue)
            .orElse(BigDecimal.ZERO);
    BigDecimal step = BigDecimal.valueOf(random.nextInt(5) * 5L, 1);
    return schema.has("minimum") ? near.add(step) : near.subtract(step);
  }

  private <E> E any(List<E> options) {
    return options.get(random.nextInt(options.size()));
  }
}
