package dev.assay.internal.schema.rules;

import dev.assay.internal.schema.BoundedMatch;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.ConstraintValidatorFactory;
import jakarta.validation.constraints.Email;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.metadata.ConstraintDescriptor;
import java.lang.annotation.Annotation;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.hibernate.validator.constraintvalidation.HibernateConstraintValidator;
import org.hibernate.validator.constraintvalidation.HibernateConstraintValidatorInitializationContext;
import org.jspecify.annotations.Nullable;

/** Makes the validators of another factory, with a bound on those that run a user's expression. */
final class BoundedPatterns implements ConstraintValidatorFactory {
  private static final Set<String> MATCHING =
      Set.of(
          "org.hibernate.validator.internal.constraintvalidators.bv.PatternValidator",
          "org.hibernate.validator.internal.constraintvalidators.bv.EmailValidator");

  /**
   * Hibernate Validator releases its validators whenever it meets another factory than the last.
   */
  private static final Map<ConstraintValidatorFactory, WeakReference<BoundedPatterns>> SHARED =
      new WeakHashMap<>();

  private final ConstraintValidatorFactory factory;

  private BoundedPatterns(ConstraintValidatorFactory factory) {
    this.factory = factory;
  }

  static synchronized ConstraintValidatorFactory around(ConstraintValidatorFactory factory) {
    WeakReference<BoundedPatterns> known = SHARED.get(factory);
    BoundedPatterns bounded = known == null ? null : known.get();
    if (bounded == null) {
      bounded = new BoundedPatterns(factory);
      SHARED.put(factory, new WeakReference<>(bounded));
    }
    return bounded;
  }

  @Override
  @SuppressWarnings("unchecked") // The caller uses it only as a ConstraintValidator.
  public <T extends ConstraintValidator<?, ?>> T getInstance(Class<T> type) {
    T validator = factory.getInstance(type);
    return MATCHING.contains(type.getName())
        ? (T) new Bounded((ConstraintValidator<Annotation, CharSequence>) validator)
        : validator;
  }

  @Override
  public void releaseInstance(ConstraintValidator<?, ?> instance) {
    factory.releaseInstance(instance instanceof Bounded bounded ? bounded.validator : instance);
  }

  private static final class Bounded
      implements HibernateConstraintValidator<Annotation, CharSequence> {
    private final ConstraintValidator<Annotation, CharSequence> validator;
    private String expression = "";

    Bounded(ConstraintValidator<Annotation, CharSequence> validator) {
      this.validator = validator;
    }

    @Override
    public void initialize(
        ConstraintDescriptor<Annotation> constraint,
        HibernateConstraintValidatorInitializationContext context) {
      if (validator instanceof HibernateConstraintValidator<Annotation, CharSequence> hibernate) {
        hibernate.initialize(constraint, context);
      }
    }

    @Override
    public void initialize(Annotation constraint) {
      validator.initialize(constraint);
      expression =
          constraint instanceof Email email ? email.regexp() : ((Pattern) constraint).regexp();
    }

    @Override
    public boolean isValid(@Nullable CharSequence text, ConstraintValidatorContext context) {
      return text == null
          || BoundedMatch.test(expression, text, metered -> validator.isValid(metered, context));
    }
  }
}
