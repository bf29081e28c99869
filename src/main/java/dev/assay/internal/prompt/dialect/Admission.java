package dev.assay.internal.prompt.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.assay.internal.schema.BoundedMatch;
import dev.assay.internal.schema.SchemaPattern;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Flaw;
import dev.assay.internal.support.json.Json;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.PatternSyntaxException;

/**
 * Judges one reply by the keywords that servers enforce. What it does not know it admits, so a
 * refusal proves that the schema was not enforced.
 */
final class Admission {
  private static final int DEEPEST = 600;

  private final JsonNode root;
  private final Map<String, SchemaPattern> patterns = new HashMap<>();
  private final Set<String> givenUp = new HashSet<>();

  /** Without these, branches that share a definition would take exponential time. */
  private final IdentityHashMap<JsonNode, IdentityHashMap<JsonNode, Boolean>> verdicts =
      new IdentityHashMap<>();

  private int depth;

  Admission(JsonNode root) {
    this.root = root;
  }

  boolean admits(JsonNode value, JsonNode schema) {
    if (!schema.isObject() || depth == DEEPEST) {
      return !schema.equals(BooleanNode.FALSE);
    }
    // A grammar lets a key repeat in a map, and a number be of any size.
    if (Flaw.in(value) != null) {
      return true;
    }
    depth++;
    boolean admitted =
        isAmongChoices(value, schema)
            && isWithinBounds(value, schema)
            && admitsChildren(value, schema)
            && admitsByReference(value, schema)
            && admitsByBranches(value, schema);
    depth--;
    return admitted;
  }

  private static boolean isAmongChoices(JsonNode value, JsonNode schema) {
    return (!schema.has("type")
            || Schemas.types(schema).stream().anyMatch(type -> Schemas.isOfType(value, type)))
        && (!schema.has("const") || Json.same(value, schema.path("const")))
        && (!schema.has("enum")
            || Json.elements(schema.path("enum")).anyMatch(choice -> Json.same(value, choice)));
  }

  private boolean isWithinBounds(JsonNode value, JsonNode schema) {
    if (value.isNumber()) {
      BigDecimal number = value.decimalValue();
      return isBetween(number, schema.path("minimum"), schema.path("maximum"), 0)
          && isBetween(number, schema.path("exclusiveMinimum"), schema.path("exclusiveMaximum"), 1);
    }
    if (value.isTextual()) {
      String text = value.asText();
      BigDecimal length = BigDecimal.valueOf(text.codePointCount(0, text.length()));
      return isBetween(length, schema.path("minLength"), schema.path("maxLength"), 0)
          && (!schema.has("pattern") || mayMatch(text, schema.path("pattern").asText()));
    }
    BigDecimal size = BigDecimal.valueOf(value.size());
    return !value.isArray() || isBetween(size, schema.path("minItems"), schema.path("maxItems"), 0);
  }

  /** {@code margin} is 1 where the bounds themselves are excluded. */
  private static boolean isBetween(BigDecimal number, JsonNode low, JsonNode high, int margin) {
    return (!low.isNumber() || number.compareTo(low.decimalValue()) >= margin)
        && (!high.isNumber() || high.decimalValue().compareTo(number) >= margin);
  }

  private boolean mayMatch(String text, String pattern) {
    try {
      return givenUp.contains(pattern)
          || patterns.computeIfAbsent(pattern, SchemaPattern::of).isFoundIn(text);
    } catch (BoundedMatch.TooCostly | PatternSyntaxException e) {
      givenUp.add(pattern);
      return true;
    }
  }

  private boolean admitsChildren(JsonNode value, JsonNode schema) {
    if (value.isArray()) {
      for (int i = schema.path("prefixItems").size(); i < value.size(); i++) {
        if (!admits(value.path(i), schema.path("items"))) {
          return false;
        }
      }
    }
    for (Map.Entry<String, JsonNode> entry : value.properties()) {
      JsonNode property = schema.path("properties").path(entry.getKey());
      if (property.isMissingNode() && !schema.has("patternProperties")) {
        property = schema.path("additionalProperties");
      }
      if (!admits(entry.getValue(), property)) {
        return false;
      }
    }
    return !value.isObject() || Schemas.required(schema).stream().allMatch(value::has);
  }

  private boolean admitsByReference(JsonNode value, JsonNode schema) {
    if (!schema.has("$ref")) {
      return true;
    }
    JsonNode target = Schemas.resolve(schema.path("$ref").asText(), root);
    var known = verdicts.computeIfAbsent(target, unused -> new IdentityHashMap<>());
    Boolean verdict = known.putIfAbsent(value, true);
    if (verdict == null) {
      verdict = admits(value, target);
      known.put(value, verdict);
    }
    return verdict;
  }

  private boolean admitsByBranches(JsonNode value, JsonNode schema) {
    for (JsonNode part : schema.path("allOf")) {
      if (!admits(value, part)) {
        return false;
      }
    }
    return admitsByAny(value, schema.path("anyOf")) && admitsByAny(value, schema.path("oneOf"));
  }

  private boolean admitsByAny(JsonNode value, JsonNode branches) {
    for (JsonNode branch : branches) {
      if (admits(value, branch)) {
        return true;
      }
    }
    return branches.isEmpty();
  }
}
