package dev.assay.internal.evidence.confidence;

import dev.assay.Span;
import dev.assay.internal.evidence.Answer;
import dev.assay.internal.evidence.Leaves;
import dev.assay.internal.evidence.Source;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Scores each slot of an answer by a logistic model over its {@link Signal}s. */
public final class Confidence {
  private Confidence() {}

  /** From 0 to 1, by path. */
  public static Map<String, Double> of(Answer answer, Source source, History history) {
    Map<String, Span> evidence = answer.evidenceIn(source);
    Map<Span, Integer> claims = new HashMap<>();
    evidence.values().forEach(place -> claims.merge(place, 1, Integer::sum));
    Set<String> quoted =
        Leaves.of(answer.json(), answer.tree()).stream()
            .filter(leaf -> !leaf.classifies())
            .map(leaf -> leaf.path().toString())
            .collect(Collectors.toSet());
    Map<String, Double> surprises = history.likelihoods().surprises();
    Map<String, Double> scores = new LinkedHashMap<>();
    for (Slot slot : Slot.allIn(answer.json(), answer.tree())) {
      String path = slot.path().toString();
      Span place = evidence.get(path);
      Map<Signal, Boolean> signals = new EnumMap<>(Signal.class);
      signals.put(slot.isEmpty() ? Signal.EMPTY : Signal.FILLED, true);
      if (place != null) {
        signals.put(Signal.IN_SOURCE, true);
        signals.put(
            Signal.WHOLE_LINES, source.lineAround(place).text().strip().equals(place.text()));
        signals.put(Signal.SHARED_PLACE, claims.getOrDefault(place, 0) > 1);
      } else if (!slot.isEmpty() && !slot.choices().isEmpty()) {
        signals.put(Signal.IN_SOURCE, !source.placesOf(slot.value()).isEmpty());
      }
      signals.put(Signal.NOT_IN_SOURCE, place == null && quoted.contains(path));
      signals.put(Signal.DROPPED, history.dropped().contains(path));
      signals.put(Signal.DEFAULTED, history.defaults().contains(path));
      signals.put(Signal.REPAIRED, history.repaired().contains(path));
      signals.put(Signal.CONFLICT, history.conflicts().contains(path));
      double logOdds =
          signals.entrySet().stream()
              .filter(Map.Entry::getValue)
              .mapToDouble(signal -> signal.getKey().weight)
              .sum();
      logOdds += Signal.SURPRISE.weight * surprises.getOrDefault(path, 0.0);
      scores.put(path, 1 / (1 + Math.exp(-logOdds)));
    }
    return scores;
  }
}
