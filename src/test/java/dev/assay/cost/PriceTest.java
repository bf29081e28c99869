package dev.assay.cost;

import static dev.assay.cost.Billing.money;
import static dev.assay.cost.Billing.price;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.assay.provider.Price;
import dev.assay.provider.Usage;
import org.junit.jupiter.api.Test;

class PriceTest {
  private static final Usage MIXED =
      Usage.of(1_000, 100).withCachedTokens(600).withCacheWriteTokens(300).withReasoningTokens(70);

  @Test
  void eachTokenIsPaidForOnceAtItsOwnPrice() {
    Price price = price("3", "15").withCached(money("0.3")).withCacheWrite(money("3.75"));

    assertThat(price.costOf(MIXED)).isEqualTo(money("0.003105"));
  }

  @Test
  void theCacheCostsWhatInputDoesUnlessItIsPriced() {
    assertThat(price("3", "15").costOf(MIXED)).isEqualTo(money("0.0045"));
  }

  @Test
  void nothingIsRounded() {
    assertThat(price("0.075", "0").costOf(Usage.of(1, 0))).isEqualTo(money("0.000000075"));
    assertThat(price("0.1", "0").costOf(Usage.of(Long.MAX_VALUE, 0)))
        .isEqualTo(money("922337203685.4775807"));
    assertThat(price("10.00", "0").costOf(Usage.of(10_000_000, 0))).hasToString("100");
  }

  @Test
  void aServerThatCountsMoreCachedTokensThanInputGivesNoRefund() {
    assertThat(price("3", "0").withCached(money("1")).costOf(Usage.of(10, 0).withCachedTokens(50)))
        .isEqualTo(money("0.00005"));
  }

  @Test
  void pricesAreValues() {
    Price price = price("3", "15").withBatch(price("1.5", "7.5"));

    assertThat(price("3.00", "15.0").withBatch(price("1.50", "7.5")))
        .isEqualTo(price)
        .hasSameHashCodeAs(price)
        .isNotEqualTo(price("3", "15"))
        .isNotEqualTo(price.withCached(money("1")));
  }

  @Test
  void aNegativePriceIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> price("3", "15").withCacheWrite(money("-0.1")))
        .withMessage("The cache write price must be 0 or more, got -0.1");
  }
}
