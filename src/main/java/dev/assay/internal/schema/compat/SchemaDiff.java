package dev.assay.internal.schema.compat;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Walks two schemas side by side. A change is compatible only if every value that met the old
 * schema is sure to meet the new one.
 */
public final class SchemaDiff {
  private static final Set<String> STRUCTURE =
      Set.of("properties", "required", "additionalProperties", "propertyNames", "items");

  /** These change what the keywords beside them apply to. */
  private static final List<String> ENTANGLING =
      List.of("patternProperties", "unevaluatedProperties", "unevaluatedItems");

  private final Roots roots;

  /** A definition is compared where it is first met, which also ends a recursion. */
  private final Set<Visit> visited;

  private record Visit(String type, JsonNode before, JsonNode after) {
    @Override
    @SuppressWarnings("ReferenceEquality") // Two fields that are written alike are still two.
    public boolean equals(@Nullable Object other) {
      return other instanceof Visit that
          && type.equals(that.type)
          && before == that.before
          && after == that.after;
    }

    @Override
    public int hashCode() {
      return 31 * System.identityHashCode(before) + System.identityHashCode(after);
    }
  }

  private record Trial(Branch after, Findings findings, Set<Visit> visited) {}

  private SchemaDiff(Roots roots, Set<Visit> visited) {
    this.roots = roots;
    this.visited = new HashSet<>(visited);
  }

  /** The changes in the order of the schema; none only if the two are written alike. */
  public static List<Change> between(JsonNode before, JsonNode after) {
    if (before.toString().equals(after.toString())) {
      return List.of();
    }
    Roots roots = new Roots(before, after);
    Findings findings = Findings.atRoot();
    if (roots.differInDraft()) {
      findings.unjudged("$schema changed");
    } else if (roots.redirectReferences()) {
      findings.unjudged("a schema with an inner $id or a dynamic reference changed");
    }
    new SchemaDiff(roots, Set.of()).compare(before, after, findings);
    if (findings.changes().isEmpty()) {
      findings.compatible("reordered or reworded, and allows the same values");
    }
    return List.copyOf(findings.changes());
  }

  private void compare(JsonNode before, JsonNode after, Findings findings) {
    if (Branch.allowsAnything(before) && Branch.allowsAnything(after)) {
      return;
    }
    List<Branch> olds = Branch.allOf(before, roots.before());
    List<Branch> news = Branch.allOf(after, roots.after());
    boolean isFirstUse =
        visited.add(
            new Visit(
                "any",
                Branch.definitionOf(before, roots.before()),
                Branch.definitionOf(after, roots.after())));
    List<Branch> lost = new ArrayList<>();
    List<Branch> gained = new ArrayList<>(news);
    for (Branch old : olds) {
      Findings place =
          olds.size() > 1 && old.tag().isPresent() ? findings.in(old.name()) : findings;
      compareWithClosest(old, news, place).ifPresentOrElse(gained::remove, () -> lost.add(old));
    }
    if (isFirstUse || !before.has("$ref")) {
      report(lost, gained, findings);
    }
  }

  private static void report(List<Branch> lost, List<Branch> gained, Findings findings) {
    if (!lost.isEmpty() && !gained.isEmpty()) {
      findings.breaking("retyped from " + names(lost) + " to " + names(gained));
    } else if (!lost.isEmpty()) {
      findings.breaking("no longer allows " + names(lost));
    } else if (!gained.isEmpty()) {
      findings.compatible("now allows " + names(gained));
    }
  }

  private static String names(List<Branch> branches) {
    return branches.stream().map(Branch::name).distinct().collect(joining(" or "));
  }

