package dev.assay.internal.schema.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.FieldPath;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A value that Java can leave empty: nullable, or in one of the {@code Optional} classes.
 *
 * @param isOptional false where a constraint such as {@code @NotNull} forbids it to be empty
 */
public record Maybe(Shape present, Holder holder, boolean isOptional) implements Shape {
  /** How Java holds such a value. */
  public enum Holder {
    NULLABLE,
    OPTIONAL,
    OPTIONAL_INT,
    OPTIONAL_LONG,
    OPTIONAL_DOUBLE;

    public static Holder of(Class<?> type) {
      return Map.<Class<?>, Holder>of(
              Optional.class,
              OPTIONAL,
              OptionalInt.class,
              OPTIONAL_INT,
              OptionalLong.class,
              OPTIONAL_LONG,
              OptionalDouble.class,
              OPTIONAL_DOUBLE)
          .getOrDefault(type, NULLABLE);
    }

    public @Nullable Object wrap(@Nullable Object value) {
      return switch (this) {
        case NULLABLE -> value;
        case OPTIONAL -> Optional.ofNullable(value);
        case OPTIONAL_INT -> value == null ? OptionalInt.empty() : OptionalInt.of((Integer) value);
        case OPTIONAL_LONG -> value == null ? OptionalLong.empty() : OptionalLong.of((Long) value);
        case OPTIONAL_DOUBLE ->
            value == null ? OptionalDouble.empty() : OptionalDouble.of((Double) value);
      };
    }

    @Nullable Object unwrap(Object held) {
      if (held.equals(wrap(null))) {
        return null;
      }
      return switch (this) {
        case NULLABLE -> held;
        case OPTIONAL -> ((Optional<?>) held).orElseThrow();
        case OPTIONAL_INT -> ((OptionalInt) held).orElseThrow();
        case OPTIONAL_LONG -> ((OptionalLong) held).orElseThrow();
        case OPTIONAL_DOUBLE -> ((OptionalDouble) held).orElseThrow();
      };
    }
  }

  @Override
  public String jsonType() {
    return present.jsonType();
  }

  @Override
  public ObjectNode schema(Definitions definitions) {
    ObjectNode schema = present.schema(definitions);
    return isOptional && !present.isOptional() ? Schemas.orNull(schema) : schema;
  }

  @Override
  public @Nullable Object bind(JsonNode json, FieldPath path, Binding binding) {
    Object value = isOptional && json.isNull() ? null : present.bind(json, path, binding);
    return value == UNBOUND ? UNBOUND : holder.wrap(value);
  }

  @Override
  public JsonNode write(Object value) {
    return present.writeNullable(holder.unwrap(value));
  }

  @Override
  public Shape core() {
    return present.core();
  }

  @Override
  public boolean canEnd(Set<Shape> entered) {
    return isOptional || present.canEnd(entered);
  }
}
