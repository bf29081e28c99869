package dev.assay.internal.schema.types;

import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.assay.internal.schema.kotlin.KotlinClass;
import dev.assay.internal.schema.rules.Constraints;
import jakarta.validation.ValidationException;
import jakarta.validation.metadata.BeanDescriptor;
import jakarta.validation.metadata.ConstraintDescriptor;
import jakarta.validation.metadata.ElementDescriptor;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds constraints that Bean Validation would pass over in silence, or trip on at first use. */
final class SkippedRules {
  private SkippedRules() {}

  /** Checks a class, its fields and its methods, inherited ones included. */
  static void requireNone(Site site, BeanDescriptor known, TypeReader reader) {
    requireValidators(site.described(known), reader);
    for (Class<?> type : hierarchy(site.raw()).toList()) {
      requireJakarta(site, Constraints.among(type.getAnnotations()));
      requireNoneInHeader(site, type);
      for (Field field : type.getDeclaredFields()) {
        List<Annotation> constraints = onDeclaration(field, field.getAnnotatedType());
        Site at = site.named(field.getName());
        requireJakarta(at, constraints);
        if (!constraints.isEmpty() && Modifier.isStatic(field.getModifiers())) {
          throw at.refuse(
              "is static, so its constraint would never be checked", "put it on a component");
        }
      }
      for (Method method : type.getDeclaredMethods()) {
        List<Annotation> constraints = onDeclaration(method, method.getAnnotatedReturnType());
        Site at = site.named(method.getName() + "()");
        requireJakarta(at, constraints);
        if (!method.isSynthetic()
            && !isGetter(method)
            && !isKotlinAccessor(site, method, reader)
            && !onComponent(site.raw(), method).containsAll(constraints)) {
          throw at.refuse(
              "is no getter, so its constraint would never be checked",
              "name it isX() or getX(), with no parameters, or move the constraint to the"
                  + " component");
        }
      }
    }
  }

  private static void requireNoneInHeader(Site site, Class<?> type) {
    Stream<AnnotatedType> bounds =
        Stream.of(type.getTypeParameters())
            .flatMap(variable -> Stream.of(variable.getAnnotatedBounds()));
    Stream<AnnotatedType> supertypes =
        Stream.concat(
            Stream.ofNullable(type.getAnnotatedSuperclass()),
            Stream.of(type.getAnnotatedInterfaces()));
    if (Stream.concat(bounds, supertypes).anyMatch(written -> !within(written).isEmpty())) {
      throw site.refuse(
          "has a constraint on a bound or a supertype of "
              + type.getSimpleName()
              + ", where it would never be checked",
          "put it on a component");
    }
  }

  static Stream<Class<?>> hierarchy(@Nullable Class<?> type) {
    if (type == null || Access.isJdk(type)) {
      return Stream.empty();
    }
    return Stream.concat(
        Stream.of(type),
        Stream.concat(
            hierarchy(type.getSuperclass()),
            Stream.of(type.getInterfaces()).flatMap(SkippedRules::hierarchy)));
  }

  static boolean isGetter(Method method) {
    String name = method.getName();
    Class<?> returned = method.getReturnType();
    boolean named =
        name.startsWith("get")
            ? returned != void.class
            : (name.startsWith("is") || name.startsWith("has")) && returned == boolean.class;
    return named && method.getParameterCount() == 0 && !Modifier.isStatic(method.getModifiers());
  }

  /**
   * Whether its constraints are judged on a field. A data class repeats those in a property's type
   * on {@code component1()}, and {@link KotlinConstraints} moves those on a getter of another name.
   */
  private static boolean isKotlinAccessor(Site site, Method method, TypeReader reader) {
    KotlinClass owner = reader.kotlinClass(method.getDeclaringClass());
    return owner != null
        && (method.getName().matches("component\\d+")
            || owner.properties().stream()
                .filter(property -> method.equals(property.getter()))
                .anyMatch(
                    property ->
                        Declarations.named(site.raw(), property.name(), null, null).field()
                            != null));
  }

  /** The compiler copies a component's constraints to its accessor. */
  private static List<Annotation> onComponent(Class<?> type, Method accessor) {
    return Declarations.fieldsOf(type).stream()
        .filter(field -> field.getName().equals(accessor.getName()))
        .flatMap(field -> onDeclaration(field, field.getAnnotatedType()).stream())
        .toList();
  }

