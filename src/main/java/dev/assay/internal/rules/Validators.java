package dev.assay.internal.rules;

import static java.util.stream.Collectors.toSet;

import jakarta.validation.Path;
import jakarta.validation.TraversableResolver;
import jakarta.validation.Validation;
import jakarta.validation.ValidationException;
import jakarta.validation.Validator;
import jakarta.validation.ValidatorFactory;
import jakarta.validation.metadata.BeanDescriptor;
import jakarta.validation.metadata.ConstraintDescriptor;
import jakarta.validation.metadata.PropertyDescriptor;
import java.lang.annotation.ElementType;
import java.util.List;
import java.util.Set;
import org.hibernate.validator.HibernateValidator;
import org.jspecify.annotations.Nullable;

/** The validator for one root type. Its caches hold user classes, so it is never shared further. */
public final class Validators {
  private final Validator validator;
  private final Messages messages;

  public Validators(@Nullable ValidatorFactory usersFactory) {
    this.messages =
        new Messages(usersFactory == null ? null : usersFactory.getMessageInterpolator());
    ValidatorFactory factory = usersFactory != null ? usersFactory : ownFactory(messages);
    this.validator =
        factory
            .usingContext()
            .messageInterpolator(messages)
            .traversableResolver(new NoCascade())
            .getValidator();
  }

  private static ValidatorFactory ownFactory(Messages messages) {
    return Validation.byProvider(HibernateValidator.class)
        .providerResolver(() -> List.of(new HibernateValidator()))
        .configure()
        .messageInterpolator(messages)
        .traversableResolver(new NoCascade())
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

  public Rules rulesOf(Class<?> type, List<Class<?>> groups) {
    BeanDescriptor bean = describe(type);
    Set<String> properties =
        bean.getConstrainedProperties().stream()
            .map(PropertyDescriptor::getPropertyName)
            .collect(toSet());
    return bean.isBeanConstrained() ? new Rules(validator, type, groups, properties) : Rules.NONE;
  }

  /** A constraint's message, to tell the model a rule before it can break it. */
  public String wordingOf(ConstraintDescriptor<?> constraint) {
    return messages.describe(constraint);
  }

  /** Every object is validated as it is built, so following {@code @Valid} would do it twice. */
  private static final class NoCascade implements TraversableResolver {
    @Override
    public boolean isReachable(
        Object bean, Path.Node property, Class<?> root, Path path, ElementType kind) {
      return true;
    }

    @Override
    public boolean isCascadable(
        Object bean, Path.Node property, Class<?> root, Path path, ElementType kind) {
      return false;
    }
  }
}
