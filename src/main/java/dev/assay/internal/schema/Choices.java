package dev.assay.internal.schema;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.Issue;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The values that a field may take. */
public record Choices(List<JsonNode> values) {
  private static final int MOST_LISTED = 50;

  public static Choices ofStrings(Collection<String> strings) {
    return new Choices(strings.stream().<JsonNode>map(TextNode::valueOf).toList());
  }

  /** These and null, by which a model says that none of them fits. */
  public Choices orNull() {
    return new Choices(Stream.concat(values.stream(), Stream.of(NullNode.instance)).toList());
  }

  /** A schema that allows just these. */
  public ObjectNode schema() {
    ObjectNode schema = Json.object();
    values.stream()
        .map(value -> value.isNumber() ? "number" : Schemas.typeOf(value))
        .distinct()
        .forEach(schema.putArray("type")::add);
    schema.putArray("enum").addAll(values);
    return schema;
  }

  /** The position of the value, or -1. */
  public int indexOf(JsonNode json) {
    for (int i = 0; i < values.size(); i++) {
      if (Json.same(values.get(i), json)) {
        return i;
      }
    }
    return -1;
  }

  /** The position of the one value that differs in letter case alone; -1 for none or several. */
  public int indexIgnoringCase(JsonNode json) {
    int[] matches =
        IntStream.range(0, values.size())
            .filter(
                i ->
                    json.isTextual()
                        && json.textValue().equalsIgnoreCase(values.get(i).textValue()))
            .toArray();
    return matches.length == 1 ? matches[0] : -1;
  }

  public Issue mismatch(FieldPath path, JsonNode got, IssueFactory issues) {
    String listed =
        values.stream().limit(MOST_LISTED).map(JsonNode::toString).collect(joining(", "));
    String rest =
        values.size() > MOST_LISTED ? " and " + (values.size() - MOST_LISTED) + " more" : "";
    return issues.expected(path, IssueFactory.INVALID_VALUE, "one of " + listed + rest, got);
  }
}
