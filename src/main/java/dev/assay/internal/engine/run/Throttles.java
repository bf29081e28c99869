package dev.assay.internal.engine.run;

import dev.assay.provider.Provider;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One run's throttles. Each provider has its own, so a fallback is not held up with the first. */
final class Throttles {
  private final int concurrency;
  private final Map<Provider, Throttle> byProvider = new ConcurrentHashMap<>();

  Throttles(int concurrency) {
    this.concurrency = concurrency;
  }

  Throttle of(Provider provider) {
    return byProvider.computeIfAbsent(provider, unused -> new Throttle(concurrency));
  }

  /** How many extractions are worth having under way. More would only use up their deadlines. */
  int room() {
    return byProvider.values().stream().mapToInt(Throttle::room).max().orElse(concurrency);
  }
}
