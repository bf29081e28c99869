package dev.assay.internal.evidence.confidence;

import dev.assay.Input;
import dev.assay.internal.document.Layout;
import dev.assay.internal.evidence.Answer;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.evidence.SpanFactory;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Scores each slot of an answer by a logistic model over its {@link Signal}s. */
public final class Confidence {
  private Confidence() {}

  /**
   * From 0 to 1, by path.
   *
   * @param known what the extraction learned besides the answer
   */
  public static Map<String, Double> of(
      Answer answer, Input input, SpanFactory spans, List<Signals> known) {
    SourceSignals inSource = new SourceSignals(answer, new Source(input, spans));
    Signals inScan = new ScanSignals(inSource, Layout.of(input), new Source(input.text(), spans));
    Map<String, Double> scores = new LinkedHashMap<>();
    for (Slot slot : Slot.allIn(answer.json(), answer.tree())) {
      Map<Signal, Double> signals = new EnumMap<>(Signal.class);
      signals.put(slot.isEmpty() ? Signal.EMPTY : Signal.FILLED, 1.0);
      signals.putAll(inSource.of(slot));
      signals.putAll(inScan.of(slot));
      known.forEach(more -> signals.putAll(more.of(slot)));
      double logOdds =
          signals.entrySet().stream()
              .mapToDouble(signal -> signal.getKey().weight * signal.getValue())
              .sum();
      scores.put(slot.path().toString(), 1 / (1 + Math.exp(-logOdds)));
    }
    return scores;
  }
}
