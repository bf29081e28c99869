package dev.assay.internal.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Issue;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A target in which some string fields take only the values of a list. */
public final class NarrowedSchema<T> implements OutputSchema<T> {
  private static final String EACH = "[]";
  private static final Pattern STEP = Pattern.compile("\\[]|[^.\\[\\]]+");

  private final OutputSchema<T> whole;
  private final Map<List<String>, Choices> narrowings;
  private final Traits traits = new Traits();

  private final SchemaTree tree;

  private NarrowedSchema(OutputSchema<T> whole, Map<List<String>, Choices> narrowings) {
    this.whole = whole;
    this.narrowings = narrowings;
    ObjectNode schema = traits.copy(whole.schema(), whole.tree().traits());
    narrowings.forEach(
        (steps, choices) -> {
          if (!narrow(schema, steps, choices, new HashSet<>())) {
            List<String> fields =
                SchemaField.allOf(whole.tree()).stream().map(SchemaField::path).distinct().toList();
            throw refusal(
                steps,
                "is no string field; the fields are "
                    + fields
                    + ", and [] stands for the elements of a list");
          }
        });
    this.tree = SchemaTree.of(schema, traits);
  }

  /** Narrows one more field, or the same one afresh. */
  public static <T> OutputSchema<T> of(OutputSchema<T> target, String path, List<String> values) {
    if (values.isEmpty()) {
      throw new IllegalArgumentException(
          "The choices for " + path + " are empty; give at least one");
    }
    OutputSchema<T> whole = target;
    Map<List<String>, Choices> narrowings = new TreeMap<>(Comparator.comparing(Object::toString));
    if (target instanceof NarrowedSchema<T> narrowed) {
      whole = narrowed.whole;
      narrowings.putAll(narrowed.narrowings);
    }
    narrowings.put(
        STEP.matcher(path).results().map(MatchResult::group).toList(),
        Choices.ofStrings(new LinkedHashSet<>(values)));
    return new NarrowedSchema<>(whole, narrowings);
  }

  private boolean narrow(JsonNode node, List<String> steps, Choices choices, Set<String> inlined) {
    if (!(node instanceof ObjectNode part)) {
      return false;
    }
    String reference = part.path("$ref").asText();
    if (Schemas.resolve(reference, whole.schema()) instanceof ObjectNode shared
        && inlined.add(reference)) {
      // The definition serves other fields too, so this one gets a copy.
      part.remove("$ref");
      ObjectNode copy = traits.copy(shared, whole.tree().traits());
      traits.add(part, traits.of(copy));
      copy.remove(List.of("$schema", "$id", "$defs", "definitions"))
          .properties()
          .forEach(keyword -> part.putIfAbsent(keyword.getKey(), keyword.getValue()));
      return narrow(part, steps, choices, inlined);
    }
    boolean found = false;
    for (String combinator : List.of("anyOf", "oneOf", "allOf")) {
      for (JsonNode branch : part.path(combinator)) {
        found |= narrow(branch, steps, choices, new HashSet<>(inlined));
      }
    }
    if (steps.isEmpty()) {
      return list(part, choices) || found;
    }
    JsonNode next =
        steps.get(0).equals(EACH) ? part.path("items") : part.path("properties").path(steps.get(0));
    return narrow(next, steps.subList(1, steps.size()), choices, new HashSet<>()) || found;
  }

  private static boolean list(ObjectNode field, Choices choices) {
    List<String> types = Schemas.types(field);
    if (!types.contains("string") || field.has("const")) {
      return false;
    }
    Choices allowed = new Choices(Json.elements(field.path("enum")).toList());
    for (JsonNode value : choices.values()) {
      if (field.has("enum") && allowed.indexOf(value) < 0) {
        throw new IllegalArgumentException(
            "The choice "
                + value
                + " is not among the field's own values, "
                + allowed.values()
                + "; leave it out");
      }
    }
    if (field.hasNonNull("default") && choices.indexOf(field.get("default")) < 0) {
      throw new IllegalArgumentException(
          "The choices lack the field's default, " + field.get("default") + "; add it");
    }
    ArrayNode values = field.putArray("enum").addAll(choices.values());
    if (types.contains("null")) {
      values.addNull();
    }
    return true;
  }

