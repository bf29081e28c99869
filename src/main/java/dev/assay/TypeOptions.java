package dev.assay;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.prompt.Prompt;
import dev.assay.internal.schema.types.JavaSchema;
import dev.assay.internal.schema.types.TypeCache;
import dev.assay.internal.schema.types.TypeSettings;
import jakarta.validation.ValidatorFactory;
import jakarta.validation.groups.Default;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What Assay cannot learn from your types alone. Immutable. Each instance reads a type once and
 * remembers it, so keep yours in a constant.
 *
 * <pre>{@code
 * TypeOptions options = TypeOptions.defaults()
 *     .withScalar(Money.class, "an amount and a currency, such as 12.50 EUR", Money::parse);
 * }</pre>
 */
public final class TypeOptions {
  private static final TypeOptions DEFAULTS = new TypeOptions(TypeSettings.DEFAULT);

  private final TypeSettings settings;
  private final TypeCache<Prompt<?>> prompts = new TypeCache<>();

  private TypeOptions(TypeSettings settings) {
    this.settings = settings;
  }

  /** No scalars or wire types, Assay's own validator, and the default validation group. */
  public static TypeOptions defaults() {
    return DEFAULTS;
  }

  /**
   * A copy in which a type is written as one string. Examples are written by its {@code toString}.
   *
   * @param description what the string looks like; the model sees it, also after "expected"
   * @param parser throws an unchecked exception for a string that is no such value, which is
   *     repaired
   */
  public <S> TypeOptions withScalar(
      Class<S> type, String description, Function<String, ? extends S> parser) {
    return withScalar(type, description, parser, Object::toString);
  }

  /**
   * Like {@link #withScalar(Class, String, Function)}, with the parser's inverse to write examples.
   */
  public <S> TypeOptions withScalar(
      Class<S> type,
      String description,
      Function<String, ? extends S> parser,
      Function<? super S, String> printer) {
    return new TypeOptions(
        settings.withScalar(
            requireNonNull(type, "type"),
            requireNonNull(description, "description"),
            requireNonNull(parser, "parser"),
            requireNonNull(printer, "printer")));
  }

  /**
   * A copy that knows what JSON a custom Jackson deserializer reads. The reply is checked as the
   * wire type, and then handed to the deserializer.
   *
   * @param type the class that is deserialized, or the class of the deserializer
   * @param wireType any type that Assay supports, such as {@code String} or a record
   */
  public TypeOptions withWireType(Class<?> type, Class<?> wireType) {
    return new TypeOptions(
        settings.withWireType(requireNonNull(type, "type"), requireNonNull(wireType, "wireType")));
  }

  /**
   * A copy that validates with your factory, so validators can be injected. Assay never closes it.
   */
  public TypeOptions withValidatorFactory(ValidatorFactory factory) {
    return new TypeOptions(settings.withValidatorFactory(requireNonNull(factory, "factory")));
  }

  /**
   * A copy in which these validation groups apply, to the schema and to the value. They replace
   * {@link Default}, so name that too if you want it.
   *
   * @throws IllegalArgumentException if there are none, or one is not an interface
   */
  public TypeOptions withGroups(Class<?>... groups) {
    if (groups.length == 0 || !Stream.of(groups).allMatch(Class::isInterface)) {
      throw new IllegalArgumentException(
          "Validation groups are one or more interfaces, got " + Arrays.toString(groups));
    }
    return new TypeOptions(settings.withGroups(List.of(groups)));
  }

  @SuppressWarnings("unchecked") // Each prompt is stored under the type that it was read from.
  <T> Prompt<T> promptFor(Type type) {
    return (Prompt<T>) prompts.get(type, this::read);
  }

  private Prompt<?> read(Type type) {
    WarmUp.start();
    return new Prompt<>(JavaSchema.of(type, settings));
  }
}
