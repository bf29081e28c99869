package dev.assay.internal.types;

import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.assay.internal.rules.Constraints;
import jakarta.validation.metadata.BeanDescriptor;
import jakarta.validation.metadata.ConstraintDescriptor;
import jakarta.validation.metadata.ElementDescriptor;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds constraints that Bean Validation would pass over in silence, or trip on at first use. */
final class SkippedRules {
  private SkippedRules() {}

  /** Checks a class, its fields and its methods, inherited ones included. */
  static void requireNone(Site site, BeanDescriptor known, TypeFactory types) {
    requireValidators(
        new Site(
            site.type(),
            site.chain(),
            List.of(),
            List.of(known),
            site.nestedGroups(),
            site.nestedGroups()),
        types);
    for (Class<?> type : hierarchy(site.raw()).toList()) {
      requireJakarta(site, Constraints.among(type.getAnnotations()));
      for (Field field : type.getDeclaredFields()) {
        List<Class<?>> constraints = onDeclaration(field, field.getAnnotatedType());
        Site at = site.named(field.getName());
        requireJakarta(at, constraints);
        if (!constraints.isEmpty() && Modifier.isStatic(field.getModifiers())) {
          throw at.refuse(
              "is static, so its constraint would never be checked", "put it on a component");
        }
      }
      for (Method method : type.getDeclaredMethods()) {
        List<Class<?>> constraints = onDeclaration(method, method.getAnnotatedReturnType());
        Site at = site.named(method.getName() + "()");
        requireJakarta(at, constraints);
        if (!method.isSynthetic()
            && !isGetter(method)
            && !onComponent(site.raw(), method).containsAll(constraints)) {
          throw at.refuse(
              "is no getter, so its constraint would never be checked",
              "name it isX() or getX(), with no parameters, or move the constraint to the"
                  + " component");
        }
      }
    }
  }

  private static Stream<Class<?>> hierarchy(@Nullable Class<?> type) {
    if (type == null || Access.isJdk(type)) {
      return Stream.empty();
    }
    return Stream.concat(
        Stream.of(type),
        Stream.concat(
            hierarchy(type.getSuperclass()),
            Stream.of(type.getInterfaces()).flatMap(SkippedRules::hierarchy)));
  }

  private static boolean isGetter(Method method) {
    String name = method.getName();
    Class<?> returned = method.getReturnType();
    boolean named =
        name.startsWith("get")
            ? returned != void.class
            : (name.startsWith("is") || name.startsWith("has")) && returned == boolean.class;
    return named && method.getParameterCount() == 0 && !Modifier.isStatic(method.getModifiers());
  }

  /** The compiler copies a component's constraints to its accessor. */
  private static List<Class<?>> onComponent(Class<?> type, Method accessor) {
    return Declarations.fieldsOf(type).stream()
        .filter(field -> field.getName().equals(accessor.getName()))
        .flatMap(field -> onDeclaration(field, field.getAnnotatedType()).stream())
        .toList();
  }

  private static List<Class<?>> onDeclaration(AnnotatedElement declaration, AnnotatedType type) {
    return Stream.concat(
            Constraints.among(declaration.getAnnotations()).stream(), within(type).stream())
        .toList();
  }

  /** The constraints on a type and on its arguments, at any depth. */
  static List<Class<?>> within(AnnotatedType type) {
    List<Class<?>> constraints = new ArrayList<>(Constraints.among(type.getAnnotations()));
    Site.argumentsOf(type).forEach(argument -> constraints.addAll(within(argument)));
    return constraints;
  }

  private static void requireJakarta(Site site, List<Class<?>> constraints) {
    for (Class<?> constraint : constraints) {
      if (Constraints.isJavax(constraint)) {
        throw site.refuse(
            "has @"
                + constraint.getName()
                + ", a javax.validation constraint that would never be checked",
            "import it from jakarta.validation");
      }
    }
  }

  /** Checks that every constraint written on a member is one that Bean Validation has seen. */
  static void requireKnown(Site member, Annotation[] annotations) {
    List<Class<?>> written = new ArrayList<>(Constraints.among(annotations));
    member.declarations().forEach(type -> written.addAll(within(type)));
    requireJakarta(member, written);
    member.metadata().stream()
        .flatMap(SkippedRules::known)
        .forEach(known -> written.removeIf(known::equals));
    if (!written.isEmpty()) {
      throw member.refuse(
          "has @"
              + written.get(0).getSimpleName()
              + " on a parameter or within an array type, where it would never be checked",
          "put it on the field or the getter, and use a List to constrain elements");
    }
  }

  private static Stream<Class<?>> known(ElementDescriptor element) {
    Stream<Class<?>> own =
        element.getConstraintDescriptors().stream()
            .map(constraint -> constraint.getAnnotation().annotationType());
    return Stream.concat(own, Site.contentsOf(element).flatMap(SkippedRules::known));
  }

  /** Checks that each constraint at a site can judge the type that is written there. */
  static void requireValidators(Site site, TypeFactory types) {
    Class<?> written =
        site.declarations().isEmpty()
            ? site.raw()
            : types.constructType(site.declarations().get(0).getType()).getRawClass();
    for (ConstraintDescriptor<?> constraint : site.constraints()) {
      if (!Constraints.canJudge(constraint, written, types)) {
        String name = Constraints.nameOf(constraint);
        throw site.refuse(
            "has " + name + ", which cannot check a value of type " + written.getSimpleName(),
            written == Optional.class
                ? "write Optional<" + name + " …>"
                : "remove it, or change the type");
      }
    }
  }
}
