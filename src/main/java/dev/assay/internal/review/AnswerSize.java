package dev.assay.internal.review;

import java.util.List;

/**
 * How much one answer holds.
 *
 * @param filled the values
 * @param all those and the fields left empty
 */
public record AnswerSize(int filled, int all) {
  public static final AnswerSize NONE = new AnswerSize(0, 0);

  public static AnswerSize of(List<ScoredValue> values) {
    return new AnswerSize(
        (int) values.stream().filter(value -> !value.empty()).count(), values.size());
  }

  public AnswerSize max(AnswerSize other) {
    return new AnswerSize(Math.max(filled, other.filled), Math.max(all, other.all));
  }

  public boolean exceeds(AnswerSize other) {
    return filled > other.filled || all > other.all;
  }
}
