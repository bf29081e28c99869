package dev.assay.evaluation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.assay.evaluation.PairedInterval.Count;
import dev.assay.internal.review.SettingChanges;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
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
    return shareOf(Score::correct, mark -> true);
  }

  /**
   * The change in the share of values that were returned and are {@linkplain Score#wrong() wrong}.
   * A rise is bad. Accuracy cannot show it, since it counts a wrong value as it does a missed one.
   */
  public Difference wrongValues() {
    return shareOf(Score::wrong, mark -> true);
  }

  /**
   * {@link #accuracy()} for each field that counts in either run, such as {@code lines[].price}.
   */
  public Map<String, Difference> accuracyByField() {
    return byField(Score::correct);
  }

  /** {@link #wrongValues()} for each field that counts in either run. */
  public Map<String, Difference> wrongValuesByField() {
    return byField(Score::wrong);
  }

  private Map<String, Difference> byField(ToIntFunction<Score> part) {
    Map<String, Difference> changes = new LinkedHashMap<>();
    pairs.stream()
        .flatMap(
            pair -> Stream.concat(pair.after().marks().stream(), pair.before().marks().stream()))
        .map(Mark::field)
        .distinct()
        .forEachOrdered(
            field -> changes.put(field, shareOf(part, mark -> mark.field().equals(field))));
    return Collections.unmodifiableMap(changes);
  }

  private Difference shareOf(ToIntFunction<Score> part, Predicate<Mark> among) {
    return difference(
        row -> {
          Score score = new Score(row.marks().stream().filter(among).toList());
          return new Count(part.applyAsInt(score), score.counted());
        });
  }

  /**
   * A line for each of the {@linkplain dev.assay.Extractor#settings() settings} in which the runs
   * differ. If one was saved without its settings, only the schema, the prompt and the model are
   * compared.
   */
  public List<String> changedSettings() {
    Map<String, String> before = baseline.subject().settings();
    Map<String, String> after = candidate.subject().settings();
    return before.isEmpty() || after.isEmpty()
        ? SettingChanges.between(basicSettings(baseline), basicSettings(candidate))
        : SettingChanges.between(before, after);
  }

  private static Map<String, String> basicSettings(EvaluationResult run) {
    return Map.of(
        "schema", run.subject().schemaFingerprint(),
        "prompt", run.subject().promptFingerprint(),
        "model",
            run.rows().stream()
                .map(row -> row.cost().model())
                .distinct()
                .sorted()
                .collect(joining(", ")));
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
   * Fails if the rows show that more wrong values are returned: the interval of {@link
   * #wrongValues()} lies wholly above zero. The other assertions do not look at that.
   *
   * @throws AssertionError with the figures, the fields that changed and the settings that differ
   */
  public void assertNoMoreWrongValues() {
    if (hasMoreWrongValues()) {
      throw new AssertionError("The new run returns more wrong values than the baseline.\n" + this);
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

  boolean hasMoreWrongValues() {
    return wrongValues().low() > 0;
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
    long moreWrong =
        pairs.stream()
            .filter(pair -> pair.after().score().wrong() > pair.before().score().wrong())
            .count();
    long reworded =
        pairs.stream().filter(pair -> !pair.before().text().equals(pair.after().text())).count();
    return pairs.size()
        + " paired rows: "
        + better().size()
        + " better, "
        + worse().size()
        + " worse"
        + (moreWrong == 0 ? "" : "; " + moreWrong + " with more wrong values")
        + (reworded == 0 ? "" : "; " + reworded + " of them had another text in the baseline")
        + (unpaired == 0 ? "" : "; " + unpaired + " more are in one run only");
  }

  private String fieldChanges() {
    Map<String, Difference> wrong = wrongValuesByField();
    StringBuilder lines = new StringBuilder();
    accuracyByField()
        .forEach(
            (field, correct) -> {
              Difference bad = requireNonNull(wrong.get(field));
              if (correct.change() != 0 || bad.change() != 0) {
                lines.append(
                    String.format(
                        Locale.ROOT,
                        "\nField %s: correct %+.1f points, wrong %+.1f",
                        Charts.pathName(field),
                        100 * correct.change(),
                        100 * bad.change()));
              }
            });
    return lines.toString();
  }

  /** The figures, and the ids of the first rows that got worse, on several lines. Safe to log. */
  @Override
  public String toString() {
    return "Accuracy: "
        + accuracy()
        + "\nWrong values: "
        + wrongValues()
        + "\nValid: "
        + validRate()
        + fieldChanges()
        + changedSettings().stream().map(change -> "\nSetting " + change).collect(joining())
        + "\n"
        + rowCounts()
        + worsePairs().stream()
            .limit(MOST_ROWS_SHOWN)
            .map(pair -> "\n  " + pair.after() + ", was " + pair.before().outcome())
            .collect(joining());
  }
}
