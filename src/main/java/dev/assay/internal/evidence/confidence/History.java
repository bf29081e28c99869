package dev.assay.internal.evidence.confidence;

import static dev.assay.internal.evidence.confidence.Signals.when;

import java.util.Map;
import java.util.Set;

/**
 * What happened on the way to an answer, by path.
 *
 * @param repaired the values that differ from a rejected answer's, after any kind of question
 */
public record History(
    Set<String> dropped, Set<String> repaired, Set<String> conflicts, Set<String> defaults)
    implements Signals {
  @Override
  public Map<Signal, Double> of(Slot slot) {
    String path = slot.path().toString();
    return Map.of(
        Signal.DROPPED, when(slot.isEmpty() && dropped.contains(path)),
        Signal.REPAIRED, when(repaired.contains(path)),
        Signal.CONFLICT, when(conflicts.contains(path)),
        Signal.DEFAULTED, when(defaults.contains(path)));
  }
}
