package dev.assay.internal.schema.rules;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.GroupSequence;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.metadata.ConstraintDescriptor;
import jakarta.validation.metadata.ElementDescriptor;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.hibernate.validator.constraints.CompositionType;
import org.hibernate.validator.constraints.ConstraintComposition;

/** Questions about constraints that Bean Validation's metadata leaves to its reader. */
public final class Constraints {
  /** The metadata's order changes from run to run, and a schema's bytes must not. */
  private static final Comparator<ConstraintDescriptor<?>> STABLE_ORDER =
      Comparator.comparing(Constraints::signature);

  private Constraints() {}

  /** The constraints on an element that belong to any of the groups. */
  public static List<ConstraintDescriptor<?>> on(ElementDescriptor element, List<Class<?>> groups) {
    Set<Class<?>> all = new LinkedHashSet<>();
    groups.forEach(group -> addWithSteps(group, all));
    return sorted(
        element
            .findConstraints()
            .unorderedAndMatchingGroups(all.toArray(Class<?>[]::new))
            .getConstraintDescriptors());
  }

  /** A valid value passes every step of a sequence, which the metadata does not look into. */
  private static void addWithSteps(Class<?> group, Set<Class<?>> groups) {
    GroupSequence sequence = group.getAnnotation(GroupSequence.class);
    if (groups.add(group) && sequence != null) {
      Stream.of(sequence.value()).forEach(step -> addWithSteps(step, groups));
    }
  }

  /** The constraints that a composed one demands all of; none if any one of them would do. */
  static List<ConstraintDescriptor<?>> parts(ConstraintDescriptor<?> constraint) {
    ConstraintComposition composition =
        constraint.getAnnotation().annotationType().getAnnotation(ConstraintComposition.class);
    return composition == null || composition.value() == CompositionType.AND
        ? sorted(constraint.getComposingConstraints())
        : List.of();
  }

  private static List<ConstraintDescriptor<?>> sorted(Set<ConstraintDescriptor<?>> constraints) {
    return constraints.stream().sorted(STABLE_ORDER).toList();
  }

  private static String signature(ConstraintDescriptor<?> constraint) {
    return constraint.getAnnotation().annotationType().getName()
        + Arrays.deepToString(new TreeMap<>(constraint.getAttributes()).values().toArray());
  }

  public static String nameOf(ConstraintDescriptor<?> constraint) {
    return "@" + constraint.getAnnotation().annotationType().getSimpleName();
  }

  public static boolean rejectsNull(ConstraintDescriptor<?> constraint) {
    Annotation annotation = constraint.getAnnotation();
    return annotation instanceof NotNull
        || annotation instanceof NotEmpty
        || annotation instanceof NotBlank
        || parts(constraint).stream().anyMatch(Constraints::rejectsNull);
  }

  /**
   * Whether there is a validator for the type. Bean Validation would find out only on first use.
   */
  public static boolean canJudge(
      ConstraintDescriptor<?> constraint, Class<?> type, TypeFactory types) {

    Set<ConstraintDescriptor<?>> parts = constraint.getComposingConstraints();
    boolean own =
        constraint.getConstraintValidatorClasses().isEmpty()
            ? !parts.isEmpty()
            : !validatorsFor(constraint, type, types).isEmpty();
    return own && parts.stream().allMatch(part -> canJudge(part, type, types));
  }

  static List<Class<?>> validatorsFor(
      ConstraintDescriptor<?> constraint, Class<?> type, TypeFactory types) {
    Class<?> boxed = MethodType.methodType(type).wrap().returnType();
    return constraint.getConstraintValidatorClasses().stream()
        .filter(validator -> judged(validator, types).isAssignableFrom(boxed))
        .<Class<?>>map(validator -> validator)
        .toList();
  }

  private static Class<?> judged(Class<?> validator, TypeFactory types) {
    JavaType[] arguments =
        types.findTypeParameters(types.constructType(validator), ConstraintValidator.class);
    return arguments.length == 2 ? arguments[1].getRawClass() : Object.class;
  }

  /** The constraints among some annotations, with repeated ones taken out of their container. */
  public static List<Annotation> among(Annotation... annotations) {
    return Stream.of(annotations)
        .flatMap(
            annotation ->
                isConstraint(annotation.annotationType())
                    ? Stream.of(annotation)
                    : repeatedIn(annotation))
        .toList();
  }

  private static Stream<Annotation> repeatedIn(Annotation container) {
    for (Method method : container.annotationType().getDeclaredMethods()) {
      Class<?> element = method.getReturnType().getComponentType();
      if (method.getName().equals("value") && element != null && isConstraint(element)) {
        try {
          method.trySetAccessible();
          return Stream.of((Annotation[]) method.invoke(container));
        } catch (ReflectiveOperationException e) {
          throw new IllegalArgumentException(container + " cannot be read; open its package", e);
        }
      }
    }
    return Stream.empty();
  }

  public static boolean isConstraint(Class<?> annotation) {
    return annotation.isAnnotationPresent(Constraint.class) || isJavax(annotation);
  }

  /** Whether an annotation is a constraint of Bean Validation 2, which version 3 does not see. */
  public static boolean isJavax(Class<?> annotation) {
    return annotation.getName().startsWith("javax.validation.constraints.")
        || Stream.of(annotation.getAnnotations())
            .anyMatch(
                meta -> meta.annotationType().getName().equals("javax.validation.Constraint"));
  }
}
