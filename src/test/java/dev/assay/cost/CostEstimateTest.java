package dev.assay.cost;

import static dev.assay.cost.Billing.PRICE;
import static dev.assay.cost.Billing.inputs;
import static dev.assay.cost.Billing.money;
import static dev.assay.cost.Billing.price;
import static dev.assay.cost.Billing.priced;
import static dev.assay.cost.Billing.says;
import static dev.assay.support.Part.BAD;
import static dev.assay.support.Part.GOOD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.CostEstimate;
import dev.assay.DeadLetter;
import dev.assay.ExtractionEvent;
import dev.assay.ExtractionListener;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.RunStoppedException;
import dev.assay.provider.Attachment;
import dev.assay.provider.Mode;
import dev.assay.provider.Usage;
import dev.assay.store.ReplyStore;
import dev.assay.support.ModelServer;
import dev.assay.support.Part;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CostEstimateTest {
  private final ModelServer server = ModelServer.start(says(GOOD, 10));
  private final Extractor<Part> parts = Extractor.of(Part.class).withProvider(priced(server));

  @AfterEach
  void closeServer() {
    server.close();
  }

  private static long tokensIn(Extractor<?> extractor, Input input) {
    return extractor.estimate(List.of(input)).usage().inputTokens();
  }

  @Test
  void aRunIsPricedWithoutACallOrAnEvent() {
    List<DeadLetter> letters = new ArrayList<>();
    AtomicBoolean closed = new AtomicBoolean();
    List<Input> inputs = new ArrayList<>(inputs(50));
    inputs.add(Input.of(" "));

    CostEstimate estimate =
        parts
            .withFallbacks(server.provider())
            .withCostBudget(money("0.001"))
            .withDeadLetters(letters::add)
            .estimate(inputs.stream().onClose(() -> closed.set(true)));

    assertThat(estimate.inputs()).isEqualTo(51);
    assertThat(estimate.calls()).isEqualTo(50);
    assertThat(estimate.cost()).hasValue(PRICE.costOf(estimate.usage()));
    assertThat(estimate.batchCost()).isEqualTo(estimate.cost());
    assertThat(estimate.toString()).matches("51 inputs, 50 calls, about .* out, cost [\\d.]+");
    assertThat(server.requests()).isEmpty();
    assertThat(letters).isEmpty();
    assertThat(closed).isTrue();
  }

  @Test
  void allThatIsSentCounts() {
    Input input = Input.of("six hinges");
    long plain = tokensIn(parts, input);
    Extractor<Part> seeing =
        parts.withProvider(
            priced(server).withCapabilities(model -> model.withMediaTypes("image/png")));

    assertThat(tokensIn(parts, Input.of("six hinges" + "abc".repeat(1_000))) - plain)
        .isEqualTo(1_000);
    assertThat(tokensIn(parts, Input.of("six hinges" + "鉸".repeat(1_000))) - plain)
        .isEqualTo(1_000);
    assertThat(tokensIn(parts.withInstructions("abc".repeat(500)), input) - plain)
        .isBetween(500L, 550L);
    assertThat(
            tokensIn(seeing, input.withAttachment(Attachment.of("image/png", new byte[1]))) - plain)
        .isBetween(1_600L, 1_650L);
  }

  @Test
  void eachPartOfALongTextIsACall() {
    Extractor<Part> inParts = parts.withPartLength(200);
    Input input = Input.of("Six hinges are wanted. ".repeat(300));

    long calls = inParts.estimate(List.of(input)).calls();

    inParts.extract(input).orElseThrow();
    assertThat(server.requests()).hasSize((int) calls).hasSizeGreaterThan(30);
    assertThat(parts.withPassageBudget(500).estimate(List.of(input)).calls()).isOne();
  }

  record Node(String name, List<Node> children, Optional<Node> left, Optional<Node> right) {}

  @Test
  void theOutputIsGuessedFromTheSchemaUnlessItIsGiven() {
    CostEstimate one = parts.estimate(inputs(10));
    CostEstimate many =
        Extractor.listOf(Part.class).withProvider(priced(server)).estimate(inputs(10));
    CostEstimate endless =
        Extractor.of(Node.class)
            .withProvider(priced(server))
            .withMaxOutputTokens(999)
            .estimate(inputs(10));
    CostEstimate told = one.withOutputTokensPerCall(300);

    assertThat(one.usage().outputTokens()).isBetween(100L, 300L);
    assertThat(many.usage().outputTokens()).isGreaterThanOrEqualTo(5 * one.usage().outputTokens());
    assertThat(endless.usage().outputTokens()).isEqualTo(9_990);
    assertThat(told.usage()).isEqualTo(Usage.of(one.usage().inputTokens(), 3_000));
    assertThat(told.cost()).hasValue(PRICE.costOf(told.usage()));
  }

  @Test
  void aBatchHasItsOwnPrice() {
    CostEstimate estimate =
        parts
            .withProvider(server.provider().withPrice(PRICE.withBatch(price("500", "5000"))))
            .estimate(inputs(10));

    assertThat(estimate.batchCost().orElseThrow().multiply(money("2")))
        .isEqualByComparingTo(estimate.cost().orElseThrow());
    assertThat(estimate.toString()).endsWith(" in batches");
  }

  @Test
  void withoutAPriceThereAreTokensAndNoCost() {
    CostEstimate estimate = parts.withProvider(server.provider()).estimate(inputs(10));

    assertThat(estimate.usage()).isEqualTo(parts.estimate(inputs(10)).usage());
    assertThat(estimate.cost()).isEmpty();
    assertThat(estimate.batchCost()).isEmpty();
  }

  @Test
  void whatWouldStopTheRunStopsTheEstimate() {
    Extractor<Part> impossible =
        parts
            .withProvider(priced(server).withCapabilities(model -> model.withModes(Mode.PROMPTED)))
            .withMode(Mode.TOOL_CALL);

    assertThatThrownBy(() -> impossible.estimate(inputs(10)))
        .isInstanceOf(RunStoppedException.class)
        .hasMessageContaining("MISCONFIGURED");
  }

  @Test
  void whatTheStoreHoldsIsLeftOut(@TempDir Path folder) throws IOException {
    List<ExtractionEvent.Attempted> heard = new ArrayList<>();
    ExtractionListener listener =
        new ExtractionListener() {
          @Override
          public void onAttempt(ExtractionEvent.Attempted event) {
            heard.add(event);
          }
        };
    List<Input> inputs = inputs(10);
    try (var wrongOnce = ModelServer.start(says(BAD, 10), says(GOOD, 10));
        var store = ReplyStore.open(folder.resolve("replies.db"))) {
      Extractor<Part> once = parts.withProvider(priced(wrongOnce)).withReplyStore(store);
      inputs.subList(0, 6).forEach(once.withMaxAttempts(1)::extract);

      CostEstimate rest = once.withListener(listener).estimate(inputs);

      assertThat(rest.storedReplies()).isEqualTo(6);
      assertThat(rest.calls()).as("four inputs, and the first one's repair").isEqualTo(5);
      assertThat(once.withInstructions("Be brief.").estimate(inputs).calls()).isEqualTo(10);
      assertThat(heard).isEmpty();
      assertThat(store.size()).isEqualTo(6);

      inputs.forEach(once::extract);
      assertThat(wrongOnce.requests()).hasSize(6 + 5);
      assertThat(once.estimate(inputs).cost()).hasValue(BigDecimal.ZERO);
    }
  }
}