  /** Compares a branch with the one that best takes its place, and gives that one. */
  private Optional<Branch> compareWithClosest(Branch old, List<Branch> news, Findings findings) {
    Optional<Trial> closest =
        news.stream()
            .filter(old::resembles)
            .map(
                candidate -> {
                  SchemaDiff diff = new SchemaDiff(roots, visited);
                  Findings draft = findings.draft();
                  diff.compareBranches(old, candidate, draft);
                  return new Trial(candidate, draft, diff.visited);
                })
            .min(
                Comparator.comparingLong((Trial trial) -> trial.findings().breakingCount())
                    .thenComparingInt(trial -> trial.findings().changes().size()));
    closest.ifPresent(
        trial -> {
          findings.changes().addAll(trial.findings().changes());
          visited.addAll(trial.visited());
        });
    return closest.map(Trial::after);
  }

  private void compareBranches(Branch old, Branch current, Findings findings) {
    JsonNode before = old.schema();
    JsonNode after = current.schema();
    new ValueRules(old, current, findings).compare();
    if (!visited.add(new Visit(old.type(), before, after))) {
      return;
    }
    compareOtherKeywords(before, after, findings);
    if (old.type().equals("object")) {
      compareProperties(before, after, findings);
      compare(extras(before), extras(after), findings.property("*"));
      compare(keys(before), keys(after), findings.in("the keys"));
    } else if (old.type().equals("array")
        && !before.path("items").isArray()
        && !after.path("items").isArray()) {
      compare(before.path("items"), after.path("items"), findings.elements());
    }
  }

  private static JsonNode extras(JsonNode object) {
    return object.path("additionalProperties");
  }

  private static JsonNode keys(JsonNode object) {
    return object.has("propertyNames") ? object.get("propertyNames") : Schemas.ofType("string");
  }

  private void compareOtherKeywords(JsonNode before, JsonNode after, Findings findings) {
    Stream.concat(otherKeywords(before), otherKeywords(after))
        .filter(keyword -> !roots.same(only(keyword, before), only(keyword, after)))
        .forEach(keyword -> findings.unjudged(keyword + " changed"));
    ENTANGLING.stream()
        .filter(keyword -> before.has(keyword) && after.has(keyword) && !roots.same(before, after))
        .forEach(keyword -> findings.unjudged("a schema with " + keyword + " changed"));
  }

  private static Stream<String> otherKeywords(JsonNode schema) {
    return Branch.demands(schema).stream()
        .filter(
            keyword ->
                !STRUCTURE.contains(keyword)
                    || (keyword.equals("items") && schema.get(keyword).isArray()))
        .filter(keyword -> !ValueRules.judges(keyword, schema.get(keyword)));
  }

  private static JsonNode only(String keyword, JsonNode schema) {
    return Json.object().set(keyword, schema.path(keyword));
  }

  private void compareProperties(JsonNode before, JsonNode after, Findings findings) {
    JsonNode olds = before.path("properties");
    JsonNode news = after.path("properties");
    Set<String> names = new LinkedHashSet<>();
    olds.fieldNames().forEachRemaining(names::add);
    news.fieldNames().forEachRemaining(names::add);
    names.addAll(Schemas.required(after));
    for (String name : names) {
      Findings place = findings.property(name);
      boolean wasRequired = Schemas.required(before).contains(name);
      boolean isRequired = Schemas.required(after).contains(name);
      if (!olds.has(name) && news.has(name)) {
        place.add(
            isRequired && !wasRequired,
            isRequired ? "required field added" : "optional field added");
        if (!extras(before).equals(BooleanNode.FALSE)) {
          compare(extras(before), news.get(name), place.in("data that already has this key"));
        }
      } else if (olds.has(name) && !news.has(name) && extras(after).equals(BooleanNode.FALSE)) {
        place.breaking("field removed" + likelyNewName(olds.get(name), olds, news));
      } else {
        if (wasRequired != isRequired) {
          place.add(isRequired, isRequired ? "now required" : "now optional");
        }
        if (olds.has(name)) {
          compare(olds.get(name), news.has(name) ? news.get(name) : extras(after), place);
        }
      }
    }
  }

  private static String likelyNewName(JsonNode removed, JsonNode olds, JsonNode news) {
    return news.properties().stream()
        .filter(added -> !olds.has(added.getKey()) && Json.same(added.getValue(), removed))
        .map(added -> ", or renamed to " + added.getKey())
        .collect(joining());
  }
}
