package dev.assay.internal.schema.types;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.schema.Trait;
import dev.assay.internal.schema.shape.Scalar;
import jakarta.validation.ValidatorFactory;
import jakarta.validation.groups.Default;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about their types.
 *
 * @param wireTypes what a custom deserializer reads, by its class or the class that it builds
 */
public record TypeSettings(
    Map<Class<?>, Scalar> scalars,
    Map<Class<?>, Class<?>> wireTypes,
    @Nullable ValidatorFactory validatorFactory,
    List<Class<?>> groups) {
  public static final TypeSettings DEFAULT =
      new TypeSettings(Map.of(), Map.of(), null, List.of(Default.class));

  public <S> TypeSettings withScalar(
      Class<S> type,
      String description,
      Function<String, ? extends S> parser,
      Function<? super S, String> printer) {
    Scalar scalar =
        new Scalar(
            Schemas.describe(Schemas.ofType("string"), description),
            description,
            json -> parser.apply(json.textValue()),
            value -> TextNode.valueOf(printer.apply(type.cast(value))),
            Set.of(Trait.REWORDED));
    return new TypeSettings(plus(scalars, type, scalar), wireTypes, validatorFactory, groups);
  }

  public TypeSettings withWireType(Class<?> type, Class<?> wireType) {
    return new TypeSettings(scalars, plus(wireTypes, type, wireType), validatorFactory, groups);
  }

  public TypeSettings withValidatorFactory(ValidatorFactory factory) {
    return new TypeSettings(scalars, wireTypes, factory, groups);
  }

  public TypeSettings withGroups(List<Class<?>> validationGroups) {
    return new TypeSettings(scalars, wireTypes, validatorFactory, validationGroups);
  }

  private static <V> Map<Class<?>, V> plus(Map<Class<?>, V> map, Class<?> key, V value) {
    Map<Class<?>, V> copy = new HashMap<>(map);
    copy.put(key, value);
    return Map.copyOf(copy);
  }
}
