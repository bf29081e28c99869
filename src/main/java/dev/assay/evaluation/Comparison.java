package dev.assay.evaluation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.assay.evaluation.PairedInterval.Count;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Two runs side by side, row for row. The same two runs always give the same figures. Immutable.
 */
public final class Comparison {
  private static final int MOST_ROWS_SHOWN = 20;

  private final EvaluationResult baseline;
  private final EvaluationResult candidate;
  private final List<Pair> pairs;

  /** One row in both runs. */
  record Pair(RowResult before, RowResult after) {
    private static final Comparator<RowResult> BY_MERIT =
        Comparator.comparing(RowResult::isValid).thenComparingDouble(Pair::share);

    /** A row that should be empty, and is, has nothing that counts and nothing amiss. */
    private static double share(RowResult row) {
      return row.score().counted() == 0 ? 1 : row.score().accuracy();
    }

    int trend() {
      return BY_MERIT.compare(after, before);
    }
  }

  Comparison(EvaluationResult baseline, EvaluationResult candidate) {
    Map<String, RowResult> earlier =
        baseline.rows().stream().collect(toMap(RowResult::id, row -> row));
    this.baseline = baseline;
    this.candidate = candidate;
    this.pairs =
        candidate.rows().stream()
            .filter(row -> earlier.containsKey(row.id()))
            .map(row -> new Pair(requireNonNull(earlier.get(row.id())), row))
            .toList();
    if (pairs.isEmpty()) {
      throw new IllegalArgumentException(
          "The runs have no row id in common, so cannot be compared");
    }
  }

  /** The change in the share of correct values. */
  public Difference accuracy() {
    return difference(row -> new Count(row.score().correct(), row.score().counted()));
  }

  /** The change in the share of rows that are {@linkplain RowResult#isValid() valid}. */
  public Difference validRate() {
    return difference(row -> new Count(row.isValid() ? 1 : 0, 1));
  }

  private Difference difference(Function<RowResult, Count> count) {
    return new Difference(
        PairedInterval.between(
            pairs.stream().map(Pair::before).map(count).toList(),
            pairs.stream().map(Pair::after).map(count).toList()));
  }

  /** The new run's rows that are no longer valid, or have a smaller share of correct values. */
  public List<RowResult> worse() {
    return worsePairs().stream().map(Pair::after).toList();
  }

  /** The new run's rows that are now valid, or have a larger share of correct values. */
  public List<RowResult> better() {
    return pairs.stream().filter(pair -> pair.trend() > 0).map(Pair::after).toList();
  }

  /** The ids that only one of the runs has. Those rows are in none of the figures. */
  public List<String> unpaired() {
    Set<String> paired = pairs.stream().map(pair -> pair.after().id()).collect(toSet());
    return Stream.concat(baseline.rows().stream(), candidate.rows().stream())
        .map(RowResult::id)
        .filter(id -> !paired.contains(id))
        .toList();
  }

  /**
   * Fails if the rows show that accuracy or the valid rate fell: an interval lies wholly below
   * zero. A few rows cannot show that, so passing is no proof; for proof, see {@link
   * #assertLossAtMost}.
   *
   * @throws AssertionError with the figures and the rows that got worse
   */
  public void assertNoRegression() {
    if (isWorse()) {
      throw new AssertionError("The new run is worse than the baseline.\n" + this);
    }
  }

  /**
   * Fails unless the rows rule out that accuracy or the valid rate fell by more than a margin. Too
   * few rows fail too: even two equal runs need about 60 to rule out 0.05.
   *
   * @param margin a share from 0 to 1
   * @throws AssertionError with the figures and the rows that got worse
   */
  public void assertLossAtMost(double margin) {
    if (!(margin >= 0 && margin <= 1)) {
      throw new IllegalArgumentException("The margin must be a share from 0 to 1, got " + margin);
    }
    if (Math.min(accuracy().low(), validRate().low()) < -margin) {
      throw new AssertionError(
          String.format(
              Locale.ROOT,
              "These rows do not rule out a loss of more than %.1f points.\n%s",
              100 * margin,
              this));
    }
  }

  /** Writes the new run's page, with the intervals on top and the rows that got worse first. */
  public void writeHtml(Path file) throws IOException {
    Report.of(this).write(file);
  }

  boolean isWorse() {
    return accuracy().high() < 0 || validRate().high() < 0;
  }

  List<Pair> worsePairs() {
    return pairs.stream().filter(pair -> pair.trend() < 0).toList();
  }

  EvaluationResult baseline() {
    return baseline;
  }

  EvaluationResult candidate() {
    return candidate;
  }

  String rowCounts() {
    int unpaired = unpaired().size();
    long reworded =
        pairs.stream().filter(pair -> !pair.before().text().equals(pair.after().text())).count();
    return pairs.size()
        + " paired rows: "
        + better().size()
        + " better, "
        + worse().size()
        + " worse"
        + (reworded == 0 ? "" : "; " + reworded + " of them had another text in the baseline")
        + (unpaired == 0 ? "" : "; " + unpaired + " more are in one run only");
  }

  /** The figures, and the ids of the first rows that got worse, on several lines. Safe to log. */
  @Override
  public String toString() {
    return "Accuracy: "
        + accuracy()
        + "\nValid: "
        + validRate()
        + "\n"
        + rowCounts()
        + worsePairs().stream()
            .limit(MOST_ROWS_SHOWN)
            .map(pair -> "\n  " + pair.after() + ", was " + pair.before().outcome())
            .collect(joining());
  }
}
