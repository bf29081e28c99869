package dev.assay.internal.schema.rules;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.type.TypeFactory;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.Path;
import jakarta.validation.TraversableResolver;
import jakarta.validation.Validation;
import jakarta.validation.ValidationException;
import jakarta.validation.Validator;
import jakarta.validation.ValidatorContext;
import jakarta.validation.ValidatorFactory;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.metadata.BeanDescriptor;
import jakarta.validation.metadata.ConstraintDescriptor;
import jakarta.validation.metadata.PropertyDescriptor;
import java.lang.annotation.Annotation;
import java.lang.annotation.ElementType;
import java.util.List;
import java.util.Set;
import org.hibernate.validator.HibernateValidator;
import org.hibernate.validator.HibernateValidatorContext;
import org.jspecify.annotations.Nullable;

/** The validator for one root type. Its caches hold user classes, so it is never shared further. */
public final class Validators {
  private final ValidatorFactory factory;
  private final boolean isUsersFactory;
  private final Validator validator;
  private final Messages messages;

  public Validators(@Nullable ValidatorFactory usersFactory) {
    this.messages =
        new Messages(usersFactory == null ? null : usersFactory.getMessageInterpolator());
    this.isUsersFactory = usersFactory != null;
    this.factory = usersFactory != null ? usersFactory : ownFactory(messages);
    this.validator = validator(false);
  }

  private Validator validator(boolean cascades) {
    ValidatorContext context = factory.usingContext();
    if (context instanceof HibernateValidatorContext hibernate) {
      // Remembering the resolver's answers costs far more than asking it.
      hibernate.enableTraversableResolverResultCache(false);
    }
    if (isUsersFactory) {
      context.constraintValidatorFactory(
          BoundedPatterns.around(factory.getConstraintValidatorFactory()));
    }
    return context
        .messageInterpolator(messages)
        .traversableResolver(new Reach(cascades))
        .getValidator();
  }

  private static ValidatorFactory ownFactory(Messages messages) {
    var configuration =
        Validation.byProvider(HibernateValidator.class)
            .providerResolver(() -> List.of(new HibernateValidator()))
            .configure();
    return configuration
        .constraintValidatorFactory(
            BoundedPatterns.around(configuration.getDefaultConstraintValidatorFactory()))
        .messageInterpolator(messages)
        .traversableResolver(new Reach(false))
        .buildValidatorFactory();
  }

  /**
   * The constraints that a class declares.
   *
   * @throws ValidationException if they are not well formed
   */
  public BeanDescriptor describe(Class<?> type) {
    return validator.getConstraintsForClass(type);
  }

  /** The rules of a class whose nested objects are each validated as they are built. */
  public BeanValidation rulesOf(Class<?> type, List<Class<?>> groups) {
    return rules(validator, type, groups);
  }

  /**
   * The rules of a class that the user's code builds whole, so that {@code @Valid} must be
   * followed.
   */
  public BeanValidation cascadingRulesOf(Class<?> type, List<Class<?>> groups) {
    return rules(validator(true), type, groups);
  }

  private BeanValidation rules(Validator judge, Class<?> type, List<Class<?>> groups) {
    BeanDescriptor bean = describe(type);
    Set<String> properties =
        bean.getConstrainedProperties().stream()
            .map(PropertyDescriptor::getPropertyName)
            .collect(toSet());
    return bean.isBeanConstrained()
        ? new BeanValidation(judge, type, groups, properties)
        : BeanValidation.NONE;
  }

  /**
   * Sets up a constraint's validators, as Bean Validation would only on first use. The user's
   * factory may not be ready yet, and is left alone.
   *
   * @throws ValidationException if one cannot be made
   * @throws IllegalArgumentException if a built-in constraint's attributes make no sense
   */
  @SuppressWarnings("unchecked") // Each validator is given the constraint that names it.
  public void rehearse(ConstraintDescriptor<?> constraint, Class<?> type, TypeFactory types) {
    if (constraint.getAnnotation() instanceof Pattern pattern) {
      // Its validator compiles it only in a later step.
      PlainRegex.of(pattern.regexp());
    }
    if (isUsersFactory) {
      return;
    }
    for (Class<?> candidate : Constraints.validatorsFor(constraint, type, types)) {
      ConstraintValidator<Annotation, ?> instance =
          factory
              .getConstraintValidatorFactory()
              .getInstance((Class<ConstraintValidator<Annotation, ?>>) candidate);
      if (candidate.getName().startsWith("org.hibernate.validator.")) {
        instance.initialize(constraint.getAnnotation());
      }
    }
    constraint.getComposingConstraints().forEach(part -> rehearse(part, type, types));
  }

  /** A constraint's message, to tell the model a rule before it can break it. */
  public String wordingOf(ConstraintDescriptor<?> constraint) {
    return messages.describe(constraint);
  }

  /** Reaches every property, and follows {@code @Valid} only if it cascades. */
  private record Reach(boolean cascades) implements TraversableResolver {
    @Override
    public boolean isReachable(
        Object bean, Path.Node property, Class<?> root, Path path, ElementType kind) {
      return true;
    }

    @Override
    public boolean isCascadable(
        Object bean, Path.Node property, Class<?> root, Path path, ElementType kind) {
      return cascades;
    }
  }
}
