package dev.assay.internal.schema.rules;

import jakarta.validation.Validation;
import jakarta.validation.ValidatorFactory;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.util.List;
import java.util.Map;
import org.hibernate.validator.HibernateValidator;
import org.hibernate.validator.HibernateValidatorConfiguration;
import org.hibernate.validator.cfg.ConstraintMapping;
import org.hibernate.validator.cfg.GenericConstraintDef;
import org.hibernate.validator.cfg.context.PropertyConstraintMappingContext;
import org.hibernate.validator.cfg.context.TypeConstraintMappingContext;
import org.jspecify.annotations.Nullable;

/** Has Bean Validation judge constraints as if they were written on fields or getters. */
public final class AddedConstraints {
  /** A constraint, by the attributes that were written. */
  public record Added(Class<? extends Annotation> type, Map<String, Object> attributes) {}

  private AddedConstraints() {}

  /**
   * Validators that see these constraints as well as the annotations.
   *
   * @param usersFactory makes their validators and messages, if there is one
   * @throws jakarta.validation.ValidationException if the constraints are not well formed
   */
  public static Validators validators(
      Map<Member, List<Added>> constraints, @Nullable ValidatorFactory usersFactory) {
    HibernateValidatorConfiguration configuration =
        Validation.byProvider(HibernateValidator.class)
            .providerResolver(() -> List.of(new HibernateValidator()))
            .configure();
    ConstraintMapping mapping = configuration.createConstraintMapping();
    for (Class<?> owner :
        constraints.keySet().stream().map(Member::getDeclaringClass).distinct().toList()) {
      TypeConstraintMappingContext<?> type = mapping.type(owner);
      constraints.forEach(
          (member, added) -> {
            if (member.getDeclaringClass() == owner) {
              add(
                  added,
                  member instanceof Field ? type.field(member.getName()) : getter(type, member));
            }
          });
    }
    if (usersFactory == null) {
      configuration.messageInterpolator(new Messages(null));
    } else {
      configuration
          .messageInterpolator(usersFactory.getMessageInterpolator())
          .constraintValidatorFactory(usersFactory.getConstraintValidatorFactory())
          .clockProvider(usersFactory.getClockProvider());
    }
    return new Validators(configuration.addMapping(mapping).buildValidatorFactory());
  }

  private static PropertyConstraintMappingContext getter(
      TypeConstraintMappingContext<?> type, Member getter) {
    String name = getter.getName().replaceFirst("^(get|is|has)", "");
    boolean isAcronym = name.length() > 1 && Character.isUpperCase(name.charAt(1));
    return type.getter(
        isAcronym ? name : Character.toLowerCase(name.charAt(0)) + name.substring(1));
  }

  private static void add(List<Added> constraints, PropertyConstraintMappingContext property) {
    for (Added constraint : constraints) {
      GenericConstraintDef<?> definition = new GenericConstraintDef<>(constraint.type());
      constraint.attributes().forEach(definition::param);
      property.constraint(definition);
    }
  }
}
