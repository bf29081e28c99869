package dev.assay.internal.engine;

import dev.assay.internal.support.Money;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Price;
import dev.assay.provider.Request;
import dev.assay.provider.Usage;
import java.math.BigDecimal;
import java.util.Optional;

/** What a request may cost, by how much the model writes. */
public record Quote(BigDecimal input, BigDecimal perOutputToken, int outputCap) {
  /** Nobody knows beforehand what the vendor will write to its cache, so it may be everything. */
  public static Quote of(Request request, Price price) {
    Usage read = Usage.of(TokenEstimate.inputOf(request), 0);
    return new Quote(
        price.costOf(read).max(price.costOf(read.withCacheWriteTokens(read.inputTokens()))),
        price.costOf(Usage.of(0, 1)),
        request.maxOutputTokens());
  }

  /** What the reply did cost; empty if that is unknown. */
  public static Optional<BigDecimal> costOf(Caller.Replied replied, Capabilities model) {
    Usage usage = TokenEstimate.billedFor(replied);
    return switch (replied.origin().kind()) {
      case CALL -> model.price().map(price -> price.costOf(usage));
      case BATCH -> model.price().map(price -> price.batch().orElse(price).costOf(usage));
      case STORE -> Money.ZERO;
    };
  }

  public BigDecimal costWith(int outputTokens) {
    return input.add(perOutputToken.multiply(BigDecimal.valueOf(outputTokens)));
  }

  /** The largest output cap that this much money covers; zero if none. */
  int outputWithin(BigDecimal money) {
    if (costWith(outputCap).compareTo(money) <= 0) {
      return outputCap;
    }
    return input.compareTo(money) > 0
        ? 0
        : money.subtract(input).divideToIntegralValue(perOutputToken).intValue();
  }
}
