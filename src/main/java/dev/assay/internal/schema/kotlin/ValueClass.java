package dev.assay.internal.schema.kotlin;

import java.lang.reflect.Method;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods that the compiler gives a value class in place of a constructor. */
public final class ValueClass {
  private static final String BOX = "box-impl";
  private static final String CONSTRUCTOR = "constructor-impl";

  private final Method box;
  private final Method unbox;
  private final Method initializer;

  public ValueClass(Class<?> type) {
    this.box = method(type, BOX).orElseThrow();
    try {
      this.unbox = type.getDeclaredMethod("unbox-impl");
      this.initializer = type.getDeclaredMethod(CONSTRUCTOR, box.getParameterTypes());
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(type.getName() + " is a value class of unknown form", e);
    }
    Stream.of(box, unbox, initializer).forEach(Method::trySetAccessible);
  }

  public static boolean is(Class<?> type) {
    return method(type, BOX).isPresent();
  }

  public static boolean isConstructor(Method method) {
    return method.getName().equals(CONSTRUCTOR);
  }

  private static Optional<Method> method(Class<?> type, String name) {
    return Stream.of(type.getDeclaredMethods())
        .filter(method -> method.getName().equals(name))
        .findFirst();
  }

  /** Builds an instance, and so runs its {@code init} blocks. */
  public Object create(@Nullable Object content) throws ReflectiveOperationException {
    return box(initializer.invoke(null, content));
  }

  /** The instance that holds a value which has been through {@link #create}. */
  public Object box(@Nullable Object content) {
    return call(box, null, content);
  }

  public @Nullable Object unbox(Object instance) {
    return call(unbox, instance);
  }

  private static Object call(
      Method method, @Nullable Object target, @Nullable Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(method + " could not be called", e);
    }
  }
}
