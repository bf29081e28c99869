package dev.assay.internal.examples;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Input;
import dev.assay.internal.evidence.Leaf;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.evidence.SpanFactory;
import dev.assay.internal.storage.LabelledRow;
import dev.assay.internal.support.json.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Tells the values that a model may have taken from the rows that it was shown. */
public final class Copies implements Predicate<Leaf> {
  private final List<Source> texts = new ArrayList<>();
  private final List<JsonNode> labelled = new ArrayList<>();
  private final Source context;

  public Copies(List<LabelledRow> shown, Input input, SpanFactory spans) {
    this.context = new Source(input.context().orElse(""), spans);
    for (LabelledRow row : shown) {
      // A correction of this very text is no other document.
      if (!LabelledRow.keyOf(row.input()).equals(LabelledRow.keyOf(input))) {
        collect(row.expected());
        String written =
            labelled.stream()
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .collect(joining("\n"));
        texts.add(
            new Source(
                String.join("\n", row.input().text(), row.input().context().orElse(""), written),
                spans));
      }
    }
  }

  private void collect(JsonNode json) {
    if (json.isValueNode()) {
      labelled.add(json);
    }
    json.forEach(this::collect);
  }

  /** Whether a row has the value, in its text or its label, and the input's context does not. */
  @Override
  public boolean test(Leaf leaf) {
    return leaf.choices().isEmpty()
        && !goesWithoutSaying(leaf.value())
        && (labelled.stream().anyMatch(value -> Json.same(value, leaf.value()))
            || texts.stream().anyMatch(text -> text.holds(leaf)))
        && !context.holds(leaf);
  }

  /** A text seldom states a quantity of one, a tax of nothing, or an empty remark. */
  private static boolean goesWithoutSaying(JsonNode value) {
    return value.isNumber()
        ? value.decimalValue().signum() == 0 || value.decimalValue().compareTo(BigDecimal.ONE) == 0
        : value.asText().isBlank();
  }
}
