package dev.assay.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.internal.review.Calibration;
import dev.assay.internal.review.JudgedValue;
import dev.assay.internal.review.ScoredValue;
import dev.assay.internal.review.Thresholds;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Calibrates on samples from a population whose true error rates are known exactly. */
class BoundTest {
  private static final double RATE = 0.10;
  private static final int ROWS = 200;
  private static final int FIELDS = 6;
  private static final int SCORES = 20;

  /** Every value that can occur, by score and then by field. All are equally likely. */
  private static final List<ScoredValue> VALUES =
      IntStream.range(0, SCORES * FIELDS)
          .mapToObj(
              i ->
                  ScoredValue.at(
                      "f" + i % FIELDS, false, (Math.floorDiv(i, FIELDS) + 0.5) / SCORES))
          .toList();

  /**
   * Documents with about 82% of their values right.
   *
   * @param together the share whose fields have one score, and fail by one draw
   * @param bias how far the score overrates every other field, and underrates the rest
   */
  private record Population(double together, double bias) {
    double chanceWrong(int value) {
      double logOdds = 6.5 * VALUES.get(value).confidence() - 0.8 + (value % 2 == 0 ? bias : -bias);
      return 1 / (1 + Math.exp(logOdds));
    }

    List<JudgedValue> document(Random random) {
      boolean shared = random.nextDouble() < together;
      int score = random.nextInt(SCORES);
      double draw = random.nextDouble();
      List<JudgedValue> values = new ArrayList<>();
      for (int field = 0; field < FIELDS; field++) {
        int value = FIELDS * (shared ? score : random.nextInt(SCORES)) + field;
        values.add(
            new JudgedValue(
                VALUES.get(value), (shared ? draw : random.nextDouble()) >= chanceWrong(value)));
      }
      return values;
    }

    Trials simulate(int trials, Function<List<List<JudgedValue>>, Predicate<ScoredValue>> method) {
      Random random = new Random(14);
      int broken = 0;
      double unflagged = 0;
      for (int trial = 0; trial < trials; trial++) {
        var accepts = method.apply(Stream.generate(() -> document(random)).limit(ROWS).toList());
        var accepted =
            IntStream.range(0, VALUES.size())
                .filter(i -> accepts.test(VALUES.get(i)))
                .mapToDouble(this::chanceWrong)
                .summaryStatistics();
        broken += accepted.getAverage() > RATE ? 1 : 0;
        unflagged += (double) accepted.getCount() / VALUES.size();
      }
      Trials result = new Trials((double) broken / trials, unflagged / trials);
      System.out.printf(Locale.ROOT, "%s: %s%n", this, result);
      return result;
    }
  }

  private record Trials(double broken, double unflagged) {}

  private static Predicate<ScoredValue> calibrated(List<List<JudgedValue>> rows) {
    return new Calibration(rows, RATE).thresholds(field -> true)::accepts;
  }

  private static Predicate<ScoredValue> withOneThreshold(List<List<JudgedValue>> rows) {
    Thresholds thresholds = new Calibration(rows, RATE).thresholds(field -> false);
    return thresholds::accepts;
  }

  /** The lowest threshold whose one-sided 95% Wilson bound, over single values, meets the rate. */
  private static Predicate<ScoredValue> perValue(List<List<JudgedValue>> rows) {
    int[] values = new int[SCORES];
    int[] wrong = new int[SCORES];
    rows.stream()
        .flatMap(List::stream)
        .forEach(
            judged -> {
              int score = (int) (judged.value().confidence() * SCORES);
              values[score]++;
              wrong[score] += judged.correct() ? 0 : 1;
            });
    int lowest =
        IntStream.range(0, SCORES)
            .filter(
                score -> {
                  int n = IntStream.of(values).skip(score).sum();
                  return IntStream.of(wrong).skip(score).sum()
                      < n * RATE - 1.645 * Math.sqrt(n * RATE * (1 - RATE));
                })
            .findFirst()
            .orElse(SCORES);
    return value -> value.confidence() * SCORES > lowest;
  }

  @Test
  void theBoundHoldsWhereFieldsFailTogetherAndScoresTie() {
    Trials trials = new Population(1, 0).simulate(1_000, BoundTest::calibrated);

    assertThat(trials.broken()).isLessThanOrEqualTo(0.05);
    assertThat(trials.unflagged())
        .as("it must not hold by flagging everything")
        .isGreaterThan(0.25);
  }

  @Test
  void aBoundOverSingleValuesBreaksThere() {
    assertThat(new Population(1, 0).simulate(1_000, BoundTest::perValue).broken())
        .isGreaterThan(0.10);
  }

  @Test
  void rowsThatShowNothingEstimateHowManyWould() {
    Random random = new Random(14);
    Population population = new Population(0.3, 0);
    List<List<JudgedValue>> rows =
        Stream.generate(() -> population.document(random)).limit(5_000).toList();
    Calibration few = new Calibration(rows.subList(0, 100), 0.05);

    int needed = (int) few.rowsLikelyNeeded(field -> true).orElseThrow();

    assertThat(VALUES).noneMatch(few.thresholds(field -> true)::accepts);
    assertThat(VALUES)
        .anyMatch(
            new Calibration(rows.subList(0, needed), 0.05).thresholds(field -> true)::accepts);
  }

  @Test
  void mostValuesStayUnflagged() {
    Trials trials = new Population(0.3, 0).simulate(200, BoundTest::calibrated);

    assertThat(trials.broken()).isLessThanOrEqualTo(0.05);
    assertThat(trials.unflagged()).isGreaterThan(0.6);
  }

  @Test
  void thresholdsByFieldPayWhereTheScoreMisjudgesFields() {
    Population uneven = new Population(0.3, 1.5);

    assertThat(uneven.simulate(200, BoundTest::calibrated).unflagged())
        .isGreaterThan(uneven.simulate(200, BoundTest::withOneThreshold).unflagged() + 0.05);
  }
}
