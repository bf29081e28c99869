package dev.assay.internal.schema.types;

import dev.assay.internal.schema.kotlin.KotlinMember;
import dev.assay.internal.schema.kotlin.KotlinType;
import dev.assay.internal.schema.rules.Constraints;
import dev.assay.internal.schema.shape.Member;
import dev.assay.internal.schema.types.SchemaHints.Hint;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What Kotlin, Lombok and other libraries' annotations say of one property.
 *
 * @param declared its declarations, with the annotations that only Kotlin can find
 * @param initialized whether its class gives it a value if none is set
 */
record ForeignMember(
    Declarations declared, @Nullable KotlinType type, SchemaHints hints, boolean initialized) {

  static ForeignMember of(Site owner, String jsonName, Declarations declared, TypeReader reader) {
    KotlinClasses kotlin = reader.kotlin();
    Parameter parameter = declared.parameter();
    Optional<KotlinMember> argument = Optional.ofNullable(parameter).flatMap(kotlin::parameter);
    List<KotlinMember> properties = kotlin.properties(owner.raw(), declared.javaName()).toList();
    Stream<KotlinMember> passedUp = kotlin.primaryParameters(owner.raw(), declared.javaName());
    Declarations all =
        declared.with(
            Stream.of(argument.stream(), properties.stream(), passedUp)
                .flatMap(members -> members)
                .flatMap(member -> member.annotations().stream())
                .toList());
    // A factory function's parameter may have another type than the property of the same name.
    Optional<KotlinMember> typed =
        isOfFactory(parameter) ? argument : argument.or(() -> properties.stream().findFirst());
    return new ForeignMember(
        all,
        typed.map(member -> typeOf(member, owner, kotlin)).orElse(null),
        hints(owner, jsonName, all),
        ForeignAnnotations.lombokDefaultOf(declared.field()) != null
            || argument.filter(KotlinMember::hasDefault).isPresent()
            || keepsInitialValue(declared, properties));
  }

  private static boolean isOfFactory(@Nullable Parameter parameter) {
    return parameter != null
        && Modifier.isStatic(parameter.getDeclaringExecutable().getModifiers());
  }

  /** Whether it is a Kotlin property with a value of its own, which is set after construction. */
  private static boolean keepsInitialValue(Declarations declared, List<KotlinMember> properties) {
    Parameter parameter = declared.parameter();
    boolean isSetLater =
        parameter == null
            || properties.stream()
                .anyMatch(each -> parameter.getDeclaringExecutable().equals(each.setter()));
    return isSetLater
        && declared.field() != null
        && !properties.isEmpty()
        && properties.get(0).hasDefault();
  }

  /** The owner's type arguments stand for its own type parameters, not for a supertype's. */
  private static KotlinType typeOf(KotlinMember member, Site owner, KotlinClasses kotlin) {
    KotlinType ownersType = owner.kotlin();
    boolean isInherited =
        kotlin
            .inHierarchyOf(owner.raw())
            .anyMatch(each -> each.type() != owner.raw() && each.properties().contains(member));
    return ownersType == null || isInherited ? member.type() : member.type().within(ownersType);
  }

  private static SchemaHints hints(Site owner, String jsonName, Declarations declared) {
    // An API's interface often holds the annotations for the classes that implement it.
    Stream<Annotation> onAccessors =
        SkippedRules.hierarchy(owner.raw())
            .flatMap(
                type ->
                    Stream.of(type.getDeclaredMethods())
                        .sorted(Comparator.comparing(Method::getName)))
            .filter(method -> isAccessor(method, declared.javaName()))
            .flatMap(method -> Stream.of(method.getAnnotations()));
    SchemaHints hints =
        SchemaHints.of(
            Stream.concat(Stream.of(declared.annotations()), onAccessors)
                .toArray(Annotation[]::new));
    return SchemaHints.of(owner.raw().getAnnotations()).says("requiredProperties", jsonName)
        ? hints.with(new Hint("Schema", "required", true))
        : hints;
  }

  private static boolean isAccessor(Method method, String field) {
    String name = method.getName();
    return (method.getParameterCount() == 0 && name.equals(field))
        || (name.matches("(get|is|set)\\p{Lu}.*")
            && method.getParameterCount() == (name.startsWith("set") ? 1 : 0)
            && Member.isSameProperty(field, name.replaceFirst("get|is|set", "")));
  }

  /** Whether a reply may leave it to its class. {@code @NotNull val x: String? = null} may not. */
  boolean hasDefault(Site site) {
    return initialized && !hints.demandsValue() && !(isNullable() && rejectsBlank(site));
  }

  /** One that would break a rule by being left empty is still asked for. */
  boolean isHidden(Site site) {
    return hints.says("hidden", true)
        && (hasDefault(site) || ((type == null || isNullable()) && !rejectsBlank(site)));
  }

  private boolean isNullable() {
    return type != null && type.isNullable();
  }

  private static boolean rejectsBlank(Site site) {
    return site.constraints().stream()
        .anyMatch(constraint -> site.raw().isPrimitive() || Constraints.rejectsNull(constraint));
  }
}
