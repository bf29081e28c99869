package dev.assay.internal.engine;

import java.util.function.Supplier;

/** A way of asking other than the plain request and the repair in words. Holds no state. */
public interface Strategy {
  /**
   * Comes to an answer, by way of the session or the ordinary one. It is called for each round:
   * again after a repair in words, and for each fallback.
   *
   * @param ordinary goes through the later strategies, and then asks the model
   */
  <T> Outcome<T> answer(Session<T> session, Supplier<Outcome<T>> ordinary);
}
