package dev.assay.internal.schema.types;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JavaType;
import dev.assay.internal.schema.kotlin.KotlinType;
import dev.assay.internal.schema.rules.Constraints;
import jakarta.validation.ValidationException;
import jakarta.validation.metadata.BeanDescriptor;
import jakarta.validation.metadata.CascadableDescriptor;
import jakarta.validation.metadata.ConstraintDescriptor;
import jakarta.validation.metadata.ContainerDescriptor;
import jakarta.validation.metadata.ContainerElementTypeDescriptor;
import jakarta.validation.metadata.ElementDescriptor;
import jakarta.validation.metadata.PropertyDescriptor;
import jakarta.validation.metadata.ValidateUnwrappedValue;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.AnnotatedWildcardType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One use of a type: a member, or an element of one.
 *
 * @param chain the fields that lead here, such as {@code Invoice.lines[].price}
 * @param declarations the type as written on the field, the parameter and the getter
 * @param metadata what Bean Validation knows of this place
 * @param handedDown what the container around this place demands of its contents, by {@code
 *     Unwrapping.Unwrap}
 * @param groups the validation groups in which the constraints here are judged
 * @param inherited the groups for an object found here, before any {@code @ConvertGroup}
 * @param kotlin the type as Kotlin's source has it, if it was written there
 * @param hints what other libraries' annotations say of this place
 */
