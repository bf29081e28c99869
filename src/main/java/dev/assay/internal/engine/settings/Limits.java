package dev.assay.internal.engine.settings;

import java.math.BigDecimal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What one extraction may spend. */
public record Limits(
    int attempts,
    int transportRetries,
    Duration timeout,
    long tokens,
    @Nullable BigDecimal cost,
    int parts) {
  static final Limits DEFAULT =
      new Limits(3, 4, Duration.ofMinutes(10), Long.MAX_VALUE, null, 5_000);

  public Limits withAttempts(int attempts) {
    return new Limits(attempts, transportRetries, timeout, tokens, cost, parts);
  }

  public Limits withTransportRetries(int transportRetries) {
    return new Limits(attempts, transportRetries, timeout, tokens, cost, parts);
  }

  public Limits withTimeout(Duration timeout) {
    return new Limits(attempts, transportRetries, timeout, tokens, cost, parts);
  }

  public Limits withParts(int parts) {
    return new Limits(attempts, transportRetries, timeout, tokens, cost, parts);
  }

  public Limits withTokens(long tokens) {
    return new Limits(attempts, transportRetries, timeout, tokens, cost, parts);
  }

  public Limits withCost(@Nullable BigDecimal cost) {
    return new Limits(attempts, transportRetries, timeout, tokens, cost, parts);
  }
}
