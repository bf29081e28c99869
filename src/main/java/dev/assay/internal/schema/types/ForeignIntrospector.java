package dev.assay.internal.schema.types;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.PropertyNamingStrategy;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedConstructor;
import com.fasterxml.jackson.databind.introspect.AnnotatedField;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import dev.assay.internal.schema.kotlin.KotlinClass;
import dev.assay.internal.schema.kotlin.KotlinConstructor;
import dev.assay.internal.schema.kotlin.KotlinMember;
import java.lang.annotation.Annotation;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells Jackson 2 of Kotlin's constructors and names, and of Jackson 3's annotations. */
final class ForeignIntrospector extends JacksonAnnotationIntrospector {
  private static final long serialVersionUID = 1L;
  private static final Pattern SETTER = Pattern.compile("set(\\p{Lu}+)([^-$]*)");

  private final transient KotlinClasses kotlin;

  private ForeignIntrospector(KotlinClasses kotlin) {
    this.kotlin = kotlin;
  }

  /** Returns the supertype, so that a caller that never gets here does not load this class. */
  static JacksonAnnotationIntrospector of(KotlinClasses kotlin) {
    return new ForeignIntrospector(kotlin);
  }

  /** An annotation as the mapper of this reader sees it. */
  static <A extends Annotation> @Nullable A find(
      Annotated annotated, Class<A> type, TypeReader reader) {
    return ((ForeignIntrospector)
            reader.mapper().getDeserializationConfig().getAnnotationIntrospector())
        ._findAnnotation(annotated, type);
  }

  @Override
  protected <A extends Annotation> @Nullable A _findAnnotation(Annotated annotated, Class<A> type) {
    A own = annotated.getAnnotation(type);
    if (own != null) {
      return own;
    }
    return parameter(annotated).stream()
        .flatMap(parameter -> parameter.annotations().stream())
        .filter(type::isInstance)
        .map(type::cast)
        .findFirst()
        .orElseGet(() -> Jackson3.translate(annotated, type));
  }

  @Override
  public @Nullable Object findNamingStrategy(AnnotatedClass type) {
    Object known = super.findNamingStrategy(type);
    return known != null && known != PropertyNamingStrategy.class
        ? known
        : Jackson3.ownNaming(type);
  }

  private Optional<KotlinMember> parameter(Annotated annotated) {
    return annotated instanceof AnnotatedParameter parameter
        ? kotlin
            .constructor(parameter.getMember())
            .map(constructor -> constructor.parameters().get(parameter.getIndex()))
        : Optional.empty();
  }

  /** The primary constructor is the creator, unless the user has annotated another. */
  @Override
  public JsonCreator.@Nullable Mode findCreatorAnnotation(
      MapperConfig<?> config, Annotated annotated) {
    JsonCreator.Mode declared = super.findCreatorAnnotation(config, annotated);
    if (declared != null || !(annotated instanceof AnnotatedConstructor constructor)) {
      return declared;
    }
    Class<?> type = constructor.getDeclaringClass();
    boolean isCreator =
        constructor.getParameterCount() > 0
            && kotlin
                .constructor(constructor.getMember())
                .filter(KotlinConstructor::isPrimary)
                .filter(primary -> !isBetterAsBean(primary, type))
                .isPresent()
            && Stream.<Executable>concat(
                    Stream.of(type.getDeclaredConstructors()), Stream.of(type.getDeclaredMethods()))
                .noneMatch(this::isOtherCreator);
    return isCreator ? JsonCreator.Mode.PROPERTIES : null;
  }

  /** A parameter that is no property need not be asked for if the class can do without it. */
  private boolean isBetterAsBean(KotlinConstructor primary, Class<?> type) {
    // One that a compiler plugin adds, as for JPA, was never written and runs no initializers.
    boolean hasWrittenDefault =
        kotlin.of(type).orElseThrow().constructors().stream()
            .anyMatch(constructor -> constructor.parameters().isEmpty());
    return hasWrittenDefault
        && primary.parameters().stream()
            .anyMatch(
                parameter ->
                    !parameter.hasDefault()
                        && parameter.annotations().stream()
                            .noneMatch(JsonProperty.class::isInstance)
                        && kotlin.properties(type, parameter.name()).findAny().isEmpty());
  }

  private boolean isOtherCreator(Executable code) {
    JsonCreator creator = code.getAnnotation(JsonCreator.class);
    if (creator != null) {
      // A synthetic one is the twin of a constructor that takes a value class.
      return creator.mode() != JsonCreator.Mode.DISABLED && !code.isSynthetic();
    }
    return kotlin.constructor(code).filter(other -> !other.isPrimary()).stream()
        .flatMap(other -> other.parameters().stream())
        .flatMap(parameter -> parameter.annotations().stream())
        .anyMatch(JsonProperty.class::isInstance);
  }

  @Override
  public @Nullable String findImplicitPropertyName(AnnotatedMember member) {
    KotlinClass owner = kotlin.of(member.getDeclaringClass()).orElse(null);
    if (owner == null || owner.type().isEnum() || mayDelegate(member)) {
      return super.findImplicitPropertyName(member);
    }
    return parameter(member)
        .or(() -> owner.properties().stream().filter(each -> belongsTo(each, member)).findFirst())
        .map(named -> nameOf(named.name(), owner))
        .orElseGet(() -> super.findImplicitPropertyName(member));
  }

  /** Jackson hands the whole value to a {@code @JsonCreator} whose one parameter has no name. */
  private static boolean mayDelegate(AnnotatedMember member) {
    if (!(member instanceof AnnotatedParameter parameter)) {
      return false;
    }
    JsonCreator creator = parameter.getOwner().getAnnotation(JsonCreator.class);
    return parameter.getOwner().getParameterCount() == 1
        && creator != null
        && creator.mode() != JsonCreator.Mode.PROPERTIES
        && !parameter.hasAnnotation(JsonProperty.class);
  }

  private static boolean belongsTo(KotlinMember property, AnnotatedMember member) {
    return member instanceof AnnotatedField
        ? member.getName().equals(property.name())
        : member.getMember().equals(property.getter())
            || member.getMember().equals(property.setter());
  }

  /**
   * Kotlin's name, but where the class is a Java bean too, and the property has always had the name
   * of its setter: {@code var isPaid} is then {@code paid}.
   */
  private static String nameOf(String name, KotlinClass owner) {
    boolean isBean =
        Stream.of(owner.type().getDeclaredConstructors())
            .anyMatch(constructor -> constructor.getParameterCount() == 0);
    return owner.properties().stream()
        .filter(property -> isBean && property.name().equals(name))
        .flatMap(property -> Stream.ofNullable(property.setter()))
        .map(Method::getName)
        .map(SETTER::matcher)
        .filter(setter -> setter.matches())
        .map(setter -> setter.group(1).toLowerCase(Locale.ROOT) + setter.group(2))
        .findFirst()
        .orElse(name);
  }
}