  private static List<Annotation> onDeclaration(AnnotatedElement declaration, AnnotatedType type) {
    return Stream.concat(
            Constraints.among(declaration.getAnnotations()).stream(), within(type).stream())
        .toList();
  }

  /** Every constraint that Bean Validation reads when it describes a class. */
  static List<Annotation> writtenIn(Class<?> type) {
    List<Annotation> found = new ArrayList<>();
    for (Class<?> owner : hierarchy(type).toList()) {
      found.addAll(Constraints.among(owner.getAnnotations()));
      for (Field field : owner.getDeclaredFields()) {
        found.addAll(onDeclaration(field, field.getAnnotatedType()));
      }
      for (Executable code :
          Stream.<Executable>concat(
                  Stream.of(owner.getDeclaredMethods()), Stream.of(owner.getDeclaredConstructors()))
              .toList()) {
        found.addAll(onDeclaration(code, code.getAnnotatedReturnType()));
        for (Parameter parameter : code.getParameters()) {
          found.addAll(onDeclaration(parameter, parameter.getAnnotatedType()));
        }
      }
    }
    return found;
  }

  /** The constraints on a type and on its arguments, at any depth. */
  static List<Annotation> within(AnnotatedType type) {
    List<Annotation> constraints = new ArrayList<>(Constraints.among(type.getAnnotations()));
    Stream.concat(Site.argumentsOf(type), Site.boundsOf(type))
        .forEach(argument -> constraints.addAll(within(argument)));
    return constraints;
  }

  static void requireJakarta(Site site, List<Annotation> constraints) {
    for (Annotation constraint : constraints) {
      if (Constraints.isJavax(constraint.annotationType())) {
        throw site.refuse(
            "has @"
                + constraint.annotationType().getName()
                + ", a javax.validation constraint that would never be checked",
            "import it from jakarta.validation");
      }
    }
  }

  /** Checks that every constraint written on a member is one that Bean Validation has seen. */
  static void requireKnown(Site member, Annotation[] annotations) {
    List<Annotation> written = new ArrayList<>(Constraints.among(annotations));
    member.declarations().forEach(type -> written.addAll(within(type)));
    requireJakarta(member, written);
    member.metadata().stream()
        .flatMap(SkippedRules::known)
        .forEach(known -> written.removeIf(known::equals));
    if (!written.isEmpty()) {
      throw member.refuse(
          "has @"
              + written.get(0).annotationType().getSimpleName()
              + " on a parameter, a wildcard's bound or within an array type, where it would never"
              + " be checked",
          "put it on the field or the getter, and use a List to constrain elements");
    }
  }

  static Stream<Annotation> known(ElementDescriptor element) {
    Stream<Annotation> own =
        element.getConstraintDescriptors().stream().map(ConstraintDescriptor::getAnnotation);
    return Stream.concat(own, Site.contentsOf(element).flatMap(SkippedRules::known));
  }

  /** Checks that each constraint at a site can judge the type that is written there. */
  static void requireValidators(Site site, TypeReader reader) {
    TypeFactory types = reader.mapper().getTypeFactory();
    Class<?> written =
        site.declarations().isEmpty()
            ? site.raw()
            : types.constructType(site.declarations().get(0).getType()).getRawClass();
    for (ConstraintDescriptor<?> constraint : site.constraints()) {
      String name = Constraints.nameOf(constraint);
      if (!Constraints.canJudge(constraint, written, types)) {
        throw site.refuse(
            "has " + name + ", which cannot check a value of type " + written.getSimpleName(),
            written == Optional.class
                ? "write Optional<" + name + " …>"
                : "remove it, or change the type");
      }
      try {
        reader.validators().rehearse(constraint, written, types);
      } catch (ValidationException e) {
        throw site.refuse(
            "has " + name + ", whose validator cannot be made (" + e.getMessage() + ")",
            "make it a public class with a public constructor without parameters, or pass the"
                + " factory that injects it to TypeOptions.withValidatorFactory");
      } catch (IllegalArgumentException e) {
        throw site.refuseAttributes(constraint, e);
      }
    }
  }
}
