package dev.assay;

import dev.assay.internal.schema.types.JavaSchema;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Type;

/**
 * Names a generic type, which a {@code Class} cannot.
 *
 * <pre>{@code
 * Extractor<Page<Part>> pages = Extractor.of(new TypeToken<Page<Part>>() {});
 * }</pre>
 *
 * @param <T> the type, with all its arguments
 */
@SuppressWarnings("unused") // T is read by reflection.
public abstract class TypeToken<T> {
  private final Type type;

  /**
   * Captures the type argument of a direct subclass.
   *
   * @throws IllegalArgumentException if there is none, or it carries a constraint
   */
  protected TypeToken() {
    if (getClass().getSuperclass() != TypeToken.class
        || !(getClass().getAnnotatedSuperclass() instanceof AnnotatedParameterizedType token)) {
      throw new IllegalArgumentException(
          "A type token needs its type written out, as in new TypeToken<List<Part>>() {}");
    }
    AnnotatedType argument = token.getAnnotatedActualTypeArguments()[0];
    JavaSchema.requireUnconstrained(argument);
    this.type = argument.getType();
  }

  final Type type() {
    return type;
  }

  /** The name of the type. */
  @Override
  public final String toString() {
    return type.getTypeName();
  }
}
