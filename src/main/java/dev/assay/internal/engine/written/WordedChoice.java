package dev.assay.internal.engine.written;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.evidence.Spellings;
import dev.assay.internal.schema.Content;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * An enum or an optional boolean, in the words that a text would use. Where a model wants to write
 * 5 and may only write a quote or null, null wins; so an empty field is a string too.
 *
 * @param meanings the value of each wording, the most natural wording first
 */
record WordedChoice(Map<String, JsonNode> meanings) implements ValueForm {
  /** Empty unless the field holds nothing but such a choice. */
  static Optional<WordedChoice> of(SchemaTree field, boolean optional) {
    List<SchemaTree.Branch> branches =
        field.branches().stream()
            .filter(branch -> !branch.types().equals(List.of("null")))
            .filter(branch -> !(branch.content() instanceof Content.Any))
            .toList();
    if (branches.size() != 1 || !(branches.get(0).content() instanceof Content.Scalar scalar)) {
      return Optional.empty();
    }
    boolean isNullable = field.types().contains("null");
    boolean mayBeEmpty = optional || isNullable;
    List<JsonNode> choices = scalar.choices().stream().filter(each -> !each.isNull()).toList();
    List<String> types = field.types().stream().filter(type -> !type.equals("null")).toList();
    Map<String, JsonNode> meanings = new LinkedHashMap<>();
    if (choices.size() > 1 && choices.stream().allMatch(JsonNode::isTextual)) {
      meanings.putAll(wordingsOf(choices));
    } else if (mayBeEmpty && choices.isEmpty() && types.equals(List.of("boolean"))) {
      meanings.put("yes", BooleanNode.TRUE);
      meanings.put("no", BooleanNode.FALSE);
    } else {
      return Optional.empty();
    }
    JsonNode empty = isNullable ? NullNode.instance : MissingNode.getInstance();
    boolean clashes = mayBeEmpty && meanings.put(Spellings.NOT_STATED, empty) != null;
    return clashes ? Optional.empty() : Optional.of(new WordedChoice(meanings));
  }

  /** Every name stays, as instructions may use it. A wording that fits two names is left out. */
  private static Map<String, JsonNode> wordingsOf(List<JsonNode> choices) {
    Map<String, JsonNode> meanings = new LinkedHashMap<>();
    for (JsonNode choice : choices) {
      wordingsOf(choice.asText())
          .forEach(words -> meanings.merge(words, choice, (a, b) -> MissingNode.getInstance()));
    }
    meanings.values().removeIf(JsonNode::isMissingNode);
    choices.forEach(choice -> meanings.put(choice.asText(), choice));
    return meanings;
  }

  private static Stream<String> wordingsOf(String name) {
    String spaced = name.replace('_', ' ');
    boolean isUpperCase = name.equals(name.toUpperCase(Locale.ROOT));
    String words = isUpperCase ? spaced.toLowerCase(Locale.ROOT) : spaced;
    return Stream.of(Spellings.withLeadingFigure(words), words, name).distinct();
  }

  ObjectNode schema() {
    ObjectNode schema = Schemas.ofType("string");
    meanings.keySet().forEach(schema.putArray("enum")::add);
    return schema;
  }

  @Override
  public JsonNode read(JsonNode sent, boolean optional, Source source) {
    return sent.isTextual() ? meanings.getOrDefault(sent.asText(), sent) : sent;
  }

  @Override
  public JsonNode write(JsonNode value, Source source) {
    Predicate<JsonNode> isMeant = Json.isNothing(value) ? Json::isNothing : value::equals;
    return meanings.entrySet().stream()
        .filter(meaning -> isMeant.test(meaning.getValue()))
        .<JsonNode>map(meaning -> TextNode.valueOf(meaning.getKey()))
        .findFirst()
        .orElse(value);
  }
}
