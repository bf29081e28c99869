package dev.assay.internal.schema.types;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.assay.internal.schema.kotlin.KotlinClass;
import dev.assay.internal.schema.kotlin.KotlinConstructor;
import dev.assay.internal.schema.kotlin.KotlinMember;
import dev.assay.internal.schema.rules.AddedConstraints;
import dev.assay.internal.schema.rules.AddedConstraints.Added;
import dev.assay.internal.schema.rules.Constraints;
import dev.assay.internal.schema.rules.Validators;
import jakarta.validation.groups.ConvertGroup;
import jakarta.validation.metadata.BeanDescriptor;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
  private final Map<Member, List<Annotation>> moved = new LinkedHashMap<>();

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
    for (KotlinConstructor constructor : type.constructors()) {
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
    List<Annotation> seen = seenOn(member.name());
    List<Annotation> constraints =
        Constraints.among(member.annotations().toArray(Annotation[]::new));
    SkippedRules.requireJakarta(at, constraints);
    for (Annotation constraint : constraints) {
      if (seen.contains(constraint)) {
        continue;
      }
      if (target == null) {
        reader.warnOfUnapplied(
            at, "@" + constraint.annotationType().getSimpleName(), "no field or getter holds it");
      } else if (!moved.getOrDefault(target, List.of()).contains(constraint)) {
        moved.computeIfAbsent(target, unused -> new ArrayList<>()).add(constraint);
      }
    }
    Field field = fieldNamed(member.name());
    if (member.annotations().stream().anyMatch(ConvertGroup.class::isInstance)
        && (field == null || !field.isAnnotationPresent(ConvertGroup.class))) {
      reader.warnOfUnapplied(at, "@ConvertGroup", "write @field:ConvertGroup");
    }
    warnOfDropped(at, member, seen);
  }

  private void warnOfDropped(Site at, KotlinMember member, List<Annotation> seen) {
    List<Class<?>> kept = new ArrayList<>();
    seen.forEach(constraint -> kept.add(constraint.annotationType()));
    member
        .type()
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

  /** The constraints of a property that Bean Validation finds by itself. */
  private List<Annotation> seenOn(String name) {
    List<Annotation> seen = new ArrayList<>();
    Field field = fieldNamed(name);
    if (field != null) {
      seen.addAll(SkippedRules.onDeclaration(field, field.getAnnotatedType()));
    }
    kotlin
        .properties(site.raw(), name)
        .flatMap(property -> Stream.ofNullable(property.getter()))
        .forEach(
            getter ->
                seen.addAll(SkippedRules.onDeclaration(getter, getter.getAnnotatedReturnType())));
    return seen;
  }
}
