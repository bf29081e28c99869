package dev.assay.monitoring;

import dev.assay.ExtractionError;
import dev.assay.internal.support.Money;
import dev.assay.provider.Usage;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** The running sums behind a {@link Tally}. Not thread-safe. */
final class Counts {
  final Map<ResultKind, Long> outcomes = new EnumMap<>(ResultKind.class);
  final Map<ExtractionError.Kind, Long> kinds = new EnumMap<>(ExtractionError.Kind.class);
  final FrequentFields fields = new FrequentFields();
  final FrequentFields flaggedFields = new FrequentFields();
  final Latencies latencies = new Latencies();
  long flagged;
  Usage usage = Usage.NONE;
  Optional<BigDecimal> cost = Money.ZERO;
  Duration time = Duration.ZERO;

  void add(Sample sample) {
    outcomes.merge(sample.outcome(), 1L, Long::sum);
    if (sample.kind() != null) {
      kinds.merge(sample.kind(), 1L, Long::sum);
    }
    sample.fields().forEach(fields::add);
    flagged += sample.flagged().isEmpty() ? 0 : 1;
    sample.flagged().forEach(flaggedFields::add);
    latencies.add(sample.duration());
    usage = usage.plus(sample.usage());
    cost = Money.plus(cost, sample.cost());
    time = time.plus(sample.duration());
  }
}
