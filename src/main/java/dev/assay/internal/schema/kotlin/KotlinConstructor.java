package dev.assay.internal.schema.kotlin;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A constructor as it was written, or a factory function that stands in for one.
 *
 * @param plain takes just these parameters
 * @param withDefaults takes any companion, the parameters, a bit for each that is left out, and a
 *     marker
 * @param companion the object that has the factory function
 */
public record KotlinConstructor(
    Executable plain,
    boolean isPrimary,
    List<KotlinMember> parameters,
    @Nullable Executable withDefaults,
    @Nullable KotlinClass companion) {
  /** Calls it, with its defaults in place of the arguments at the positions that are left out. */
  public Object callWithDefaults(@Nullable Object[] arguments, BitSet leftOut)
      throws ReflectiveOperationException {
    Executable code = requireNonNull(withDefaults);
    Class<?>[] taken = code.getParameterTypes();
    Class<?>[] given = plain.getParameterTypes();
    List<@Nullable Object> all = new ArrayList<>();
    if (companion != null) {
      all.add(companion.instance());
    }
    for (int i = 0; i < arguments.length; i++) {
      Class<?> wanted = taken[all.size()];
      if (wanted == given[i]) {
        all.add(arguments[i]);
      } else {
        boolean isEmpty = leftOut.get(i) || arguments[i] == null;
        all.add(isEmpty ? null : new ValueClass(wanted).box(arguments[i]));
      }
    }
    int[] masks = new int[taken.length - all.size() - 1];
    leftOut.stream().forEach(i -> masks[i / Integer.SIZE] |= 1 << (i % Integer.SIZE));
    Arrays.stream(masks).forEach(all::add);
    all.add(null);
    return code instanceof Method function
        ? function.invoke(null, all.toArray())
        : ((Constructor<?>) code).newInstance(all.toArray());
  }
}
