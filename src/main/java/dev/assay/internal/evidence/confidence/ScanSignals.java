package dev.assay.internal.evidence.confidence;

import dev.assay.Span;
import dev.assay.internal.document.Layout;
import dev.assay.internal.evidence.Leaf;
import dev.assay.internal.evidence.Source;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * What OCR says of each value that stands on a scanned page.
 *
 * @param exact the text, searched with no allowance for slips
 */
record ScanSignals(SourceSignals found, Layout layout, Source exact) implements Signals {
  @Override
  public Map<Signal, Double> of(Slot slot) {
    Leaf leaf = found.leafAt(slot);
    Span place = found.placeOf(slot);
    if (leaf == null || place == null) {
      return Map.of();
    }
    OptionalDouble leastSure =
        layout.words(place.start(), place.end()).stream()
            .mapToDouble(Layout.Word::confidence)
            .filter(confidence -> !Double.isNaN(confidence))
            .min();
    return leastSure.isEmpty()
        ? Map.of()
        : Map.of(
            Signal.ILLEGIBLE,
            1 - leastSure.getAsDouble(),
            Signal.MISREAD,
            Signals.when(!exact.holds(leaf)));
  }
}