record Site(
    JavaType type,
    String chain,
    List<AnnotatedType> declarations,
    List<? extends ElementDescriptor> metadata,
    List<ConstraintDescriptor<?>> handedDown,
    List<Class<?>> groups,
    List<Class<?>> inherited,
    @Nullable KotlinType kotlin,
    SchemaHints hints) {
  private Site(
      JavaType type,
      String chain,
      List<AnnotatedType> declarations,
      List<? extends ElementDescriptor> metadata,
      List<ConstraintDescriptor<?>> handedDown,
      List<Class<?>> groups,
      List<Class<?>> inherited) {
    this(
        type, chain, declarations, metadata, handedDown, groups, inherited, null, SchemaHints.NONE);
  }

  Site with(@Nullable KotlinType kotlin, SchemaHints hints) {
    return new Site(
        type, chain, declarations, metadata, handedDown, groups, inherited, kotlin, hints);
  }

  static Site root(JavaType type, List<Class<?>> groups) {
    return new Site(type, nameOf(type), List.of(), List.of(), List.of(), groups, groups);
  }

  /** A type's name without packages, such as {@code Page<Part>}. */
  static String nameOf(JavaType type) {
    List<JavaType> arguments =
        type.isArrayType() ? List.of() : type.getBindings().getTypeParameters();
    return type.getRawClass().getSimpleName()
        + (arguments.isEmpty()
            ? ""
            : arguments.stream().map(Site::nameOf).collect(joining(", ", "<", ">")));
  }

  Class<?> raw() {
    return type.getRawClass();
  }

  /** A type that stands in for this one, and so has none of its annotations. */
  Site standIn(JavaType other) {
    return new Site(other, chain, List.of(), List.of(), List.of(), nestedGroups(), nestedGroups());
  }

  /** The class that is found here, with the constraints on it as a whole. */
  Site described(BeanDescriptor bean) {
    return new Site(
        type, chain, List.of(), List.of(bean), List.of(), nestedGroups(), nestedGroups());
  }

  /** The number in an {@code OptionalInt} or the like, which the constraints here are about. */
  Site unwrapped(JavaType number) {
    Stream<ElementDescriptor> contents = metadata.stream().flatMap(Site::contentsOf);
    return new Site(
        number,
        chain,
        List.of(),
        Stream.concat(metadata.stream(), contents).toList(),
        forContents(),
        groups,
        inherited);
  }

  /** A property of the object that is found here. */
  Site member(
      String name,
      JavaType memberType,
      List<AnnotatedType> written,
      List<PropertyDescriptor> known) {
    return new Site(
        memberType, chain + "." + name, written, known, List.of(), nestedGroups(), nestedGroups());
  }

  /** A field or a method of the object that is found here, to name in a refusal. */
  Site named(String name) {
    return member(name, type, List.of(), List.of());
  }

  Site variant(JavaType subtype) {
    return new Site(
        subtype,
        chain + "(" + subtype.getRawClass().getSimpleName() + ")",
        List.of(),
        List.of(),
        List.of(),
        nestedGroups(),
        nestedGroups());
  }

  static Stream<ContainerElementTypeDescriptor> contentsOf(ElementDescriptor element) {
    return element instanceof ContainerDescriptor container
        ? container.getConstrainedContainerElementTypes().stream()
        : Stream.empty();
  }

  /** A type argument of this container, or the component of this array. */
  Site argument(int index, JavaType argumentType, String step) {
    List<AnnotatedType> written =
        declarations.stream()
            .flatMap(declared -> argumentsOf(declared).skip(index).limit(1))
            .toList();
    List<ContainerElementTypeDescriptor> known =
        metadata.stream()
            .flatMap(Site::contentsOf)
            .filter(element -> Objects.equals(element.getTypeArgumentIndex(), index))
            .toList();
    return new Site(
        argumentType,
        chain + step,
        written,
        known,
        forContents(),
        groups,
        nestedGroups(),
        kotlin == null ? null : kotlin.argument(index),
        type.isMapLikeType() ? SchemaHints.NONE : hints.forElements());
  }

  static Stream<AnnotatedType> argumentsOf(AnnotatedType type) {
    if (type instanceof AnnotatedArrayType array) {
      return Stream.of(array.getAnnotatedGenericComponentType());
    }
    return type instanceof AnnotatedParameterizedType generic
        ? Stream.of(generic.getAnnotatedActualTypeArguments())
        : Stream.empty();
  }

  static Stream<AnnotatedType> boundsOf(AnnotatedType type) {
    return type instanceof AnnotatedWildcardType wildcard
        ? Stream.of(wildcard.getAnnotatedUpperBounds())
        : Stream.empty();
  }

  /** The constraints on the value that is found here. */
  List<ConstraintDescriptor<?>> constraints() {
    return Stream.concat(declaredConstraints().filter(not(Site::unwraps)), handedDown.stream())
        .distinct()
        .toList();
  }

  private List<ConstraintDescriptor<?>> forContents() {
    return declaredConstraints().filter(Site::unwraps).toList();
  }

  private Stream<ConstraintDescriptor<?>> declaredConstraints() {
    return metadata.stream().flatMap(element -> Constraints.on(element, groups).stream());
  }

  private static boolean unwraps(ConstraintDescriptor<?> constraint) {
    return constraint.getValueUnwrapping() == ValidateUnwrappedValue.UNWRAP;
  }

  /** The groups in which an object found here is judged. */
  List<Class<?>> nestedGroups() {
    Map<Class<?>, Class<?>> conversions = new HashMap<>();
    for (ElementDescriptor element : metadata) {
      if (element instanceof CascadableDescriptor cascade) {
        cascade
            .getGroupConversions()
            .forEach(conversion -> conversions.put(conversion.getFrom(), conversion.getTo()));
      }
    }
    return inherited.stream()
        .<Class<?>>map(group -> conversions.getOrDefault(group, group))
        .toList();
  }

  boolean isNullable() {
    if (kotlin != null ? kotlin.isNullable() : hints.allowsEmpty() && !raw().isPrimitive()) {
      return true;
    }
    return Stream.concat(declarations.stream(), declarations.stream().flatMap(Site::boundsOf))
        .anyMatch(declared -> hasNullable(declared.getAnnotations()));
  }

  static boolean hasNullable(Annotation... annotations) {
    return Stream.of(annotations)
        .anyMatch(annotation -> annotation.annotationType().getSimpleName().equals("Nullable"));
  }

  IllegalArgumentException refuseConstraints(ValidationException why) {
    return refuse(
        "has constraints that Bean Validation rejects (" + why.getMessage() + ")", "correct them");
  }

  IllegalArgumentException refuseAttributes(
      ConstraintDescriptor<?> constraint, IllegalArgumentException why) {
    return refuse(
        "has a " + Constraints.nameOf(constraint) + " that cannot work (" + why.getMessage() + ")",
        "correct its attributes");
  }

  IllegalArgumentException refuse(String problem, String remedy) {
    return new IllegalArgumentException(chain + " " + problem + "; " + remedy);
  }
}
