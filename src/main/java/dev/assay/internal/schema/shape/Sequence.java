package dev.assay.internal.schema.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Comparator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A list, a set or an array.
 *
 * @param collector makes the collection that gathers the elements
 * @param finisher turns that collection into the declared type
 */
public record Sequence(
    Shape element,
    boolean distinct,
    Supplier<Collection<@Nullable Object>> collector,
    Function<Collection<@Nullable Object>, Object> finisher)
    implements Shape {
  @Override
  public String jsonType() {
    return "array";
  }

  @Override
  public ObjectNode schema(Definitions definitions) {
    ObjectNode schema = Schemas.ofType("array").set("items", element.schema(definitions));
    return distinct ? schema.put("uniqueItems", true) : schema;
  }

  @Override
  public Object bind(JsonNode json, FieldPath path, Binding binding) {
    if (!json.isArray()) {
      return binding.wrongType(path, "an array", json);
    }
    Collection<@Nullable Object> elements = collector.get();
    for (int i = 0; i < json.size(); i++) {
      Object value = element.bind(json.get(i), path.index(i), binding);
      if (value != UNBOUND && !elements.add(value)) {
        binding.fail(
            binding.issues.issue(
                path.index(i),
                IssueFactory.REPEATED,
                "repeats an earlier element; give each once"));
      }
    }
    return elements.size() == json.size() ? finisher.apply(elements) : UNBOUND;
  }

  @Override
  public JsonNode write(Object value) {
    ArrayNode json = Json.array();
    if (value instanceof Iterable<?> elements) {
      elements.forEach(each -> json.add(element.writeNullable(each)));
    } else {
      IntStream.range(0, Array.getLength(value))
          .forEach(i -> json.add(element.writeNullable(Array.get(value, i))));
    }
    return distinct ? sorted(json) : json;
  }

  /** The order of {@code Set.of} changes from run to run, and an example is part of the prompt. */
  private static ArrayNode sorted(ArrayNode json) {
    return Json.array()
        .addAll(Json.elements(json).sorted(Comparator.comparing(JsonNode::toString)).toList());
  }
}
