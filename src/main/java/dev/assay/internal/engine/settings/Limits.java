package dev.assay.internal.engine.settings;

import java.time.Duration;

/** What one extraction may spend. */
public record Limits(int attempts, int transportRetries, Duration timeout, long tokens, int parts) {
  static final Limits DEFAULT = new Limits(3, 4, Duration.ofMinutes(10), Long.MAX_VALUE, 5_000);

  public Limits withAttempts(int attempts) {
    return new Limits(attempts, transportRetries, timeout, tokens, parts);
  }

  public Limits withTransportRetries(int transportRetries) {
    return new Limits(attempts, transportRetries, timeout, tokens, parts);
  }

  public Limits withTimeout(Duration timeout) {
    return new Limits(attempts, transportRetries, timeout, tokens, parts);
  }

  public Limits withParts(int parts) {
    return new Limits(attempts, transportRetries, timeout, tokens, parts);
  }

  public Limits withTokens(long tokens) {
    return new Limits(attempts, transportRetries, timeout, tokens, parts);
  }
}
