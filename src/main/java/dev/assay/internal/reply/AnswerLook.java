package dev.assay.internal.reply;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.schema.Content;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.support.json.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells an attempt at the answer from other JSON in a reply, such as {@code [2]} in a citation. */
public final class AnswerLook {
  private static final Pattern KEY =
      Pattern.compile("[{,]\\s*+[\"'“”]?+([^\"'“”:{},\\n]++)[\"'“”]?+\\s*+:");
  private static final Pattern OBJECT_FIRST = Pattern.compile("\\[\\s*+\\{");

  private static final Pattern WORD_IN_BRACKETS = Pattern.compile("\\[[\\p{L} ]*+]");

  /** The keys of the root, or of its elements: one left out of the list is part of an answer. */
  private final Set<String> keys = new HashSet<>();

  private boolean anyObject;
  private boolean arrays;
  private boolean arraysOfOtherThanObjects;
  private boolean arraysOfNumbers;

  private AnswerLook() {}

  /** An answer looks like the root of any of these schemas. */
  public static AnswerLook of(JsonNode... schemas) {
    AnswerLook look = new AnswerLook();
    for (JsonNode schema : schemas) {
      for (SchemaTree.Branch branch : SchemaTree.of(schema).branches()) {
        if (branch.content() instanceof Content.Fields fields) {
          look.keys.addAll(fields.properties().keySet());
          look.anyObject |= branch.types().contains("object") && fields.properties().isEmpty();
        } else if (branch.content() instanceof Content.Items items) {
          look.addArraysOf(items.element());
        }
      }
    }
    look.anyObject |= look.keys.isEmpty() && !look.arrays;
    return look;
  }

  private void addArraysOf(SchemaTree element) {
    Set<String> names = element.propertyNames();
    List<String> types = element.types();
    keys.addAll(names);
    arrays = true;
    arraysOfOtherThanObjects |= names.isEmpty();
    arraysOfNumbers |= types.isEmpty() || types.contains("integer") || types.contains("number");
  }

  boolean fits(Candidate candidate, String reply) {
    JsonNode json = candidate.json();
    return json != null
        ? fits(json) || wrapsAnswer(json)
        : fitsBroken(reply.substring(candidate.start(), candidate.end()));
  }

  private boolean fits(JsonNode json) {
    if (json.isObject()) {
      return anyObject || keys.stream().anyMatch(json::has);
    }
    if (arrays) {
      boolean citation = !arraysOfNumbers && json.size() == 1 && json.path(0).isInt();
      return (arraysOfOtherThanObjects && !citation)
          || json.isEmpty()
          || Json.elements(json).anyMatch(JsonNode::isObject);
    }
    // Several records where one was wanted are an answer, if a wrong one.
    return Json.elements(json).anyMatch(element -> element.isObject() && fits(element));
  }

  /** An answer under a key of the model's own is wrong, but nothing else may win in its place. */
  private boolean wrapsAnswer(JsonNode json) {
    boolean echoesSchema = json.has("properties") || (json.has("type") && json.has("items"));
    return json.isObject()
        && !echoesSchema
        && Json.elements(json).anyMatch(inner -> !inner.isEmpty() && fits(inner));
  }

  private boolean fitsBroken(String text) {
    if (WORD_IN_BRACKETS.matcher(text).matches()) {
      return false;
    }
    boolean rightKind =
        text.startsWith("{")
            ? anyObject
            : arraysOfOtherThanObjects || (arrays && OBJECT_FIRST.matcher(text).lookingAt());
    return rightKind
        || KEY.matcher(text).results().anyMatch(key -> keys.contains(key.group(1).strip()));
  }
}
