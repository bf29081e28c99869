package dev.assay.internal.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Issue;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What one part of a text must give. Each value in it meets its own rules, and the elements of its
 * lists are whole. Any other field may be empty, and rules over several values wait for the merge.
 */
public final class PartSchema implements OutputSchema<JsonNode> {
  private static final List<String> ON_THE_WHOLE =
      List.of("minItems", "minProperties", "contains", "minContains", "dependentRequired");

  /** A part has these wrong whatever the other parts hold. */
  private static final Set<String> MALFORMED =
      Set.of(IssueFactory.WRONG_TYPE, IssueFactory.REPEATED, IssueFactory.TOO_LARGE);

  private final OutputSchema<?> whole;

  private final SchemaTree tree;

  public PartSchema(OutputSchema<?> whole) {
    this.whole = whole;
    Traits traits = new Traits();
    ObjectNode schema = traits.copy(whole.schema(), whole.tree().traits());
    this.tree = SchemaTree.of(schema, traits);
    loosen(traits);
  }

  /** Whether a part that holds nothing can say so in this schema. A scalar or a union cannot. */
  public boolean canBeEmpty() {
    return Schemas.types(schema()).stream().anyMatch(Set.of("object", "array")::contains);
  }

  private void loosen(Traits traits) {
    Set<JsonNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<JsonNode> pending = new ArrayDeque<>(List.of(schema()));
    List<ObjectNode> owners = new ArrayList<>();
    while (!pending.isEmpty()) {
      for (JsonNode alternative : Schemas.alternatives(pending.remove(), schema())) {
        if (seen.add(alternative)) {
          owners.add(((ObjectNode) alternative).remove(ON_THE_WHOLE));
          alternative.path("properties").forEach(pending::add);
          pending.add(alternative.path("additionalProperties"));
        }
      }
    }
    for (ObjectNode owner : owners) {
      List<String> required = Schemas.required(owner);
      if (!required.isEmpty()) {
        ArrayNode still = owner.putArray("required");
        required.stream().filter(key -> !allowEmpty(owner, key, traits)).forEach(still::add);
      }
    }
  }

  /** Lets a field be null, and says whether it may now be absent. Lists and tags stay. */
  private static boolean allowEmpty(ObjectNode owner, String key, Traits traits) {
    if (!(owner.path("properties").path(key) instanceof ObjectNode field)) {
      return true;
    }
    if (field.has("const") || Schemas.types(field).contains("array")) {
      return false;
    }
    owner
        .withObjectProperty("properties")
        .set(key, traits.add(Schemas.orNull(field), Set.of(Trait.REQUIRED_OF_WHOLE)));
    return true;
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
  public Bound<JsonNode> bind(JsonNode json, boolean forgiveEnumCase, IssueFactory issues) {
    Set<Issue> ofThisPart = new HashSet<>();
    IssueFactory sorting =
        (path, code, detail) -> {
          Issue issue = issues.issue(path, code, detail);
          if (isOwn(path, code, json)) {
            ofThisPart.add(issue);
          }
          return issue;
        };
    Bound<?> bound;
    try {
      bound = whole.bind(json, forgiveEnumCase, sorting);
    } catch (RuleFailure e) {
      // A rule may rely on what another part holds. If not, it throws again after the merge.
      return new Bound.Valid<>(json, List.of(), false);
    }
    if (bound instanceof Bound.Valid<?> valid) {
      return new Bound.Valid<>(json, List.of(), valid.forgaveEnumCase());
    }
    List<Issue> own =
        ((Bound.Invalid<?>) bound).issues().stream().filter(ofThisPart::contains).toList();
    return own.isEmpty() ? new Bound.Valid<>(json, List.of(), false) : new Bound.Invalid<>(own);
  }

  private static boolean isOwn(FieldPath path, String code, JsonNode json) {
    JsonNode value = path.in(json);
    if (path.isInList() || code.equals(IssueFactory.UNKNOWN_KEY)) {
      return true;
    }
    return value.isContainerNode() ? MALFORMED.contains(code) : !Json.isNothing(value);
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
  public JsonNode write(JsonNode value) {
    return value;
  }
}
