package dev.assay.internal.document;

import static java.util.Objects.requireNonNull;

import dev.assay.Input;
import org.jspecify.annotations.Nullable;

/** Reaches what an {@link Input} holds for Assay alone. */
public abstract class InputAccess {
  private static volatile @Nullable InputAccess instance;

  /** {@link Input} calls this as it is initialised, so before there is any input to look at. */
  public static void install(InputAccess access) {
    instance = access;
  }

  public static InputAccess get() {
    return requireNonNull(instance);
  }

  public abstract Layout layoutOf(Input input);

  public abstract Input withLayout(Input input, Layout layout);

  /** A copy for which no example with its id or its text is used, as if it were unseen. */
  public abstract Input heldOut(Input input);

  public abstract boolean isHeldOut(Input input);
}
