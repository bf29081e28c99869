package dev.assay.provider;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.support.Money;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a model charges for a million tokens. Assay knows no prices and no currency: take the
 * figures from your vendor, and give all of them in one currency. Immutable.
 *
 * <pre>{@code
 * Price price = Price.perMillionTokens(new BigDecimal("0.40"), new BigDecimal("1.60"));
 * Provider priced = Providers.fromEnvironment().withPrice(price);
 * }</pre>
 *
 * <p>A negative amount throws an {@link IllegalArgumentException}.
 */
public final class Price {
  private static final int DIGITS_OF_A_MILLION = 6;

  private final BigDecimal input;
  private final BigDecimal cached;
  private final BigDecimal cacheWrite;
  private final BigDecimal output;
  private final @Nullable Price batch;

  private Price(
      BigDecimal input,
      BigDecimal cached,
      BigDecimal cacheWrite,
      BigDecimal output,
      @Nullable Price batch) {
    this.input = amount(input, "input");
    this.cached = amount(cached, "cached");
    this.cacheWrite = amount(cacheWrite, "cache write");
    this.output = amount(output, "output");
    this.batch = batch;
  }

  private static BigDecimal amount(BigDecimal amount, String name) {
    if (requireNonNull(amount, name).signum() < 0) {
      throw new IllegalArgumentException(
          "The " + name + " price must be 0 or more, got " + amount.toPlainString());
    }
    return Money.normal(amount);
  }

  /** The prices of tokens read and of tokens written. A model that is free has zero for both. */
  public static Price perMillionTokens(BigDecimal input, BigDecimal output) {
    return new Price(input, input, input, output, null);
  }

  /** A copy with this {@link #cached()} price. */
  public Price withCached(BigDecimal perMillionTokens) {
    return new Price(input, perMillionTokens, cacheWrite, output, batch);
  }

  /** A copy with this {@link #cacheWrite()} price. */
  public Price withCacheWrite(BigDecimal perMillionTokens) {
    return new Price(input, cached, perMillionTokens, output, batch);
  }

  /** A copy with this {@link #batch()} price, which takes none of its amounts from this one. */
  public Price withBatch(Price price) {
    return new Price(input, cached, cacheWrite, output, requireNonNull(price, "price"));
  }

  /** For a million input tokens that are neither read from the vendor's cache nor written to it. */
  public BigDecimal input() {
    return input;
  }

  /** For a million {@link Usage#cachedTokens()}. Defaults to the input price. */
  public BigDecimal cached() {
    return cached;
  }

  /**
   * For a million {@link Usage#cacheWriteTokens()}, in all and not on top of the input price.
   * Defaults to the input price, though some vendors charge more.
   */
  public BigDecimal cacheWrite() {
    return cacheWrite;
  }

  /** For a million output tokens, reasoning included. */
  public BigDecimal output() {
    return output;
  }

  /** What a request costs in a vendor's batch. Without one, it counts at this price. */
  public Optional<Price> batch() {
    return Optional.ofNullable(batch);
  }

  /** What these tokens cost. It is exact, and never rounded. */
  public BigDecimal costOf(Usage usage) {
    long plain = Math.max(0, usage.inputTokens() - usage.cachedTokens() - usage.cacheWriteTokens());
    return Money.normal(
        times(input, plain)
            .add(times(cached, usage.cachedTokens()))
            .add(times(cacheWrite, usage.cacheWriteTokens()))
            .add(times(output, usage.outputTokens()))
            .movePointLeft(DIGITS_OF_A_MILLION));
  }

  private static BigDecimal times(BigDecimal price, long tokens) {
    return price.multiply(BigDecimal.valueOf(tokens));
  }

  /** Prices are equal if their amounts are, however many zeros those were written with. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Price that && toString().equals(that.toString());
  }

  @Override
  public int hashCode() {
    return Objects.hash(input, cached, cacheWrite, output, batch);
  }

  @Override
  public String toString() {
    return "Price[%s in, %s cached, %s cache write, %s out%s]"
        .formatted(
            input.toPlainString(),
            cached.toPlainString(),
            cacheWrite.toPlainString(),
            output.toPlainString(),
            batch == null ? "" : ", batch " + batch);
  }
}
