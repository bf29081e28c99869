package dev.assay.internal.schema;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Issue;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A second question about an answer: for some of its paths, which of a few candidates is right. The
 * model may answer null, which says that none is.
 */
public final class ChoiceQuestion implements OutputSchema<JsonNode> {
  /** One value to choose. */
  public record Item(FieldPath path, String description, List<JsonNode> candidates) {}

  private final String name;
  private final JsonNode answer;
  private final Map<String, Item> items = new LinkedHashMap<>();
  private final SchemaTree tree;

  public ChoiceQuestion(String name, JsonNode answer, List<Item> items) {
    this.name = name;
    this.answer = answer;
    ObjectNode properties = Json.object();
    for (Item item : items) {
      this.items.put(keyOf(item.path()), item);
      properties.set(
          keyOf(item.path()), Schemas.describe(optionsOf(item).schema(), item.description()));
    }
    this.tree = SchemaTree.of(Schemas.objectOf(properties));
  }

  /** What the value at a path is called in the question, and in the reply. */
  public static String keyOf(FieldPath path) {
    return path.toString().isEmpty() ? "value" : path.toString();
  }

  private static Choices optionsOf(Item item) {
    return new Choices(item.candidates()).orNull();
  }

  /** Whether the reply chooses a candidate for each value, and says nothing else. */
  public boolean isAnsweredBy(JsonNode reply) {
    return reply.size() == items.size()
        && Json.elements(chosenIn(reply)).filter(choice -> !choice.isNull()).count()
            == items.size();
  }

  /** The earlier answer, with each value for which the reply chose a candidate replaced. */
  public JsonNode apply(JsonNode reply) {
    JsonNode changed = answer.deepCopy();
    for (Map.Entry<String, JsonNode> choice : chosenIn(reply).properties()) {
      if (!choice.getValue().isNull()) {
        changed = requireNonNull(items.get(choice.getKey())).path().set(changed, choice.getValue());
      }
    }
    return changed;
  }

  /** The options that a reply chose, by key, each written as it was offered. */
  private ObjectNode chosenIn(JsonNode reply) {
    ObjectNode chosen = Json.object();
    items.forEach(
        (key, item) ->
            optionsOf(item).values().stream()
                .filter(option -> Json.same(option, reply.path(key)))
                .findFirst()
                .ifPresent(option -> chosen.set(key, option)));
    return chosen;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public SchemaTree tree() {
    return tree;
  }

  @Override
  public Bound<JsonNode> bind(JsonNode json, boolean forgiveEnumCase, IssueFactory issues) {
    List<Issue> found = new ArrayList<>();
    ObjectNode chosen = chosenIn(json);
    items.forEach(
        (key, item) -> {
          // A key is made of a path, which may hold a name that a model chose.
          FieldPath path = FieldPath.ROOT.key(key);
          if (!chosen.has(key)) {
            found.add(
                json.has(key)
                    ? optionsOf(item).mismatch(path, json.get(key), issues)
                    : issues.missing(path));
          }
        });
    json.properties().stream()
        .filter(property -> !items.containsKey(property.getKey()))
        .forEach(property -> found.add(issues.unknownKey(FieldPath.ROOT.key(property.getKey()))));
    return found.isEmpty()
        ? new Bound.Valid<>(chosen, List.of(), false)
        : new Bound.Invalid<>(found);
  }

  @Override
  public JsonNode write(JsonNode value) {
    return value;
  }
}