  private IllegalArgumentException refusal(List<String> steps, String problem) {
    return new IllegalArgumentException(
        (whole.name() + "." + String.join(".", steps)).replace("." + EACH, EACH) + " " + problem);
  }

  @Override
  public String name() {
    return whole.name();
  }

  @Override
  public SchemaTree tree() {
    return tree;
  }

  @Override
  public Bound<T> bind(JsonNode json, boolean forgiveEnumCase, IssueFactory issues) {
    Pass pass = new Pass(forgiveEnumCase, issues);
    Bound<T> bound = whole.bind(checked(json, pass), forgiveEnumCase, issues);
    if (bound instanceof Bound.Invalid<T> invalid) {
      pass.found.addAll(invalid.issues());
    } else if (bound instanceof Bound.Valid<T> valid && pass.found.isEmpty()) {
      return new Bound.Valid<>(
          valid.value(), valid.defaulted(), valid.forgaveEnumCase() || pass.forgave);
    }
    return new Bound.Invalid<>(pass.found);
  }

  @Override
  public Optional<Object> bindElement(
      ListElement element, boolean forgiveEnumCase, IssueFactory issues) {
    Pass pass = new Pass(forgiveEnumCase, issues);
    ListElement mended = element.takenFrom(checked(element.alone(), pass));
    return pass.found.isEmpty()
        ? whole.bindElement(mended, forgiveEnumCase, issues)
        : Optional.empty();
  }

  private JsonNode checked(JsonNode json, Pass pass) {
    JsonNode checked = json.deepCopy();
    for (Map.Entry<List<String>, Choices> narrowing : narrowings.entrySet()) {
      checked = pass.check(checked, narrowing.getKey(), narrowing.getValue(), FieldPath.ROOT);
    }
    return checked;
  }

  /** Checks the narrowed fields of one reply, and mends their letter case where that is allowed. */
  private static final class Pass {
    final boolean mayForgive;
    final IssueFactory issues;
    final List<Issue> found = new ArrayList<>();
    boolean forgave;

    Pass(boolean mayForgive, IssueFactory issues) {
      this.issues = issues;
      this.mayForgive = mayForgive;
    }

    JsonNode check(JsonNode json, List<String> steps, Choices choices, FieldPath path) {
      if (steps.isEmpty()) {
        return json.isTextual() && choices.indexOf(json) < 0 ? mend(json, choices, path) : json;
      }
      String step = steps.get(0);
      List<String> rest = steps.subList(1, steps.size());
      if (json instanceof ArrayNode array && step.equals(EACH)) {
        for (int i = 0; i < array.size(); i++) {
          array.set(i, check(array.get(i), rest, choices, path.index(i)));
        }
      } else if (json instanceof ObjectNode object && object.has(step)) {
        object.set(step, check(object.get(step), rest, choices, path.property(step)));
      }
      return json;
    }

    private JsonNode mend(JsonNode stranger, Choices choices, FieldPath path) {
      int index = mayForgive ? choices.indexIgnoringCase(stranger) : -1;
      if (index < 0) {
        found.add(choices.mismatch(path, stranger, issues));
        return stranger;
      }
      forgave = true;
      return choices.values().get(index);
    }
  }

  @Override
  public JsonNode write(T value) {
    return whole.write(value);
  }

  @Override
  public Optional<ObjectNode> firstSchema() {
    return whole.firstSchema();
  }

  @Override
  public JsonNode upgraded(JsonNode answer) {
    return whole.upgraded(answer);
  }

  @Override
  public List<String> warnings() {
    return whole.warnings();
  }
}
