package dev.assay.evaluation;

/** How far a run has come. */
public final class EvaluationProgress {
  private final RowResult row;
  private final int finished;
  private final int total;

  EvaluationProgress(RowResult row, int finished, int total) {
    this.row = row;
    this.finished = finished;
    this.total = total;
  }

  /** The row that has just been judged. */
  public RowResult row() {
    return row;
  }

  /** How many rows are finished, this one included. */
  public int finished() {
    return finished;
  }

  /** How many rows there are. */
  public int total() {
    return total;
  }

  /** One line that is safe to log, such as {@code [3/40] "inv-3": 7 of 8 correct}. */
  @Override
  public String toString() {
    return "[" + finished + "/" + total + "] " + row;
  }
}
