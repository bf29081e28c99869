package dev.assay.internal.schema.types;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What other libraries and compilers leave on a class. It is read by name, with no dependency. */
final class ForeignAnnotations {
  static final String KOTLIN = "kotlin.Metadata";
  static final String JACKSON_3 = "tools.jackson.";
  static final String SWAGGER = "io.swagger.v3.oas.annotations.";
  static final String SPRING_AI = "org.springframework.ai.";
  static final String LANGCHAIN4J = "dev.langchain4j.";

  private static final List<String> PREFIXES =
      List.of(KOTLIN, JACKSON_3, SWAGGER, SPRING_AI, LANGCHAIN4J);
  private static final String LOMBOK_DEFAULT = "$default$";

  private ForeignAnnotations() {}

  /**
   * Whether there is any in a class or its supertypes. Every type is asked, so it has no lambda.
   */
  static boolean areIn(@Nullable Class<?> type) {
    if (type == null || Access.isJdk(type)) {
      return false;
    }
    List<AnnotatedElement> elements = new ArrayList<>(List.of(type));
    Collections.addAll(elements, type.getDeclaredFields());
    List<Executable> code = new ArrayList<>(List.of(type.getDeclaredMethods()));
    Collections.addAll(code, type.getDeclaredConstructors());
    for (Executable each : code) {
      if (each.getName().startsWith(LOMBOK_DEFAULT)) {
        return true;
      }
      elements.add(each);
      Collections.addAll(elements, each.getParameters());
    }
    for (AnnotatedElement element : elements) {
      if (!among(element.getAnnotations()).isEmpty()) {
        return true;
      }
    }
    for (Class<?> implemented : type.getInterfaces()) {
      if (areIn(implemented)) {
        return true;
      }
    }
    return areIn(type.getSuperclass());
  }

  /** The foreign ones among these, and those with which the others are annotated in turn. */
  static List<Annotation> among(Annotation... annotations) {
    List<Annotation> found = new ArrayList<>();
    for (Annotation annotation : annotations) {
      if (isForeign(annotation)) {
        found.add(annotation);
        continue;
      }
      for (Annotation inner : annotation.annotationType().getAnnotations()) {
        if (isForeign(inner) && !nameOf(inner).equals(KOTLIN)) {
          found.add(inner);
        }
      }
    }
    return found;
  }

  private static boolean isForeign(Annotation annotation) {
    for (String prefix : PREFIXES) {
      if (nameOf(annotation).startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  static String nameOf(Annotation annotation) {
    return annotation.annotationType().getName();
  }

  /** The attributes that differ from their defaults, in the order of their names. */
  static Map<String, Object> attributesOf(Annotation annotation) {
    Map<String, Object> attributes = new TreeMap<>();
    for (Method attribute : annotation.annotationType().getDeclaredMethods()) {
      if (Modifier.isAbstract(attribute.getModifiers())) {
        try {
          attribute.trySetAccessible();
          Object value = attribute.invoke(annotation);
          if (!Objects.deepEquals(value, attribute.getDefaultValue())) {
            attributes.put(attribute.getName(), value);
          }
        } catch (ReflectiveOperationException e) {
          throw new IllegalArgumentException(
              "@" + nameOf(annotation) + "'s " + attribute.getName() + " cannot be read", e);
        }
      }
    }
    return attributes;
  }

  /** The static method that Lombok leaves in place of a field's {@code @Builder.Default}. */
  static @Nullable Method lombokDefaultOf(@Nullable Field field) {
    if (field == null) {
      return null;
    }
    try {
      Method method = field.getDeclaringClass().getDeclaredMethod(LOMBOK_DEFAULT + field.getName());
      return method.trySetAccessible() ? method : null;
    } catch (NoSuchMethodException e) {
      return null;
    }
  }
}
