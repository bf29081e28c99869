package dev.assay.internal.schema.types;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.assay.internal.schema.kotlin.KotlinClass;
import dev.assay.internal.schema.kotlin.KotlinConstructor;
import dev.assay.internal.schema.kotlin.KotlinMember;
import dev.assay.internal.schema.kotlin.KotlinType;
import dev.assay.internal.schema.rules.AddedConstraints;
import dev.assay.internal.schema.rules.AddedConstraints.Added;
import dev.assay.internal.schema.rules.Constraints;
import dev.assay.internal.schema.rules.Validators;
import jakarta.validation.groups.ConvertGroup;
import jakarta.validation.metadata.BeanDescriptor;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the constraints that Kotlin has put where Bean Validation does not look, on a constructor's
 * parameter or on a property, and has them judged as if they were on the property's field.
 */
final class KotlinConstraints {
  private final TypeReader reader;
  private final KotlinClasses kotlin;
  private final Site site;
  private final Map<Member, Set<Annotation>> moved = new LinkedHashMap<>();

  private KotlinConstraints(TypeReader reader, KotlinClasses kotlin, Site site) {
    this.reader = reader;
    this.kotlin = kotlin;
    this.site = site;
  }

  /** The validators that see every constraint of the class at a site. */
  static Validators validatorsOf(Site site, KotlinClasses kotlin, TypeReader reader) {
    return new KotlinConstraints(reader, kotlin, site).validators();
  }

  private Validators validators() {
    kotlin.inHierarchyOf(site.raw()).forEach(this::collect);
    if (moved.isEmpty()) {
      return reader.validators();
    }
    Map<Member, List<Added>> added = new LinkedHashMap<>();
    moved.forEach(
        (member, constraints) ->
            added.put(
                member,
                constraints.stream()
                    .map(
                        each ->
                            new Added(each.annotationType(), ForeignAnnotations.attributesOf(each)))
                    .toList()));
    Validators validators =
        AddedConstraints.validators(added, reader.settings().validatorFactory());
    if (!constraintsIn(validators).containsAll(constraintsIn(reader.validators()))) {
      reader.warn(
          site,
          "has constraints that only your ValidatorFactory knows, and they are not checked; write"
              + " the annotations on its properties with @field:");
    }
    return validators;
  }

  private List<Annotation> constraintsIn(Validators validators) {
    BeanDescriptor bean = validators.describe(site.raw());
    return Stream.concat(Stream.of(bean), bean.getConstrainedProperties().stream())
        .flatMap(SkippedRules::known)
        .toList();
  }

  private void collect(KotlinClass type) {
    for (KotlinConstructor constructor : kotlin.constructorsOf(type)) {
      if (constructor.isPrimary() || constructor.plain().isAnnotationPresent(JsonCreator.class)) {
        Class<?>[] types = constructor.plain().getParameterTypes();
        for (int i = 0; i < types.length; i++) {
          KotlinMember parameter = constructor.parameters().get(i);
          Field field = fieldNamed(parameter.name());
          move(
              parameter,
              field != null && types[i].isAssignableFrom(field.getType()) ? field : null);
        }
      }
    }
    for (KotlinMember property : type.properties()) {
      Field field = fieldNamed(property.name());
      Method getter = property.getter();
      move(
          property,
          field == null && getter != null && SkippedRules.isGetter(getter) ? getter : field);
    }
  }

  private @Nullable Field fieldNamed(String name) {
    return Declarations.named(site.raw(), name, null, null).field();
  }

  private void move(KotlinMember member, @Nullable Member target) {
    Site at = site.named(member.name());
    List<Declarations> places = declarationsOf(member.name());
    List<AnnotatedType> types = places.stream().flatMap(place -> place.types().stream()).toList();
    List<Annotation> inPlace =
        places.stream()
            .flatMap(KotlinConstraints::validatedIn)
            .flatMap(place -> Stream.of(place.getAnnotations()))
            .toList();
    // Bean Validation looks at a type's arguments, but not at the type itself: x: @Min(1) Int.
    Annotation[] elsewhere =
        Stream.of(
                member.annotations().stream(),
                Stream.ofNullable(member.getter()).flatMap(own -> Stream.of(own.getAnnotations())),
                types.stream().flatMap(type -> Stream.of(type.getAnnotations())))
            .flatMap(annotations -> annotations)
            .filter(annotation -> !inPlace.contains(annotation))
            .toArray(Annotation[]::new);
    List<Annotation> constraints = Constraints.among(elsewhere);
    SkippedRules.requireJakarta(at, constraints);
    for (Annotation constraint : constraints) {
      if (target != null) {
        moved.computeIfAbsent(target, unused -> new LinkedHashSet<>()).add(constraint);
      } else {
        reader.warnOfUnapplied(
            at, "@" + constraint.annotationType().getSimpleName(), "no field or getter holds it");
      }
    }
    if (Stream.of(elsewhere).anyMatch(ConvertGroup.class::isInstance)) {
      reader.warnOfUnapplied(at, "@ConvertGroup", "write @field:ConvertGroup");
    }
    warnOfDropped(at, member.type(), types);
  }

  /** To Bean Validation, {@code isPaid()} is no getter if it returns a {@code Boolean?}. */
  private static Stream<AnnotatedElement> validatedIn(Declarations place) {
    return Stream.concat(
        Stream.ofNullable(place.field()),
        Stream.ofNullable(place.getter()).filter(SkippedRules::isGetter));
  }

  /** The field and the getters of a property. */
  private List<Declarations> declarationsOf(String name) {
    return kotlin
        .properties(site.raw(), name)
        .map(property -> Declarations.named(site.raw(), name, property.getter(), null))
        .toList();
  }

  private void warnOfDropped(Site at, KotlinType written, List<AnnotatedType> compiled) {
    List<Class<?>> kept =
        compiled.stream()
            .flatMap(type -> SkippedRules.within(type).stream())
            .<Class<?>>map(Annotation::annotationType)
            .toList();
    written
        .allAnnotations()
        .filter(annotation -> Constraints.isConstraint(annotation) && !kept.contains(annotation))
        .forEach(
            dropped ->
                reader.warn(
                    at,
                    "has @"
                        + dropped.getSimpleName()
                        + " in its type, where the Kotlin compiler dropped it, so it is not"
                        + " checked; compile with -Xemit-jvm-type-annotations"));
  }
}
