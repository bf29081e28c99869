package dev.assay.internal.evidence.confidence;

import java.util.Map;

/** One kind of knowledge about an answer. */
public interface Signals {
  /** The strength of each signal that it has for a slot. */
  Map<Signal, Double> of(Slot slot);

  static double when(boolean holds) {
    return holds ? 1 : 0;
  }
}
