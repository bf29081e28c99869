package dev.assay.internal.schema.runtime;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Issue;
import dev.assay.internal.support.json.Flaw;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One pass over checked JSON, which gives its plain value and its issues in document order. */
final class ValueReader {
  private final IssueFactory issues;
  private final JsonNode schema;
  private final Map<String, List<Violation>> violations;
  private final Map<String, String> respelled;
  private final Map<String, Issue> found = new LinkedHashMap<>();

  /** {@code respelled} has the choices whose letter case was forgiven, by pointer. */
  ValueReader(
      JsonNode schema,
      List<Violation> violations,
      Map<String, String> respelled,
      IssueFactory issues) {
    this.issues = issues;
    this.schema = schema;
    this.violations =
        violations.stream()
            .collect(Collectors.groupingBy(Violation::pointer, HashMap::new, Collectors.toList()));
    this.respelled = respelled;
  }

  @Nullable Object read(JsonNode json) {
    Object value = read(json, SchemaLocation.rootOf(schema));
    // A violation counts even if its place was not met.
    violations.values().stream()
        .flatMap(List::stream)
        .forEach(
            violation -> report(issues.ofReply(IssueFactory.INVALID_VALUE, violation.message())));
    return value;
  }

  List<Issue> issues() {
    return List.copyOf(found.values());
  }

  private @Nullable Object read(JsonNode json, SchemaLocation place) {
    List<Violation> here = requireNonNullElse(violations.remove(place.pointer()), List.of());
    Flaw flaw = Flaw.in(json);
    if (flaw != null) {
      report(flaw.at(place.path(), issues));
      return null;
    }
    Object value = plain(json, place);
    // A value of the wrong type breaks other rules too, to no purpose.
    boolean wrongType = here.stream().anyMatch(violation -> violation.keyword().equals("type"));
    here.stream()
        .filter(violation -> !wrongType || violation.keyword().equals("type"))
        .forEach(violation -> report(violation.explain(place, json, issues)));
    return value;
  }

  private void report(Issue issue) {
    found.putIfAbsent(issue.message(), issue);
  }

  private @Nullable Object plain(JsonNode json, SchemaLocation place) {
    if (json.isObject()) {
      Map<String, @Nullable Object> map = new LinkedHashMap<>();
      for (Map.Entry<String, JsonNode> entry : json.properties()) {
        map.put(entry.getKey(), read(entry.getValue(), place.key(entry.getKey())));
      }
      return map;
    }
    if (json.isArray()) {
      List<@Nullable Object> list = new ArrayList<>();
      for (JsonNode item : json) {
        list.add(read(item, place.index(list.size())));
      }
      return list;
    }
    if (json.isNumber()) {
      return (json.isFloatingPointNumber() && place.isInteger()
              ? Json.number(json.decimalValue())
              : json)
          .numberValue();
    }
    if (json.isBoolean()) {
      return json.booleanValue();
    }
    return json.isNull() ? null : respelled.getOrDefault(place.pointer(), json.asText());
  }
}
