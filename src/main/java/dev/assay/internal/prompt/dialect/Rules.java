package dev.assay.internal.prompt.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers the rules of several schemas that all hold for one value. */
final class Rules {
  /** Keywords that no subset takes, and that are quoted together because they work together. */
  private static final List<String> CONDITIONS =
      List.of(
          "if",
          "then",
          "else",
          "dependencies",
          "dependentSchemas",
          "contains",
          "minContains",
          "maxContains");

  /** The keywords read here. */
  static final List<String> KEYWORDS =
      Stream.concat(
              CONDITIONS.stream(),
              Stream.of(
                  "minimum",
                  "maximum",
                  "exclusiveMinimum",
                  "exclusiveMaximum",
                  "multipleOf",
                  "minLength",
                  "maxLength",
                  "format",
                  "pattern",
                  "minItems",
                  "maxItems",
                  "uniqueItems",
                  "minProperties",
                  "maxProperties",
                  "dependentRequired",
                  "not"))
          .toList();

  /** A bound, negated if it is an upper one, so that the greater is always the tighter. */
  private record Bound(BigDecimal value, boolean exclusive) {
    static final Comparator<Bound> TIGHTNESS =
        Comparator.comparing(Bound::value).thenComparing(Bound::exclusive);

    Bound onIntegers() {
      return new Bound(
          exclusive
              ? value.setScale(0, RoundingMode.FLOOR).add(BigDecimal.ONE)
              : value.setScale(0, RoundingMode.CEILING),
          false);
    }
  }

  private final List<JsonNode> parts;
  private final Set<Rule> rules = new LinkedHashSet<>();
  private boolean contradictory;

  private Rules(List<JsonNode> parts) {
    this.parts = parts;
  }

  /** The rules for a value of this type, or nothing if no value can meet them. */
  static Optional<List<Rule>> of(String type, List<JsonNode> parts) {
    Rules found = new Rules(parts);
    switch (type) {
      case "integer", "number" -> found.number(type.equals("integer"));
      case "string" -> found.counts("Length").copy("format").copy("pattern");
      case "array" -> found.counts("Items").copy("uniqueItems");
      case "object" -> found.counts("Properties").copy("dependentRequired");
      default -> {}
    }
    if (!type.equals("null")) {
      found.conditions();
    }
    return found.contradictory ? Optional.empty() : Optional.of(List.copyOf(found.rules));
  }

  /** The rules for a value that may be of any type. */
  static List<Rule> ofAnyType(List<JsonNode> parts) {
    return Stream.of("number", "string", "array", "object")
        .flatMap(type -> of(type, parts).orElse(List.of()).stream())
        .distinct()
        .toList();
  }

  private void number(boolean whole) {
    Optional<Bound> lower = bound("minimum", "exclusiveMinimum", BigDecimal.ONE, whole);
    Optional<Bound> upper = bound("maximum", "exclusiveMaximum", BigDecimal.ONE.negate(), whole);
    contradictory =
        lower.isPresent()
            && upper.isPresent()
            && lower.get().value().add(upper.get().value()).signum() > 0;
    copy("multipleOf");
  }

  private Optional<Bound> bound(
      String inclusive, String exclusive, BigDecimal sign, boolean whole) {
    List<Bound> bounds = new ArrayList<>();
    for (JsonNode part : parts) {
      if (part.path(inclusive).isNumber()) {
        // In draft 4, the exclusive keyword is a flag on the inclusive one.
        boolean flagged = part.path(exclusive).booleanValue();
        bounds.add(new Bound(part.path(inclusive).decimalValue().multiply(sign), flagged));
      }
      if (part.path(exclusive).isNumber()) {
        bounds.add(new Bound(part.path(exclusive).decimalValue().multiply(sign), true));
      }
    }
    Optional<Bound> tightest =
        bounds.stream().map(bound -> whole ? bound.onIntegers() : bound).max(Bound.TIGHTNESS);
    tightest.ifPresent(
        bound -> add(bound.exclusive() ? exclusive : inclusive, bound.value().multiply(sign)));
    return tightest;
  }

  private Rules counts(String unit) {
    BigDecimal least = numbers("min" + unit).reduce(BigDecimal.ZERO, BigDecimal::max);
    Optional<BigDecimal> most = numbers("max" + unit).reduce(BigDecimal::min);
    if (least.signum() > 0) {
      add("min" + unit, least);
    }
    most.ifPresent(count -> add("max" + unit, count));
    contradictory = most.isPresent() && most.get().compareTo(least) < 0;
    return this;
  }

  private Stream<BigDecimal> numbers(String keyword) {
    return values(keyword).filter(JsonNode::isNumber).map(JsonNode::decimalValue);
  }

  private void add(String keyword, BigDecimal number) {
    rules.add(new Rule(keyword, Json.number(number)));
  }

  private Rules copy(String keyword) {
    values(keyword)
        .filter(value -> !value.equals(BooleanNode.FALSE))
        .forEach(value -> rules.add(new Rule(keyword, value)));
    return this;
  }

  private Stream<JsonNode> values(String keyword) {
    return parts.stream().filter(part -> part.has(keyword)).map(part -> part.path(keyword));
  }

  private void conditions() {
    copy("not");
    for (JsonNode part : parts) {
      ObjectNode conditions = Json.object();
      CONDITIONS.stream().filter(part::has).forEach(name -> conditions.set(name, part.path(name)));
      if (!conditions.isEmpty()) {
        rules.add(new Rule("allOf", conditions));
      }
    }
  }
}
