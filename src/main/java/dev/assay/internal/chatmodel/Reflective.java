package dev.assay.internal.chatmodel;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reaches members by name. Each vendor's client is a jar of its own, in a version that the
 * application chooses, so Assay is compiled against none of them.
 */
public final class Reflective {
  private Reflective() {}

  /** The value at the first of these dotted paths that leads to one of this type. */
  public static <T> Optional<T> read(Object root, Class<T> type, String... paths) {
    for (String path : paths) {
      Object value = root;
      for (String name : path.split("\\.", -1)) {
        value = value == null ? null : property(value, name);
        value = value instanceof Optional<?> optional ? optional.orElse(null) : value;
      }
      if (type.isInstance(value)) {
        return Optional.of(type.cast(value));
      }
    }
    return Optional.empty();
  }

  /** What an accessor, a map or a field holds under this name. */
  private static @Nullable Object property(Object owner, String name) {
    Optional<Method> accessor =
        method(owner.getClass(), name, 0).or(() -> method(owner.getClass(), bean("get", name), 0));
    if (accessor.isPresent()) {
      try {
        return invoke(accessor.get(), owner);
      } catch (RuntimeException absent) { // how some SDKs say that the server left a field out
        return null;
      }
    }
    if (owner instanceof Map<?, ?> map) {
      return map.get(name);
    }
    return fields(owner).stream()
        .filter(field -> field.getName().equals(name))
        .findFirst()
        .map(field -> valueOf(field, owner))
        .orElse(null);
  }

  /** The instance fields that may be read, inherited ones included. */
  static List<Field> fields(Object owner) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())
            && !field.isSynthetic()
            && field.trySetAccessible()) {
          fields.add(field);
        }
      }
    }
    return fields;
  }

  static @Nullable Object valueOf(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError(field + " was made accessible", e);
    }
  }

  /** Calls a method that takes nothing and returns something: a static one, if given a class. */
  public static Object call(Object target, String name) {
    Class<?> type = target instanceof Class<?> itself ? itself : target.getClass();
    return method(type, name, 0)
        .map(method -> invoke(method, target))
        .orElseThrow(() -> new IllegalStateException(type.getName() + " has no " + name + "()"));
  }

  /** The type that a builder's method or a setter takes for this property, if there is one. */
  public static Optional<Class<?>> settable(Object target, String name) {
    return writers(target, name).findFirst().map(method -> method.getParameterTypes()[0]);
  }

  /** Gives the value to a builder's method or a setter, and says whether one took it. */
  public static boolean set(Object target, String name, @Nullable Object value) {
    Optional<Method> writer =
        writers(target, name)
            .filter(method -> value == null || method.getParameterTypes()[0].isInstance(value))
            .findFirst();
    writer.ifPresent(method -> invoke(method, target, value));
    return writer.isPresent();
  }

  private static Stream<Method> writers(Object target, String name) {
    return Stream.of(name, bean("set", name)).flatMap(each -> methods(target.getClass(), each, 1));
  }

  private static Optional<Method> method(Class<?> type, String name, int parameters) {
    return methods(type, name, parameters).findFirst();
  }

  private static Stream<Method> methods(Class<?> type, String name, int parameters) {
    return Arrays.stream(type.getMethods())
        .filter(method -> method.getName().equals(name) && method.getParameterCount() == parameters)
        .filter(Method::trySetAccessible);
  }

  private static String bean(String prefix, String name) {
    return prefix + Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  private static @Nullable Object invoke(
      Method method, Object target, @Nullable Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException thrown
          ? thrown
          : new IllegalStateException(method + " failed", e.getCause());
    } catch (IllegalAccessException e) {
      throw new LinkageError(method + " was made accessible", e);
    }
  }
}
