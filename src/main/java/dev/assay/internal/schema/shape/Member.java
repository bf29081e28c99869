package dev.assay.internal.schema.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.FieldPath;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One property of a {@link Struct}.
 *
 * @param name its name in JSON
 * @param javaName its name to Bean Validation
 * @param fallback the JSON that stands in when an optional member is absent or null
 * @param hasDefault whether its class gives it a value of its own in that case
 * @param getter reads it from an instance, to write an example
 */
public record Member(
    String name,
    String javaName,
    Shape shape,
    String description,
    @Nullable JsonNode fallback,
    boolean hasDefault,
    Function<Object, @Nullable Object> getter) {
  ObjectNode schema(Definitions definitions) {
    ObjectNode schema = Schemas.introduce(shape.schema(definitions), description);
    return fallback == null ? schema : schema.set("default", fallback);
  }

  @Nullable Object bind(@Nullable JsonNode json, FieldPath path, Binding binding) {
    if (json != null && !json.isNull()) {
      return shape.bind(json, path, binding);
    }
    if (fallback != null) {
      binding.defaulted(path);
      return shape.bind(fallback, path, binding);
    }
    return json == null && !shape.isOptional()
        ? binding.fail(binding.issues.missing(path))
        : shape.bind(NullNode.instance, path, binding);
  }

  /**
   * Notes the value that the class gave this member, and holds it to the rules of a given one. One
   * that no reply could give, such as a hidden constant, is left to the class's constraints.
   */
  void checkDefault(Object owner, FieldPath path, Binding binding) {
    JsonNode json;
    try {
      json = write(owner);
    } catch (IllegalArgumentException hasNoJson) {
      binding.defaulted(path);
      return;
    }
    if (!json.isNull()) {
      binding.defaulted(path);
      Binding trial = new Binding(false, binding.issues);
      if (shape.bind(json, path, trial) != Shape.UNBOUND) {
        binding.failWith(trial);
      }
    }
  }

  JsonNode write(Object owner) {
    Object value = getter.apply(owner);
    try {
      return shape.writeNullable(value);
    } catch (ClassCastException e) {
      throw new IllegalArgumentException(
          owner.getClass().getSimpleName()
              + "."
              + javaName
              + " cannot be written, since it is not kept as the type that it is set with",
          e);
    }
  }

  /** Whether this is what Bean Validation calls the property. */
  public boolean answersTo(String property) {
    return isSameProperty(javaName, property);
  }

  /**
   * Accessors lose letter case and prefixes: the field {@code isPaid} is the property {@code paid}.
   * Kotlin adds a suffix to some, as in {@code getSku-a1b2}.
   */
  public static boolean isSameProperty(String field, String property) {
    int suffix = Math.max(property.indexOf('-'), field.contains("$") ? -1 : property.indexOf('$'));
    String name = suffix > 0 ? property.substring(0, suffix) : property;
    return Stream.of("", "is", "get", "has")
        .anyMatch(prefix -> field.equalsIgnoreCase(prefix + name));
  }
}
