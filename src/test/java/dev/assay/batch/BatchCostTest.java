package dev.assay.batch;

import static dev.assay.ExtractionError.Kind.BUDGET_EXHAUSTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.assay.BatchJob;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.batch.LoopbackVendor.Answer;
import dev.assay.batch.LoopbackVendor.Asked;
import dev.assay.batch.LoopbackVendor.Moment;
import dev.assay.provider.Price;
import dev.assay.support.Part;
import dev.assay.support.Results;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatchCostTest extends JobFixture {
  /** A reply of 20 tokens in and 10 out costs 2 live, and 1 in a batch. */
  private static final Price PRICE =
      Price.perMillionTokens(new BigDecimal("2000"), new BigDecimal("196000"))
          .withBatch(Price.perMillionTokens(new BigDecimal("1000"), new BigDecimal("98000")));

  private Extractor<Part> priced() {
    return parts().withProvider(vendor.provider().withPrice(PRICE));
  }

  private static BigDecimal costOf(List<? extends Extraction<?>> results) {
    return results.stream()
        .map(result -> result.trace().cost().orElseThrow())
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private BigDecimal bill() {
    int replies = vendor.billed().values().stream().mapToInt(times -> times).sum();
    return BigDecimal.valueOf((long) replies + vendor.liveCalls.size());
  }

  @Test
  void eachReplyIsCostedOnceAtThePriceThatWasPaid() throws IOException {
    start(
        Api.RESPONSES, asked -> Orders.part(asked.turn() == 0 ? Orders.numberOf(asked) % 500 : 1));
    List<Input> twice = new ArrayList<>();
    Orders.upTo(2_000).forEach(twice::add);
    twice.addAll(List.copyOf(twice.subList(490, 510)));
    vendor.failOnce(Moment.HALF_DOWNLOADED, 0);
    BatchJob<Part> job = priced().batch("orders", twice, QUICK);

    assertThat(job.await(LONG).cost().orElseThrow()).isEqualByComparingTo(bill());
    assertThat(costOf(Orders.all(job.results())))
        .isEqualByComparingTo(bill())
        .isEqualByComparingTo("2009");
    assertThat(costOf(Orders.all(job.results()))).isZero();
    assertThat(job.advance().cost().orElseThrow()).isEqualByComparingTo("2009");
  }

  @Test
  void aJobsBudgetBoundsWhatIsSubmittedEvenIfEveryReplyIsAsLongAsItMayBe() throws IOException {
    start(Api.ANTHROPIC, asked -> new Answer(200, "{\"name\":\"hin", false));
    var options = QUICK.withCostBudget(new BigDecimal("100")).withMaxBatchSize(7);
    Extractor<Part> parts = priced().withMaxOutputTokens(40).withMaxAttempts(1);
    parts.batch("orders", Orders.upTo(100), options).advance();
    BatchJob<Part> job = parts.batch("orders", Orders.upTo(100), options);
    job.await(LONG);

    List<Extraction<Part>> results = Orders.all(job.results());

    assertThat(costOf(results)).isBetween(new BigDecimal("90"), new BigDecimal("100"));
    assertThat(results)
        .hasSize(100)
        .filteredOn(result -> Results.errorOf(result).kind() == BUDGET_EXHAUSTED)
        .hasSize(100 - vendor.billed().size());
  }

  @Test
  void whatTheBudgetHeldBackGoesOnceTheRepliesTurnOutShort() throws IOException {
    start(Api.CHAT, Orders::perfect);
    BatchJob<Part> job =
        priced()
            .withMaxOutputTokens(40)
            .batch("orders", Orders.upTo(100), NEVER_LIVE.withCostBudget(new BigDecimal("200")));

    assertThat(finish(job)).isEqualTo(live(100));
    assertThat(vendor.batchSizes()).hasSizeGreaterThan(1).first().matches(size -> size <= 50);
  }

  @Test
  void anExtractionsOwnBudgetsHoldInABatch() throws IOException {
    start(
        Api.RESPONSES,
        asked -> Orders.numberOf(asked) == 9 ? new Answer(200, "{", false) : Orders.part(0));
    for (Extractor<Part> parts :
        List.of(
            priced().withTokenBudget(25),
            priced().withInstructions("Be brief.").withCostBudget(new BigDecimal("4")))) {
      vendor.batches.clear();
      BatchJob<Part> job =
          parts
              .withMaxAttempts(9)
              .batch(parts.settings().hashCode() + "", Orders.upTo(12), NEVER_LIVE);

      assertThat(finish(job)).hasSize(12).allMatch(result -> result.contains("BUDGET_EXHAUSTED"));
      assertThat(vendor.batches.get(0).requests.values())
          .map(Asked::cap)
          .allMatch(cap -> cap <= 40);
      assertThat(vendor.billed().keySet()).allMatch(asked -> asked.turn() <= 2);
    }
  }

  @Test
  void thePartsOfALongTextStopAtItsBudget() throws IOException {
    start(Api.RESPONSES, asked -> Answer.of("{\"value\":[]}"));
    String text =
        IntStream.range(0, 3_000).mapToObj(i -> "Line " + i + ".\n").collect(Collectors.joining());

    Extractor.listOf(Part.class)
        .withProvider(vendor.provider())
        .withReplyStore(store)
        .withPartLength(300)
        .withTokenBudget(3_000)
        .batch("long", List.of(Input.of(text)))
        .advance();

    assertThat(vendor.batchSizes()).singleElement().matches(size -> size > 2 && size < 30);
  }

  @Test
  void aBudgetNeedsAPrice() throws IOException {
    start(Api.CHAT, Orders::perfect);

    assertThatIllegalStateException()
        .isThrownBy(() -> job(1, QUICK.withCostBudget(BigDecimal.ONE)))
        .withMessageContaining("withPrice");
  }
}
