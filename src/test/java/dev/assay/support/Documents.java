package dev.assay.support;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes seeded documents that meet a schema, knowing nothing but the schema. */
public final class Documents {
  /** Pieces that tempt a reader of replies into cutting or editing a string. */
  private static final List<String> PIECES =
      List.of(
          "a",
          "Z",
          "7",
          " ",
          "{",
          "}",
          "[",
          "]",
          "\"",
          "\\",
          ",",
          ":",
          "\n",
          "```",
          "<think>",
          "</think>",
          "é",
          "港",
          "“",
          "//",
          "'");

  private static final List<String> SAMPLES =
      List.of("INV-2041", "INV-0007", "ABC", "EUR", "USD", "GBP", "po-17");
  private static final Pattern SUCH_AS = Pattern.compile("such as (\\S+)\\.$");
  private static final Map<String, String> FORMATS =
      Map.of(
          "date",
          "2026-03-04",
          "date-time",
          "2026-03-04T10:15:30+01:00",
          "time",
          "10:15:30Z",
          "duration",
          "P3D",
          "uuid",
          "123e4567-e89b-12d3-a456-426614174000",
          "uri",
          "https://example.com/a?b=1",
          "email",
          "a@example.com");
  private static final int DEPTH_TO_WIND_DOWN = 4;

  private final JsonNode root;
  private final Random random;

  private Documents(JsonNode root, Random random) {
    this.root = root;
    this.random = random;
  }

  public static JsonNode valid(JsonNode schema, Random random) {
    return new Documents(schema, random).value(schema, 0);
  }

  private JsonNode value(JsonNode schema, int depth) {
    boolean deep = depth >= DEPTH_TO_WIND_DOWN;
    if (schema.has("$ref")) {
      return value(root.at(schema.get("$ref").asText().substring(1)), depth);
    } else if (schema.has("const")) {
      return schema.get("const");
    } else if (schema.has("enum")) {
      return any(Json.elements(schema.get("enum")).toList());
    } else if (schema.has("anyOf")) {
      List<JsonNode> branches = Json.elements(schema.get("anyOf")).toList();
      return value(
          deep
              ? Collections.min(
                  branches, Comparator.comparingInt(branch -> branch.findValues("$ref").size()))
              : any(branches),
          depth);
    }
    List<String> types = Schemas.types(schema);
    return switch (types.contains("null") && random.nextInt(4) == 0 ? "null" : types.get(0)) {
      case "object" -> object(schema, depth + 1);
      case "array" -> array(schema, depth + 1, deep ? 0 : 3);
      case "string" -> TextNode.valueOf(string(schema));
      case "integer" -> LongNode.valueOf(number(schema, 0).longValueExact());
      case "number" -> DecimalNode.valueOf(number(schema, 2));
      case "boolean" -> BooleanNode.valueOf(random.nextBoolean());
      default -> NullNode.instance;
    };
  }

  private JsonNode object(JsonNode schema, int depth) {
    ObjectNode object = Json.object();
    for (var property : schema.path("properties").properties()) {
      if (Schemas.required(schema).contains(property.getKey()) || random.nextInt(4) > 0) {
        object.set(property.getKey(), value(property.getValue(), depth));
      }
    }
    if (schema.path("additionalProperties").isObject()) {
      JsonNode keys =
          schema.has("propertyNames") ? schema.get("propertyNames") : Schemas.ofType("string");
      for (int n = count(schema, "Properties", 2); n > 0; n--) {
        object.set(value(keys, depth).asText(), value(schema.get("additionalProperties"), depth));
      }
    }
    return object;
  }

  private JsonNode array(JsonNode schema, int depth, int spread) {
    Collection<JsonNode> elements =
        schema.path("uniqueItems").asBoolean() ? new LinkedHashSet<>() : new ArrayList<>();
    for (int n = count(schema, "Items", spread); n > 0; n--) {
      elements.add(value(schema.path("items"), depth));
    }
    return Json.array().addAll(elements);
  }

  private int count(JsonNode schema, String unit, int spread) {
    int least = schema.path("min" + unit).asInt();
    return Math.min(
        least + random.nextInt(spread + 1), schema.path("max" + unit).asInt(Integer.MAX_VALUE));
  }

  private String string(JsonNode schema) {
    Matcher example = SUCH_AS.matcher(schema.path("description").asText());
    if (example.find()) {
      return example.group(1);
    } else if (schema.has("format")) {
      return FORMATS.get(schema.get("format").asText());
    }
    for (int tries = 0; tries < 1_000; tries++) {
      int length = count(schema, "Length", 12);
      String noise =
          Stream.generate(() -> any(PIECES)).limit(length).collect(joining()).substring(0, length);
      String candidate =
          tries == 0 || random.nextBoolean() || !schema.has("pattern") ? noise : any(SAMPLES);
      if (candidate.length() <= schema.path("maxLength").asInt(Integer.MAX_VALUE)
          && schema.findValuesAsText("pattern").stream()
              .allMatch(pattern -> Pattern.compile(pattern).matcher(candidate).find())) {
        return candidate;
      }
    }
    throw new IllegalArgumentException("No sample meets " + schema);
  }

  private BigDecimal number(JsonNode schema, int scale) {
    BigDecimal step = BigDecimal.ONE.movePointLeft(scale);
    BigDecimal low = bound(schema, "minimum", "exclusiveMinimum", step).orElse(null);
    BigDecimal high = bound(schema, "maximum", "exclusiveMaximum", step.negate()).orElse(null);
    BigDecimal from =
        low != null ? low : (high != null ? high : BigDecimal.TEN).subtract(BigDecimal.valueOf(20));
    BigDecimal value =
        from.add(
            step.multiply(BigDecimal.valueOf(random.nextInt(random.nextBoolean() ? 3 : 3_000))));
    return high == null ? value : value.min(high);
  }

  private static Optional<BigDecimal> bound(
      JsonNode schema, String inclusive, String exclusive, BigDecimal inward) {
    if (schema.has(exclusive)) {
      return Optional.of(schema.get(exclusive).decimalValue().add(inward));
    }
    return Optional.ofNullable(schema.get(inclusive)).map(JsonNode::decimalValue);
  }

  private <E> E any(List<E> options) {
    return options.get(random.nextInt(options.size()));
  }
}
