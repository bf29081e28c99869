package dev.assay.evaluation;

import java.util.List;

/** How many values were correct, wrong and missed. Immutable. */
public final class Score {
  private final int correct;
  private final int wrong;
  private final int counted;

  Score(List<Mark> marks) {
    this.counted = marks.size();
    this.correct = (int) marks.stream().filter(Mark::correct).count();
    this.wrong =
        (int) marks.stream().filter(mark -> !mark.correct() && !mark.answer().isNull()).count();
  }

  /**
   * The places at which the label or the answer has a value: correct, wrong and missed together.
   */
  public int counted() {
    return counted;
  }

  /** The values that agree with their labels. */
  public int correct() {
    return correct;
  }

  /** The values that were returned and are not correct, invented ones included. */
  public int wrong() {
    return wrong;
  }

  /** The labelled values for which nothing was returned, those of failed extractions included. */
  public int missed() {
    return counted - correct - wrong;
  }

  /** The share of counted values that are correct, from 0 to 1; 0 if none counted. */
  public double accuracy() {
    return counted == 0 ? 0 : (double) correct / counted;
  }

  @Override
  public String toString() {
    return correct + " of " + counted + " correct";
  }
}
