package dev.assay.internal.schema.types;

import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import dev.assay.internal.schema.shape.Member;
import jakarta.validation.metadata.BeanDescriptor;
import jakarta.validation.metadata.PropertyDescriptor;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The places where one property is written in the source: Jackson merges their annotations, but not
 * those on type arguments, and drops a private field that it does not need.
 *
 * @param elsewhere the annotations that Kotlin keeps in places of its own
 */
record Declarations(
    String javaName,
    @Nullable Field field,
    @Nullable Method getter,
    @Nullable Parameter parameter,
    List<Annotation> elsewhere) {
  static Declarations of(Class<?> owner, BeanPropertyDefinition property) {
    AnnotatedMember mutator = property.getMutator();
    Parameter parameter = null;
    if (mutator.getMember() instanceof Executable executable) {
      parameter =
          executable
              .getParameters()[
              mutator instanceof AnnotatedParameter argument ? argument.getIndex() : 0];
    }
    String name =
        property.hasField()
            ? property.getField().getName()
            : likelyField(owner, property, parameter);
    return named(
        owner, name, property.hasGetter() ? property.getGetter().getAnnotated() : null, parameter);
  }

  /**
   * A creator's parameter may be known by its JSON name alone, so {@code po_no} must find {@code
   * poNo}; and Jackson calls {@code setURL} and {@code setActive} {@code url} and {@code active},
   * whose fields may be {@code URL} and {@code isActive}.
   */
  private static String likelyField(
      Class<?> owner, BeanPropertyDefinition property, @Nullable Parameter parameter) {
    Optional<String> byParameter =
        parameter != null && parameter.isNamePresent() && property.hasConstructorParameter()
            ? fieldLike(parameter.getName(), owner, property)
            : Optional.empty();
    return byParameter
        .or(() -> fieldLike(property.getInternalName(), owner, property))
        .orElse(property.getInternalName());
  }

  private static Optional<String> fieldLike(
      String name, Class<?> owner, BeanPropertyDefinition property) {
    if (fieldsOf(owner).stream().anyMatch(field -> field.getName().equals(name))) {
      return Optional.of(name);
    }
    String letters = name.replaceAll("[^\\p{L}\\p{N}]", "");
    return fieldsOf(owner).stream()
        .filter(
            field ->
                field.getType() == property.getRawPrimaryType()
                    ? Member.isSameProperty(field.getName(), letters)
                    : property.hasConstructorParameter()
                        && field.getName().equalsIgnoreCase(letters))
        .map(Field::getName)
        .findFirst();
  }

  static Declarations named(
      Class<?> owner, String name, @Nullable Method getter, @Nullable Parameter parameter) {
    Field field =
        fieldsOf(owner).stream()
            .filter(candidate -> candidate.getName().equals(name))
            .reduce((inherited, own) -> own)
            .orElse(null);
    return new Declarations(
        name,
        field,
        getter != null && getter.getDeclaringClass().isAssignableFrom(owner) ? getter : null,
        parameter,
        List.of());
  }

  Declarations with(List<Annotation> elsewhere) {
    return new Declarations(javaName, field, getter, parameter, elsewhere);
  }

  /** The fields of a class's instances, in the order of declaration, inherited ones first. */
  static List<Field> fieldsOf(Class<?> type) {
    List<Field> fields =
        type.getSuperclass() == null ? new ArrayList<>() : fieldsOf(type.getSuperclass());
    Stream.of(type.getDeclaredFields())
        .filter(field -> !Modifier.isStatic(field.getModifiers()) && !field.isSynthetic())
        .forEach(fields::add);
    return fields;
  }

  /**
   * What Bean Validation knows of this property, which its field and its getter may name
   * differently.
   */
  List<PropertyDescriptor> metadataIn(BeanDescriptor owner) {
    List<String> fields = fieldsOf(owner.getElementClass()).stream().map(Field::getName).toList();
    return owner.getConstrainedProperties().stream()
        .filter(
            known ->
                known.getPropertyName().equals(javaName)
                    || (!fields.contains(known.getPropertyName()) && isOwnGetter(known)))
        .sorted(Comparator.comparing(PropertyDescriptor::getPropertyName))
        .toList();
  }

  private boolean isOwnGetter(PropertyDescriptor known) {
    Class<?> type = known.getElementClass();
    return Member.isSameProperty(javaName, known.getPropertyName())
        && ((field != null && field.getType() == type)
            || (getter != null && getter.getReturnType() == type));
  }

  List<AnnotatedType> types() {
    return Stream.of(
            field == null ? null : field.getAnnotatedType(),
            getter == null ? null : getter.getAnnotatedReturnType(),
            parameter == null ? null : parameter.getAnnotatedType())
        .filter(Objects::nonNull)
        .toList();
  }

  Annotation[] annotations() {
    return Stream.concat(
            Stream.<@Nullable AnnotatedElement>of(field, getter, parameter)
                .filter(Objects::nonNull)
                .flatMap(element -> Stream.of(element.getAnnotations())),
            elsewhere.stream())
        .toArray(Annotation[]::new);
  }

  /** Reads the property from an instance, or says that nothing can. */
  Function<Object, @Nullable Object> reader(String chain) {
    return instance -> {
      try {
        if (field != null && field.trySetAccessible()) {
          return field.get(instance);
        }
        if (getter != null && getter.trySetAccessible()) {
          return getter.invoke(instance);
        }
      } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException(chain + " could not be read", e);
      }
      throw new IllegalArgumentException(chain + " has no field or getter to read it from");
    };
  }
}
