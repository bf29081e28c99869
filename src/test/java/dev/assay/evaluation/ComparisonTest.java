package dev.assay.evaluation;

import static dev.assay.evaluation.Runs.PARTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.Extractor;
import dev.assay.evaluation.PairedInterval.Count;
import dev.assay.provider.Mode;
import dev.assay.support.Part;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ComparisonTest {
  private static final String HALF = "{'name':'hinge','qty':7}";

  @TempDir Path folder;

  /** A run in which the first {@code spoiled} rows get this reply, and the rest are correct. */
  private EvaluationResult run(int rows, int spoiled, String reply) throws IOException {
    String[] replies =
        IntStream.range(0, rows)
            .mapToObj(i -> i < spoiled ? reply : Part.GOOD)
            .toArray(String[]::new);
    return Runs.run(Runs.hinges(folder, rows), PARTS, replies);
  }

  @Test
  void aClearLossFailsWithTheRowsThatGotWorse() throws IOException {
    Comparison comparison = run(40, 16, HALF).comparedTo(run(40, 1, Part.BAD));

    assertThat(comparison.accuracy().change()).isCloseTo(-0.175, within(1e-9));
    assertThat(comparison.better()).extracting(RowResult::id).containsExactly("0");
    assertThat(comparison.worse()).hasSize(15);
    assertThatThrownBy(comparison::assertNoRegression)
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("97.5% to 80.0%", "\"1\": 1 of 2 correct, was 2 of 2 correct");
  }

  @Test
  void agreesWithAStudentIntervalWorkedByHand() throws IOException {
    // Ten changes of -1 and thirty of 0, with -1 and +1 added; t(41) is 2.019541.
    double mean = -10 / 42.0;
    double margin = 2.019541 * Math.sqrt((12 - 42 * mean * mean) / 41 / 42);

    Difference valid = run(40, 10, Part.BAD).comparedTo(run(40, 0, "")).validRate();

    assertThat(valid.low()).isCloseTo(mean - margin, within(1e-5));
    assertThat(valid.high()).isCloseTo(mean + margin, within(1e-5));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void aHandfulOfRowsProvesNothing(int rows) throws IOException {
    Comparison comparison = run(rows, rows, Part.BAD).comparedTo(run(rows, 0, ""));

    assertThat(comparison.accuracy().low()).isEqualTo(-1);
    assertThat(comparison.accuracy().high()).isPositive();
    comparison.assertNoRegression();
  }

  @Test
  void rulingOutALossTakesEnoughRows() throws IOException {
    EvaluationResult few = run(10, 0, "");
    EvaluationResult many = run(60, 0, "");

    many.comparedTo(many).assertLossAtMost(0.05);
    assertThatThrownBy(() -> few.comparedTo(few).assertLossAtMost(0.05))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("do not rule out a loss of more than 5.0 points");
  }

  @Test
  void pairsByIdAndNotByPosition() throws IOException {
    EvaluationResult baseline = run(3, 1, HALF);
    Evaluation reordered =
        Runs.of(folder, Runs.row(1, Part.GOOD), Runs.row("new", Part.GOOD), Runs.row(0, Part.GOOD));

    Comparison comparison =
        Runs.run(reordered, PARTS, Part.GOOD, Part.BAD, HALF).comparedTo(baseline);

    assertThat(comparison.accuracy().change()).isZero();
    assertThat(comparison.worse()).isEmpty();
    assertThat(comparison.unpaired()).containsExactly("2", "new");
  }

  @Test
  void findingNothingWhereThereIsNothingIsBetterThanInventing() throws IOException {
    Evaluation evaluation = Runs.of(folder, Runs.row("none", "null"), Runs.row("one", Part.GOOD));
    String nothing = "{'not_found':'no parts'}";
    EvaluationResult inventing = Runs.run(evaluation, PARTS, Part.GOOD, Part.GOOD);
    Extractor<Part> abstaining = PARTS.withAbstention().withMode(Mode.PROMPTED);

    EvaluationResult result = Runs.run(evaluation, abstaining, nothing, nothing);

    assertThat(result.rows()).extracting(RowResult::isValid).containsExactly(true, false);
    assertThat(result.rows().get(0)).hasToString("\"none\": NOT_FOUND, as labelled");
    assertThat(result.rows().get(0).answer()).isEmpty();
    assertThat(result.comparedTo(inventing).better())
        .extracting(RowResult::id)
        .containsExactly("none");
    assertThat(result.comparedTo(inventing).worse())
        .extracting(RowResult::id)
        .containsExactly("one");
  }

  @Test
  void saysWhenAnIdStandsForAnotherText() throws IOException {
    EvaluationResult baseline = run(2, 0, "");
    Evaluation edited =
        Runs.of(folder, Runs.row(0, Part.GOOD), Runs.row(1, Part.GOOD).replace("text of", "not"));

    assertThat(Runs.run(edited, PARTS, Part.GOOD, Part.GOOD).comparedTo(baseline).toString())
        .contains("1 of them had another text in the baseline");
  }

  @Test
  void runsWithNoRowInCommonAreRefused() throws IOException {
    EvaluationResult other = Runs.run(Runs.of(folder, Runs.row("x", Part.GOOD)), PARTS, Part.GOOD);

    assertThatIllegalArgumentException().isThrownBy(() -> run(2, 0, "").comparedTo(other));
  }

  /**
   * Rows have 1 to 8 values, of which 80% are right; the new run loses whole rows at a known rate.
   */
  @ParameterizedTest
  @CsvSource({"3, 0.3", "5, 0.1", "10, 0.02", "10, 0.5", "20, 0.15", "40, 0.1", "200, 0.05"})
  void theIntervalHoldsTheTruthAsOftenAsItSays(int rows, double lossRate) {
    Random random = new Random(rows);
    int trials = 2_000;
    int covered = 0;
    for (int trial = 0; trial < trials; trial++) {
      List<Count> before = new ArrayList<>();
      List<Count> after = new ArrayList<>();
      for (int row = 0; row < rows; row++) {
        int values = 1 + random.nextInt(8);
        int right = (int) random.doubles(values).filter(draw -> draw < 0.8).count();
        before.add(new Count(right, values));
        after.add(new Count(random.nextDouble() < lossRate ? 0 : right, values));
      }
      PairedInterval interval = PairedInterval.between(before, after);
      double truth = -0.8 * lossRate;
      covered += interval.low() <= truth && truth <= interval.high() ? 1 : 0;
    }

    assertThat((double) covered / trials).isGreaterThan(0.94);
  }
}
