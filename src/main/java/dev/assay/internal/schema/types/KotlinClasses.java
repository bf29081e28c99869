package dev.assay.internal.schema.types;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.assay.internal.schema.kotlin.KotlinClass;
import dev.assay.internal.schema.kotlin.KotlinConstructor;
import dev.assay.internal.schema.kotlin.KotlinMember;
import java.lang.annotation.Annotation;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The Kotlin classes within one root type, each read once. */
final class KotlinClasses {
  private final Map<Class<?>, Optional<KotlinClass>> known = new ConcurrentHashMap<>();
  private final Map<Class<?>, List<KotlinConstructor>> creators = new ConcurrentHashMap<>();

  /**
   * The class as Kotlin describes it; nothing for one that was written in Java.
   *
   * @throws IllegalArgumentException if its description is damaged
   */
  Optional<KotlinClass> of(Class<?> type) {
    return known.computeIfAbsent(type, KotlinClasses::read);
  }

  private static Optional<KotlinClass> read(Class<?> type) {
    for (Annotation annotation : type.getDeclaredAnnotations()) {
      if (ForeignAnnotations.nameOf(annotation).equals(ForeignAnnotations.KOTLIN)) {
        Map<String, Object> metadata = ForeignAnnotations.attributesOf(annotation);
        try {
          return metadata.containsKey("k") // the kind, which by default is a class
              ? Optional.empty()
              : Optional.of(
                  new KotlinClass(
                      type,
                      (String[]) requireNonNull(metadata.get("d1"), "it has been stripped"),
                      (String[]) requireNonNull(metadata.get("d2"), "it has been stripped")));
        } catch (RuntimeException e) {
          throw new IllegalArgumentException(
              type.getSimpleName()
                  + " has Kotlin metadata that cannot be read ("
                  + e.getMessage()
                  + "); keep @kotlin.Metadata, and the class as it describes it, when you shrink,"
                  + " obfuscate or relocate your code",
              e);
        }
      }
    }
    return Optional.empty();
  }

  /** Those among a class and its supertypes, the class first. */
  Stream<KotlinClass> inHierarchyOf(Class<?> type) {
    return SkippedRules.hierarchy(type).distinct().flatMap(each -> of(each).stream());
  }

  /** The constructors of a class, and the {@code @JsonCreator} functions of its companion. */
  List<KotlinConstructor> constructorsOf(KotlinClass type) {
    return creators.computeIfAbsent(
        type.type(),
        unused -> Stream.concat(type.constructors().stream(), factoriesOf(type)).toList());
  }

  private Stream<KotlinConstructor> factoriesOf(KotlinClass type) {
    return creatorFunctionsIn(type.type())
        .flatMap(
            bridge ->
                type.companion().flatMap(this::of).flatMap(own -> own.factory(bridge)).stream());
  }

  /** The methods that a class itself declares with a {@code @JsonCreator} that is in force. */
  static Stream<Method> creatorFunctionsIn(Class<?> type) {
    return Stream.of(type.getDeclaredMethods())
        .filter(
            method -> {
              JsonCreator creator = method.getAnnotation(JsonCreator.class);
              return creator != null && creator.mode() != JsonCreator.Mode.DISABLED;
            });
  }

  Optional<KotlinConstructor> constructor(Member code) {
    return of(code.getDeclaringClass()).stream()
        .flatMap(type -> constructorsOf(type).stream())
        .filter(constructor -> constructor.plain().equals(code))
        .findFirst();
  }

  Optional<KotlinMember> parameter(Parameter parameter) {
    Executable code = parameter.getDeclaringExecutable();
    int index = List.of(code.getParameters()).indexOf(parameter);
    return constructor(code).map(constructor -> constructor.parameters().get(index));
  }

  /** The parameters of that name in the primary constructors of a class and its supertypes. */
  Stream<KotlinMember> primaryParameters(Class<?> type, String name) {
    return inHierarchyOf(type)
        .flatMap(each -> each.constructors().stream())
        .filter(KotlinConstructor::isPrimary)
        .flatMap(constructor -> constructor.parameters().stream())
        .filter(parameter -> parameter.name().equals(name));
  }

  /** The properties of that name in a class and its supertypes, the class's own first. */
  Stream<KotlinMember> properties(Class<?> type, String name) {
    return inHierarchyOf(type)
        .flatMap(each -> each.properties().stream())
        .filter(property -> property.name().equals(name));
  }
}
