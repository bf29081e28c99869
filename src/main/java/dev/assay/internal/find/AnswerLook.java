package dev.assay.internal.find;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.json.Json;
import dev.assay.internal.json.Schemas;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells an attempt at the answer from other JSON in a reply, such as {@code [2]} in a citation. */
public final class AnswerLook {
  private static final Pattern KEY =
      Pattern.compile("[{,]\\s*+[\"'“”]?+([^\"'“”:{},\\n]++)[\"'“”]?+\\s*+:");
  private static final Pattern OBJECT_FIRST = Pattern.compile("\\[\\s*+\\{");

  private final Set<String> rootKeys = new HashSet<>();
  private boolean anyObject;
  private boolean arrays;
  private boolean arraysOfOtherThanObjects;

  private AnswerLook() {}

  /** An answer looks like the root of any of these schemas. */
  public static AnswerLook of(JsonNode... schemas) {
    AnswerLook look = new AnswerLook();
    for (JsonNode root : schemas) {
      for (JsonNode schema : Schemas.alternatives(root, root)) {
        schema.path("properties").fieldNames().forEachRemaining(look.rootKeys::add);
        List<String> types = Schemas.types(schema);
        look.anyObject |= types.contains("object") && schema.path("properties").isEmpty();
        if (types.contains("array") || schema.has("items")) {
          look.arrays = true;
          look.arraysOfOtherThanObjects |=
              Schemas.propertyNames(schema.path("items"), root).isEmpty();
        }
      }
    }
    look.anyObject |= look.rootKeys.isEmpty() && !look.arrays;
    return look;
  }

  boolean fits(Candidate candidate, String reply) {
    JsonNode json = candidate.json();
    return json != null
        ? fits(json)
        : fitsBroken(reply.substring(candidate.start(), candidate.end()));
  }

  private boolean fits(JsonNode json) {
    if (json.isObject()) {
      return anyObject || rootKeys.stream().anyMatch(json::has);
    }
    if (arrays) {
      return arraysOfOtherThanObjects
          || json.isEmpty()
          || Json.elements(json).anyMatch(JsonNode::isObject);
    }
    // Several records where one was wanted are an answer, if a wrong one.
    return Json.elements(json).anyMatch(element -> element.isObject() && fits(element));
  }

  private boolean fitsBroken(String text) {
    boolean rightKind =
        text.startsWith("{")
            ? anyObject
            : arraysOfOtherThanObjects || (arrays && OBJECT_FIRST.matcher(text).lookingAt());
    return rightKind
        || KEY.matcher(text).results().anyMatch(key -> rootKeys.contains(key.group(1).strip()));
  }
}
