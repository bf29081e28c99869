package dev.assay.internal.examples;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.evidence.confidence.Signal;
import dev.assay.internal.evidence.confidence.Signals;
import dev.assay.internal.evidence.confidence.Slot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the labelled rows near an input say of each value of its answer. */
public record ExampleSignals(Precedents precedents, String text) implements Signals {
  private static final int NEAREST = 8;

  @Override
  public Map<Signal, Double> of(Slot slot) {
    String field = Precedent.fieldOf(slot.path());
    List<Precedent> rows =
        precedents.rows().stream().filter(row -> !row.valuesOf(field).isEmpty()).toList();
    if (rows.isEmpty()) {
      return Map.of();
    }
    Map<Signal, Double> signals = new EnumMap<>(Signal.class);
    signals.put(
        Signal.FILLED_ALIKE,
        rows.stream()
            .limit(NEAREST)
            .mapToDouble(row -> row.valuesOf(field).get(0).isNull() == slot.isEmpty() ? 1 : -1)
            .average()
            .orElse(0));
    if (slot.isEmpty() || slot.value().isBoolean()) {
      return signals;
    }
    signals.put(
        Signal.EXAMPLES_AGREE, 2 * precedents.supportOf(slot.path(), slot.value()).share() - 1);
    if (slot.choices().isEmpty()) {
      addLikeness(slot.value(), field, rows, signals);
    }
    return signals;
  }

  private void addLikeness(
      JsonNode value, String field, List<Precedent> rows, Map<Signal, Double> signals) {
    Set<String> neighbours = new HashSet<>();
    List<Integer> lengths = new ArrayList<>();
    for (Precedent row : rows) {
      for (JsonNode label : row.valuesOf(field)) {
        if (label.isTextual()) {
          neighbours.addAll(row.words().neighboursOf(new Words(label.asText())));
          lengths.add(label.asText().length());
        }
      }
    }
    if (!lengths.isEmpty() && value.isTextual()) {
      Collections.sort(lengths);
      double ratio = (value.asText().length() + 1.0) / (lengths.get(lengths.size() / 2) + 1);
      signals.put(Signal.ODD_LENGTH, 1 - Math.min(ratio, 1 / ratio));
      signals.put(
          Signal.PLACED_ALIKE,
          new Words(text)
              .neighboursOf(new Words(value.asText())).stream()
                  .mapToDouble(word -> neighbours.contains(word) ? 1 : -1)
                  .average()
                  .orElse(0));
    }
  }
}
