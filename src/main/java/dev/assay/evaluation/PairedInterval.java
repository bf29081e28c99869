package dev.assay.evaluation;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A 95% confidence interval for the change in a share between two runs over the same rows.
 *
 * <p>The row is the unit, since the fields of one row fail together. Each row's part in the change
 * comes from the delta method, and the interval is Student's over those parts. Two made-up rows are
 * added, one wholly better and one wholly worse, as Bonett and Price do for paired proportions.
 * Without them a handful of rows that happen to agree would give an interval of no width.
 */
record PairedInterval(double before, double after, double low, double high) {
  private static final double Z = 1.959964;

  /** One row's count towards a share. */
  record Count(int hits, int outOf) {}

  /** The lists hold the same rows in the same order, and at least one. */
  static PairedInterval between(List<Count> before, List<Count> after) {
    double[] was = contributions(before);
    double[] is = contributions(after);
    double[] changes =
        DoubleStream.concat(
                IntStream.range(0, was.length).mapToDouble(i -> is[i] - was[i]),
                DoubleStream.of(-1, 1))
            .toArray();
    int n = changes.length;
    double mean = DoubleStream.of(changes).sum() / n;
    double variance = DoubleStream.of(changes).map(d -> (d - mean) * (d - mean)).sum() / (n - 1);
    double margin = studentQuantile(n - 1) * Math.sqrt(variance / n);
    return new PairedInterval(
        share(before), share(after), Math.max(-1, mean - margin), Math.min(1, mean + margin));
  }

  /** A number for each row, whose mean is the share and whose spread is the share's. */
  private static double[] contributions(List<Count> rows) {
    double share = share(rows);
    double size = rows.stream().mapToInt(Count::outOf).average().orElse(0);
    return rows.stream()
        .mapToDouble(row -> size == 0 ? share : share + (row.hits() - share * row.outOf()) / size)
        .toArray();
  }

  private static double share(List<Count> rows) {
    long outOf = rows.stream().mapToLong(Count::outOf).sum();
    return outOf == 0 ? 0 : (double) rows.stream().mapToLong(Count::hits).sum() / outOf;
  }

  /** The 97.5% point of Student's distribution, by Fisher's expansion in 1/degrees. */
  private static double studentQuantile(int degrees) {
    return Z
        + (2.372271 + (2.822499 + (2.555850 + 1.589534 / degrees) / degrees) / degrees) / degrees;
  }
}
