package dev.assay.internal.storage.replies;

import dev.assay.internal.support.json.Fingerprint;
import dev.assay.provider.Capabilities;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The models of which a store holds replies that came after a step down. For any other, nobody need
 * look for a reply in each mode.
 */
public final class StepDowns {
  /** How soon another process's step is seen. */
  private static final Duration FRESH = Duration.ofSeconds(1);

  private final CircuitBreaker breaker;
  private final Set<String> models = ConcurrentHashMap.newKeySet();
  private volatile long staleAt = System.nanoTime();

  StepDowns(CircuitBreaker breaker) {
    this.breaker = breaker;
  }

  public void add(Capabilities model, Duration timeLeft) throws IOException {
    String key = keyOf(model);
    if (!models.contains(key)) {
      String insert = "INSERT INTO assay_step_downs (model_key) VALUES (?)";
      breaker.run(timeLeft, sql -> sql.insert(insert, key));
      models.add(key);
    }
  }

  public boolean contains(Capabilities model, Duration timeLeft) throws IOException {
    if (System.nanoTime() - staleAt >= 0) {
      String select = "SELECT model_key FROM assay_step_downs";
      models.addAll(breaker.run(timeLeft, sql -> sql.query(select, row -> row.getString(1))));
      staleAt = System.nanoTime() + FRESH.toNanos();
    }
    return !models.isEmpty() && models.contains(keyOf(model));
  }

  private static String keyOf(Capabilities model) {
    return Fingerprint.of(model.vendor() + ":" + model.model());
  }
}
