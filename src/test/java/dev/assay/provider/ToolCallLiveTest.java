package dev.assay.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Verdict;
import dev.assay.testing.FakeProvider;
import jakarta.validation.constraints.Min;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A real model calls the tool, is told what was wrong, and calls it again. */
@EnabledIfSystemProperty(named = "assay.live", matches = "true")
class ToolCallLiveTest {
  record Order(String item, @Min(1) int quantity) {}

  /** {@code examples/with-model} serves its model a second time, under a template with tools. */
  private static Provider model() {
    Map<String, String> variables = new HashMap<>(System.getenv());
    if (variables.containsKey("ASSAY_TOOL_MODEL")) {
      variables.put("ASSAY_MODEL", variables.get("ASSAY_TOOL_MODEL"));
    }
    return Providers.fromEnvironment(variables);
  }

  @Test
  void aCallIsRepairedByAnotherCall() {
    Provider real = model();
    assumeTrue(real.capabilities().modes().contains(Mode.TOOL_CALL), "The table offers no tools");
    List<Reply> replies = new ArrayList<>();
    Provider watched =
        request -> {
          replies.add(real.complete(request));
          return replies.get(replies.size() - 1);
        };

    Extraction<Order> result =
        Extractor.of(Order.class)
            .withProvider(
                FakeProvider.replying().then(watched).then(watched).offering(real.capabilities()))
            .withMode(Mode.TOOL_CALL)
            .withMaxAttempts(2)
            .withMaxOutputTokens(real.capabilities().dialect() == Dialect.LOCAL ? 100 : 4_096)
            // Only the repair can tell the model of the 8.
            .withCheck(
                (order, input) ->
                    order.quantity() == 8
                        ? Verdict.pass()
                        : Verdict.repair("quantity", "must be 8"))
            .extract("Item: hinge. Quantity: 6.");

    System.out.println(result.trace().render());
    assertThat(replies).hasSize(2).allSatisfy(reply -> assertThat(reply.toolCalls()).isNotEmpty());
    assertThat(result.orElseThrow()).isEqualTo(new Order("hinge", 8));
    assertThat(result.trace().changedByRepair()).containsExactly("quantity");
  }
}
