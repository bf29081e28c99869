package dev.assay.internal.schema.shape;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.schema.Trait;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.IssueFactory;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A value that is one JSON string, number or boolean.
 *
 * @param wanted what a message says was expected, such as "a date such as 2026-03-04"
 * @param parser takes JSON of the schema's type, and throws if it is no such value
 */
public record Scalar(
    ObjectNode schema,
    String wanted,
    Function<JsonNode, @Nullable Object> parser,
    Function<Object, JsonNode> writer,
    Set<Trait> traits)
    implements Shape {
  /** Thrown by a parser that can say more exactly what was expected. */
  public static final class OutOfRange extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String wanted;

    public OutOfRange(String wanted) {
      super(wanted, null, false, false);
      this.wanted = wanted;
    }
  }

  @Override
  public String jsonType() {
    return schema.path("type").asText();
  }

  @Override
  public ObjectNode schema(Definitions definitions) {
    return definitions.traits().add(schema.deepCopy(), traits);
  }

  @Override
  public Object bind(JsonNode json, FieldPath path, Binding binding) {
    if (!Schemas.isOfType(json, jsonType())) {
      return binding.wrongType(path, wanted, json);
    }
    try {
      return requireNonNull(parser.apply(json));
    } catch (OutOfRange e) {
      return binding.fail(
          binding.issues.expected(path, IssueFactory.INVALID_VALUE, e.wanted, json));
    } catch (RuntimeException notSuchAValue) {
      return binding.fail(binding.issues.expected(path, IssueFactory.INVALID_VALUE, wanted, json));
    }
  }

  @Override
  public JsonNode write(Object value) {
    return writer.apply(value);
  }
}
