package dev.assay.internal.schema.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.assay.Issue;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A keyword that a value does not meet.
 *
 * @param pointer where the value is
 * @param rule the keyword's value in the schema
 * @param subject the key, index or bound that the validator speaks of first
 * @param message the validator's own words, for the keywords that have none here
 */
record Violation(
    String pointer, String keyword, JsonNode rule, JsonNode value, String subject, String message) {
  private static final int LONGEST_RULE = 400;

  static Violation tooCostly(String reason) {
    JsonNode none = MissingNode.getInstance();
    return new Violation("", IssueFactory.TOO_LARGE, none, none, "", reason);
  }

  /** The one choice that the value differs from in letter case alone. */
  Optional<String> intendedChoice() {
    List<String> alike =
        choices().stream()
            .filter(
                choice -> choice.isTextual() && choice.asText().equalsIgnoreCase(value.textValue()))
            .map(JsonNode::asText)
            .distinct()
            .toList();
    return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
  }

  private List<JsonNode> choices() {
    return switch (keyword) {
      case "enum" -> Json.elements(rule).toList();
      case "const" -> List.of(rule);
      default -> List.of();
    };
  }

  /** Says what is wrong with {@code got}, which is the value as the model wrote it. */
  Issue explain(SchemaLocation place, JsonNode got, IssueFactory issues) {
    FieldPath path = place.path();
    return switch (keyword) {
      case IssueFactory.TOO_LARGE -> issues.ofReply(IssueFactory.TOO_LARGE, message);
      case "required", "dependentRequired" -> issues.missing(path.property(subject));
      case "dependencies" ->
          issues.issue(
              path,
              IssueFactory.MISSING,
              "lacks a key that another needs: " + brief(rule.toString()));
      case "additionalProperties", "unevaluatedProperties" ->
          issues.unknownKey(place.key(subject).path());
      case "propertyNames" ->
          issues.issue(
              place.key(subject).path(),
              IssueFactory.UNKNOWN_KEY,
              "is not an allowed key; keys match the schema " + brief(rule.toString()));
      case "false" ->
          issues.issue(path, IssueFactory.UNKNOWN_KEY, "is not allowed here; remove it");
      case "items", "additionalItems", "unevaluatedItems" ->
          issues.issue(
              path.index(Integer.parseInt(subject)),
              IssueFactory.INVALID_VALUE,
              "is one item too many; remove it");
      case "uniqueItems" ->
          issues.issue(path, IssueFactory.REPEATED, "holds the same item more than once");
      case "type" -> issues.expected(path, IssueFactory.WRONG_TYPE, types(), got);
      case "minItems", "minProperties" -> wrongSize(path, "at least ", got, issues);
      case "maxItems", "maxProperties" -> wrongSize(path, "at most ", got, issues);
      default ->
          wanted()
              .map(wanted -> issues.expected(path, IssueFactory.INVALID_VALUE, wanted, got))
              .orElseGet(() -> issues.issue(path, IssueFactory.INVALID_VALUE, brief(message)));
    };
  }

  private Optional<String> wanted() {
    return Optional.ofNullable(
        switch (keyword) {
          case "enum" ->
              "one of "
                  + brief(
                      choices().stream().map(JsonNode::toString).collect(Collectors.joining(", ")));
          case "const" -> brief(rule.toString());
          // In draft 4 these two can be exclusive, which shows when the value is the bound itself.
          case "minimum" -> (Json.same(rule, value) ? "more than " : "at least ") + rule;
          case "maximum" -> (Json.same(rule, value) ? "less than " : "at most ") + rule;
          case "exclusiveMinimum" -> "more than " + rule;
          case "exclusiveMaximum" -> "less than " + rule;
          case "multipleOf" -> "a multiple of " + rule;
          case "minLength" -> "a length of at least " + rule;
          case "maxLength" -> "a length of at most " + rule;
          case "pattern" -> "a match for /" + rule.asText() + "/";
          case "format" -> Schemas.formatInWords(rule.asText());
          case "oneOf" -> "a value that matches exactly one of " + brief(rule.toString());
          case "not" -> "a value that does not match " + brief(rule.toString());
          default -> null;
        });
  }

  private Issue wrongSize(FieldPath path, String bound, JsonNode got, IssueFactory issues) {
    return issues.issue(
        path,
        IssueFactory.INVALID_VALUE,
        "expected a size of " + bound + rule + ", got " + got.size());
  }

  private String types() {
    return (rule.isArray() ? Json.elements(rule) : Stream.of(rule))
        .map(
            type ->
                switch (type.asText()) {
                  case "integer" -> "a whole number";
                  case "boolean" -> "true or false";
                  case "null" -> "null";
                  case "array", "object" -> "an " + type.asText();
                  default -> "a " + type.asText();
                })
        .collect(Collectors.joining(" or "));
  }

  private static String brief(String text) {
    return Json.shorten(text, LONGEST_RULE);
  }
}
