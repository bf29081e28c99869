package dev.assay.internal.schema.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.Choices;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.schema.rules.Keyword;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A shape with rules on its JSON that no validator knows, so that it judges them itself.
 *
 * @param allowed the only values that it takes, if they are listed
 */
public record Restricted(Shape plain, @Nullable Choices allowed, List<Rule> rules)
    implements Refinement {
  /**
   * One rule.
   *
   * @param wanted what a message says was expected, such as "at most 100"
   */
  public record Rule(List<Keyword> keywords, String wanted, Predicate<JsonNode> test) {}

  @Override
  public ObjectNode schema(Definitions definitions) {
    ObjectNode schema = plain.schema(definitions);
    if (allowed != null) {
      schema.putArray("enum").addAll(allowed.values());
    }
    rules.forEach(rule -> rule.keywords().forEach(keyword -> keyword.addTo(schema)));
    return schema;
  }

  @Override
  public @Nullable Object bind(JsonNode json, FieldPath path, Binding binding) {
    if (!Schemas.isOfType(json, jsonType())) {
      return plain.bind(json, path, binding);
    }
    JsonNode chosen = json;
    if (allowed != null) {
      int index = binding.choose(allowed, json, path);
      if (index < 0) {
        // It is still built if it can be, and what else is wrong with it would only repeat this.
        return plain.bind(json, path, new Binding(false, binding.issues));
      }
      chosen = json.isTextual() ? allowed.values().get(index) : json;
    }
    for (Rule rule : rules) {
      if (!rule.test().test(chosen)) {
        String got = json.isContainerNode() ? "" : ", got " + Json.describe(json);
        binding.fail(
            binding.issues.issue(
                path, IssueFactory.INVALID_VALUE, "expected " + rule.wanted() + got));
      }
    }
    return plain.bind(chosen, path, binding);
  }
}
