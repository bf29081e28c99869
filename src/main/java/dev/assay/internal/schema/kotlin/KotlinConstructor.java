package dev.assay.internal.schema.kotlin;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A constructor as it was written.
 *
 * @param plain takes just these parameters
 * @param withDefaults takes them, a bit for each that is left out, and a marker
 */
public record KotlinConstructor(
    Executable plain,
    boolean isPrimary,
    List<KotlinMember> parameters,
    @Nullable Constructor<?> withDefaults) {
  /** Calls it, with its defaults in place of the arguments at the positions that are left out. */
  public Object callWithDefaults(@Nullable Object[] arguments, BitSet leftOut)
      throws ReflectiveOperationException {
    Constructor<?> constructor = requireNonNull(withDefaults);
    @Nullable Object[] all = Arrays.copyOf(arguments, constructor.getParameterCount());
    Class<?>[] taken = constructor.getParameterTypes();
    Class<?>[] given = plain.getParameterTypes();
    for (int i = 0; i < arguments.length; i++) {
      if (taken[i] != given[i]) {
        all[i] = leftOut.get(i) || all[i] == null ? null : new ValueClass(taken[i]).box(all[i]);
      }
    }
    int[] masks = new int[all.length - arguments.length - 1];
    leftOut.stream().forEach(i -> masks[i / Integer.SIZE] |= 1 << (i % Integer.SIZE));
    for (int i = 0; i < masks.length; i++) {
      all[arguments.length + i] = masks[i];
    }
    return constructor.newInstance(all);
  }
}
