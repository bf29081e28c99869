package dev.assay.internal.schema.rules;

import dev.assay.internal.schema.BoundedMatch;
import dev.assay.internal.schema.RuleFailure;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ValidationException;
import jakarta.validation.Validator;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The constraints of one class, in the groups that apply. */
public final class BeanValidation {
  /** For a value that has no constraints of its own. */
  public static final BeanValidation NONE =
      new BeanValidation(null, Object.class, List.of(), Set.of());

  private final @Nullable Validator validator;
  private final Class<?> type;
  private final Class<?>[] groups;
  private final Set<String> constrainedProperties;

  BeanValidation(
      @Nullable Validator validator,
      Class<?> type,
      List<Class<?>> groups,
      Set<String> constrainedProperties) {
    this.validator = validator;
    this.type = type;
    this.groups = groups.toArray(Class<?>[]::new);
    this.constrainedProperties = constrainedProperties;
  }

  /** Names the getter where the message is a stock one, since "must be true" alone says nothing. */
  public static String aboutGetter(String property, String template, String message) {
    return template.startsWith("{jakarta.") || template.startsWith("{org.hibernate.")
        ? property + " " + message
        : message;
  }

  /** Judges a whole object. */
  public Set<? extends ConstraintViolation<?>> check(Object value) {
    return guarded(judge -> judge.validate(value, groups));
  }

  /** Judges what would be the value of one property. */
  public Set<? extends ConstraintViolation<?>> check(String property, @Nullable Object value) {
    return constrainedProperties.contains(property)
        ? guarded(judge -> judge.validateValue(type, property, value, groups))
        : Set.of();
  }

  private Set<? extends ConstraintViolation<?>> guarded(
      Function<Validator, Set<? extends ConstraintViolation<?>>> validation) {
    try {
      return validator == null ? Set.of() : validation.apply(validator);
    } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
      if (unwrapped(e) instanceof BoundedMatch.TooCostly tooCostly) {
        throw tooCostly;
      }
      throw new RuleFailure("A constraint of " + type.getSimpleName() + " threw", unwrapped(e));
    }
  }

  /** The user's own exception, from under those of the validator and of reflection. */
  private static Throwable unwrapped(Throwable thrown) {
    boolean isWrapper =
        thrown instanceof ValidationException || thrown instanceof InvocationTargetException;
    return isWrapper && thrown.getCause() != null ? unwrapped(thrown.getCause()) : thrown;
  }
}
