package dev.assay.internal.schema.compat;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.schema.Choices;
import dev.assay.internal.schema.rules.Keyword;
import dev.assay.internal.support.json.Json;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Compares what two branches of one type demand of a value itself, apart from what is inside it.
 */
record ValueRules(Branch before, Branch after, Findings findings) {
  private static final List<String> LOWER = List.of("minimum", "exclusiveMinimum");
  private static final List<String> UPPER = List.of("maximum", "exclusiveMaximum");
  private static final Set<String> TEXT_RULES = Set.of("pattern", "format");
  private static final Pattern SIZE = Pattern.compile("(min|max)(Length|Items|Properties)");
  private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.!?])\\s+");

  /** Whether {@link #compare} takes this keyword into account, in this form. */
  static boolean judges(String keyword, JsonNode value) {
    return switch (keyword) {
      case "type", "enum", "const", "uniqueItems", "pattern", "format" -> true;
      case "allOf" ->
          Json.elements(value)
              .allMatch(part -> part.isObject() && TEXT_RULES.containsAll(Branch.demands(part)));
      default ->
          value.isNumber()
              && (LOWER.contains(keyword)
                  || UPPER.contains(keyword)
                  || SIZE.matcher(keyword).matches());
    };
  }

  void compare() {
    if (!before.type().equals(after.type())) {
      findings.add(
          after.type().equals("integer") && !allListed(Json::isWhole),
          "retyped from " + before.type() + " to " + after.type());
    }
    compareValues();
    switch (before.family()) {
      case "number" -> {
        compareLimit(LOWER, 1);
        compareLimit(UPPER, -1);
      }
      case "string" -> compareSize("Length");
      case "array" -> compareSize("Items");
      case "object" -> compareSize("Properties");
      default -> {}
    }
    if (!before.type().equals("null")) {
      compareDemands();
      compareWords();
    }
  }

  private void compareValues() {
    Optional<List<JsonNode>> was = before.values();
    Optional<List<JsonNode>> is = after.values();
    if (was.isPresent() && is.isPresent()) {
      lacking(is.get(), was.get())
          .ifPresent(values -> findings.breaking("no longer allows " + values));
      lacking(was.get(), is.get()).ifPresent(values -> findings.compatible("now allows " + values));
    } else if (!before.type().equals("null")) {
      is.ifPresent(values -> findings.breaking("now limited to " + listed(values.stream())));
      was.ifPresent(
          values -> findings.compatible("no longer limited to " + listed(values.stream())));
    }
  }

  private static Optional<String> lacking(List<JsonNode> present, List<JsonNode> wanted) {
    Choices choices = new Choices(present);
    return Optional.of(listed(wanted.stream().filter(value -> choices.indexOf(value) < 0)))
        .filter(text -> !text.isEmpty());
  }

  private static String listed(Stream<JsonNode> values) {
    return values.map(JsonNode::toString).collect(joining(", "));
  }

  /** Whether the old schema lists its values, and a new rule holds for every one. */
  private boolean allListed(Predicate<JsonNode> rule) {
    return before.values().filter(values -> values.stream().allMatch(rule)).isPresent();
  }

  private void compareSize(String unit) {
    compareLimit(List.of("min" + unit), 1);
    compareLimit(List.of("max" + unit), -1);
  }

  private void compareLimit(List<String> keywords, int direction) {
    BoundKeyword was = BoundKeyword.in(before.schema(), keywords, direction).orElse(null);
    BoundKeyword is = BoundKeyword.in(after.schema(), keywords, direction).orElse(null);
    if (is == null) {
      if (was != null) {
        findings.compatible(was + " removed");
      }
      return;
    }
    boolean isSize = !before.family().equals("number");
    boolean harmless =
        allListed(value -> is.admits(measure(value)))
            || (isSize && direction > 0 && is.admits(BigDecimal.ZERO));
    if (was == null) {
      findings.add(!harmless, is + " added");
      return;
    }
    int tightness = is.compareTightness(was, before.type().equals("integer"));
    if (tightness != 0) {
      findings.add(
          tightness > 0 && !harmless,
          (tightness > 0 ? "narrowed" : "widened") + " from " + was + " to " + is);
    }
  }

  private static BigDecimal measure(JsonNode value) {
    return value.isNumber()
        ? value.decimalValue()
        : BigDecimal.valueOf(
            value.isTextual() ? value.textValue().codePoints().count() : value.size());
  }

  /** Whether one pattern admits all that another does is not worked out, so a new one breaks. */
  private void compareDemands() {
    Set<String> was = demands(before);
    Set<String> is = demands(after);
    was.stream()
        .filter(rule -> !is.contains(rule))
        .forEach(rule -> findings.compatible(rule + " removed"));
    is.stream()
        .filter(rule -> !was.contains(rule))
        .forEach(rule -> findings.breaking(rule + " added"));
  }

  private static Set<String> demands(Branch branch) {
    JsonNode schema = branch.schema();
    Set<String> demands = new LinkedHashSet<>();
    Stream.concat(Stream.of(schema), Json.elements(schema.path("allOf")))
        .flatMap(part -> part.properties().stream())
        .filter(rule -> TEXT_RULES.contains(rule.getKey()))
        .forEach(rule -> demands.add(rule.getKey() + " " + rule.getValue()));
    if (schema.path("uniqueItems").booleanValue()) {
      demands.add("uniqueItems");
    }
    return demands;
  }

  /** A constraint that JSON Schema cannot say is among the last sentences of the description. */
  private void compareWords() {
    List<String> known = SENTENCE_END.splitAsStream(before.description()).toList();
    String newRules =
        SENTENCE_END
            .splitAsStream(after.description())
            .dropWhile(sentence -> !Keyword.mayStateRule(sentence))
            .filter(sentence -> !known.contains(sentence))
            .collect(joining(" "));
    if (!newRules.isEmpty()) {
      findings.unjudged("the description now demands " + Json.quote(newRules));
    } else if (!before.description().equals(after.description())) {
      findings.compatible("description changed");
    }
    if (!Json.same(before.schema().path("default"), after.schema().path("default"))) {
      findings.compatible("default changed");
    }
  }
}
