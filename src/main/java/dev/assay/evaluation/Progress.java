package dev.assay.evaluation;

/** How far a run has come. */
public final class Progress {
  private final RowResult row;
  private final int done;
  private final int total;

  Progress(RowResult row, int done, int total) {
    this.row = row;
    this.done = done;
    this.total = total;
  }

  /** The row that has just been judged. */
  public RowResult row() {
    return row;
  }

  /** How many rows are done, this one included. */
  public int done() {
    return done;
  }

  /** How many rows there are. */
  public int total() {
    return total;
  }

  /** One line that is safe to log, such as {@code [3/40] "inv-3": 7 of 8 correct}. */
  @Override
  public String toString() {
    return "[" + done + "/" + total + "] " + row;
  }
}
