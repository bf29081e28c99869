package dev.assay.internal.schema.types;

import static dev.assay.internal.schema.types.ForeignAnnotations.JACKSON_3;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads Jackson 3's annotations as their namesakes in Jackson 2, on which Assay runs. */
final class Jackson3 {
  private static final String JACKSON_2 = "com.fasterxml.jackson.";
  private static final Set<String> READ =
      Set.of("JsonNaming", "EnumNaming", "JsonDeserialize", "JsonPOJOBuilder");
  private static final Set<String> ONLY_FOR_WRITING = Set.of("JsonSerialize", "JsonAppend");

  /** The attributes that name a class of data. The others name code that only Jackson 3 can run. */
  private static final Set<String> NAME_DATA = Set.of("builder", "as", "keyAs", "contentAs");

  private Jackson3() {}

  /** The annotation of Jackson 2 that says the same as one of Jackson 3 here, if there is one. */
  static <A extends Annotation> @Nullable A translate(Annotated annotated, Class<A> wanted) {
    Annotation found =
        READ.contains(wanted.getSimpleName()) ? find(annotated, wanted.getSimpleName()) : null;
    if (found == null) {
      return null;
    }
    Map<String, Object> attributes = new HashMap<>(Map.of("annotationType", wanted));
    ForeignAnnotations.attributesOf(found)
        .forEach((name, value) -> attributes.compute(name, (same, none) -> translate(name, value)));
    return wanted.cast(
        Proxy.newProxyInstance(
            wanted.getClassLoader(),
            new Class<?>[] {wanted},
            (proxy, method, arguments) ->
                method.getDeclaringClass() == Object.class
                    ? method.invoke(found, arguments)
                    : attributes.getOrDefault(method.getName(), method.getDefaultValue())));
  }

  private static @Nullable Object translate(String attribute, Object value) {
    if (!(value instanceof Class<?> type) || NAME_DATA.contains(attribute)) {
      return value;
    }
    return type.getName().startsWith(JACKSON_3)
        ? load(JACKSON_2 + type.getName().substring(JACKSON_3.length()), Annotated.class)
        : null;
  }

  private static @Nullable Annotation find(Annotated annotated, String simpleName) {
    Class<?> owner =
        annotated instanceof AnnotatedMember member
            ? member.getDeclaringClass()
            : annotated.getRawType();
    Class<?> type = load(JACKSON_3 + "databind.annotation." + simpleName, owner);
    return type == null ? null : annotated.getAnnotation(type.asSubclass(Annotation.class));
  }

  private static @Nullable Class<?> load(String name, Class<?> beside) {
    try {
      return Class.forName(name, false, beside.getClassLoader());
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  /** The user's own naming strategy for a class, if that is a {@code NamingBase} of Jackson 3. */
  static @Nullable Object ownNaming(Annotated type) {
    Annotation naming = find(type, "JsonNaming");
    return naming != null
            && ForeignAnnotations.attributesOf(naming).get("value") instanceof Class<?> strategy
            && translation(strategy) != null
        ? new OwnNaming(strategy)
        : null;
  }

  private static @Nullable Method translation(Class<?> strategy) {
    for (Class<?> type = strategy; type != null; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (method.getName().equals("translate") && method.getParameterCount() == 1) {
          return method.trySetAccessible() ? method : null;
        }
      }
    }
    return null;
  }

  private static final class OwnNaming extends PropertyNamingStrategies.NamingBase {
    private static final long serialVersionUID = 1L;

    private final Class<?> strategy;

    OwnNaming(Class<?> strategy) {
      this.strategy = strategy;
    }

    @Override
    public String translate(String name) {
      try {
        Constructor<?> constructor = strategy.getDeclaredConstructor();
        constructor.trySetAccessible();
        return (String)
            requireNonNull(translation(strategy)).invoke(constructor.newInstance(), name);
      } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException(strategy.getName() + " could not name " + name, e);
      }
    }
  }

  /** Warns of what these annotations say, and Jackson 2 cannot be told. */
  static void warnOfUnread(Site site, Annotation[] annotations, TypeReader reader) {
    for (Annotation annotation : ForeignAnnotations.among(annotations)) {
      String name = annotation.annotationType().getSimpleName();
      if (ForeignAnnotations.nameOf(annotation).startsWith(JACKSON_3)
          && !ONLY_FOR_WRITING.contains(name)
          && Stream.of(annotations)
              .map(ForeignAnnotations::nameOf)
              .noneMatch((JACKSON_2 + "databind.annotation." + name)::equals)) {
        ForeignAnnotations.attributesOf(annotation)
            .forEach(
                (attribute, value) -> {
                  if (!isRead(name, attribute, value)) {
                    reader.warnOfUnapplied(
                        site,
                        "Jackson 3's @" + name + "(" + attribute + ")",
                        "Assay runs on Jackson 2, so add the one from"
                            + " com.fasterxml.jackson.databind.annotation");
                  }
                });
      }
    }
  }

  private static boolean isRead(String annotation, String attribute, Object value) {
    if (!READ.contains(annotation)) {
      return false;
    }
    if (translate(attribute, value) != null) {
      return true;
    }
    Class<?> code = (Class<?>) value;
    // Jackson's own deserializers, such as those for java.time, read what Assay reads anyway.
    return annotation.equals("JsonDeserialize")
        ? code.getName().startsWith(JACKSON_3)
        : annotation.equals("JsonNaming") && translation(code) != null;
  }
}
