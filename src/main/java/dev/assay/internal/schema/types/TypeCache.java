package dev.assay.internal.schema.types;

import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one value per type for as long as the type's classes live, and no longer: each is stored on
 * the class whose loader would be unloaded first.
 */
public final class TypeCache<V> {
  private final ClassValue<Map<Type, V>> byOwner =
      new ClassValue<>() {
        @Override
        protected Map<Type, V> computeValue(Class<?> owner) {
          return new ConcurrentHashMap<>();
        }
      };

  /** The value for the type. Threads that race may each compute it, and all get the same one. */
  public V get(Type type, Function<Type, V> compute) {
    Class<?> owner =
        classesIn(type)
            .reduce(
                TypeCache.class,
                (a, b) -> outlives(b.getClassLoader(), a.getClassLoader()) ? a : b);
    Map<Type, V> values = byOwner.get(owner);
    V known = values.get(type);
    if (known != null) {
      return known;
    }
    V computed = compute.apply(type);
    return requireNonNullElse(values.putIfAbsent(type, computed), computed);
  }

  private static Stream<Class<?>> classesIn(Type type) {
    if (type instanceof ParameterizedType generic) {
      return Stream.concat(
              Stream.of(generic.getRawType()), Stream.of(generic.getActualTypeArguments()))
          .flatMap(TypeCache::classesIn);
    } else if (type instanceof GenericArrayType array) {
      return classesIn(array.getGenericComponentType());
    } else if (type instanceof WildcardType wildcard) {
      return classesIn(wildcard.getUpperBounds()[0]);
    }
    return Stream.of(type instanceof TypeVariable<?> ? Object.class : (Class<?>) type);
  }

  private static boolean outlives(@Nullable ClassLoader elder, @Nullable ClassLoader loader) {
    return elder == null
        || (loader != null
            && (elder.equals(loader.getParent()) || outlives(elder, loader.getParent())));
  }
}
