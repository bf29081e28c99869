package dev.assay.internal.schema.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.SchemaPattern;
import dev.assay.internal.support.json.Flaw;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.support.json.StrictParser;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.PatternSyntaxException;

/**
 * A schema in which every reference is a JSON pointer from the root, so that nothing has to be
 * loaded, and so that it can be placed inside another schema.
 *
 * @param schemas the root and every schema in it, by pointer
 * @param watchedReferences see {@link References#watched()}
 */
record SchemaDocument(
    ObjectNode root,
    Draft draft,
    Map<String, ObjectNode> schemas,
    Set<JsonNode> watchedReferences) {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  static SchemaDocument read(String text) {
    JsonNode json = parse(text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text);
    if (!(json instanceof ObjectNode root)) {
      throw new IllegalArgumentException(
          "The schema must be a JSON object, got " + Json.describe(json));
    }
    Draft draft = draftOf(root, "", Draft.DRAFT_2020_12);
    References references = new References(root, draft);
    Map<String, ObjectNode> schemas = references.localise();
    schemas.forEach((pointer, schema) -> check(schema, pointer, draft));
    return new SchemaDocument(root, draft, schemas, references.watched());
  }

  static IllegalArgumentException refusal(String keyword, String pointer, String problem) {
    return new IllegalArgumentException(
        "The schema cannot be used: " + Json.quote(keyword) + " at #" + pointer + " " + problem);
  }

  private static JsonNode parse(String text) {
    try {
      JsonNode json = StrictParser.DEFAULT.parse(text);
      refuseFlaws(json, "");
      return json;
    } catch (StrictParser.Unreadable e) {
      throw new IllegalArgumentException("The schema cannot be read: " + e.flaw().detail(), e);
    }
  }

  private static void refuseFlaws(JsonNode json, String pointer) {
    BiConsumer<String, JsonNode> visit =
        (key, child) -> {
          Flaw flaw = Flaw.in(child);
          if (flaw != null) {
            throw refusal(key, pointer, "is not readable: " + flaw.detail());
          }
          refuseFlaws(child, Pointers.append(pointer, key));
        };
    json.properties().forEach(entry -> visit.accept(entry.getKey(), entry.getValue()));
    for (int i = 0; json.isArray() && i < json.size(); i++) {
      visit.accept(String.valueOf(i), json.path(i));
    }
  }

  private static Draft draftOf(JsonNode schema, String pointer, Draft unlessNamed) {
    JsonNode named = schema.path("$schema");
    if (named.isMissingNode()) {
      return unlessNamed;
    }
    String problem =
        "is " + named + "; use draft 4, 6, 7, 2019-09 or 2020-12, as no other is fetched";
    return Draft.named(named.asText()).orElseThrow(() -> refusal("$schema", pointer, problem));
  }

  private static void check(JsonNode schema, String pointer, Draft draft) {
    if (draftOf(schema, pointer, draft) != draft) {
      throw refusal("$schema", pointer, "names another draft than the root; use one throughout");
    }
    for (String keyword : List.of("$dynamicRef", "$recursiveRef")) {
      if (schema.has(keyword)) {
        throw refusal(keyword, pointer, "is not supported; use \"$ref\"");
      }
    }
    if (schema.path("pattern").isTextual()) {
      checkPattern(schema.path("pattern").asText(), "pattern", pointer);
    }
    schema
        .path("patternProperties")
        .fieldNames()
        .forEachRemaining(pattern -> checkPattern(pattern, "patternProperties", pointer));
  }

  private static void checkPattern(String pattern, String keyword, String pointer) {
    try {
      SchemaPattern.of(pattern);
    } catch (PatternSyntaxException e) {
      throw refusal(
          keyword,
          pointer,
          "holds "
              + Json.quote(pattern)
              + ", which is no regular expression: "
              + e.getDescription());
    }
  }
}
