package dev.assay.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One token that a model wrote, and how likely the model found it. Immutable. */
public final class TokenProbability {
  private final byte[] bytes;
  private final double logProbability;

  private TokenProbability(byte[] bytes, double logProbability) {
    if (Double.isNaN(logProbability)) {
      throw new IllegalArgumentException("The log-probability is NaN");
    }
    this.bytes = bytes;
    this.logProbability = Math.min(0, logProbability);
  }

  /**
   * A token by its UTF-8 bytes, which may be part of a character. A positive log-probability, which
   * rounding can give, counts as 0.
   *
   * @throws IllegalArgumentException if the log-probability is NaN
   */
  public static TokenProbability of(byte[] bytes, double logProbability) {
    return new TokenProbability(bytes.clone(), logProbability);
  }

  /** Like {@link #of(byte[], double)}, for a server that gives only the token's text. */
  public static TokenProbability of(String text, double logProbability) {
    return new TokenProbability(text.getBytes(UTF_8), logProbability);
  }

  /** A copy of the token's UTF-8 bytes. */
  public byte[] bytes() {
    return bytes.clone();
  }

  /** The natural logarithm of the probability: 0 for certain, and otherwise negative. */
  public double logProbability() {
    return logProbability;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TokenProbability that
        && Arrays.equals(bytes, that.bytes)
        && Double.compare(logProbability, that.logProbability) == 0;
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(bytes) + Double.hashCode(logProbability);
  }

  /** Leaves out the token, which may be personal data. */
  @Override
  public String toString() {
    return "TokenProbability[" + bytes.length + " bytes, " + logProbability + "]";
  }
}
