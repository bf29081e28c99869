package dev.assay.internal.review;

import dev.assay.internal.review.BettingBound.Accepted;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Predicate;

/**
 * Finds the loosest thresholds that labelled rows can vouch for.
 *
 * <p>A fifth of the rows rank the values, and lay out a sequence of ever looser thresholds. The
 * other rows test them in that order, up to the first that fails. A wrong one can then be chosen
 * only if the first wrong one passes its test, so the 5% need not be divided among them.
 */
public final class Calibration {
  private static final int ONE_ROW_IN = 5;
  private static final int MOST_STEPS = 100;

  /** Errors that come together cost a bet more than their number, so the start aims lower. */
  private static final double AIM = 0.7;

  /** Puts a threshold just below the values that it is meant to accept, whatever the rounding. */
  private static final double SLACK = 1e-6;

  private final List<List<JudgedValue>> rows;
  private final double rate;
  private final BettingBound ofFilled;
  private final BettingBound ofAll;

  /**
   * @param rows the values of each row that nothing but a threshold would flag; at least one of
   *     them is not empty
   */
  public Calibration(List<List<JudgedValue>> rows, double rate) {
    // A file may be sorted by kind of document. The seed is fixed so that a result can be repeated.
    this.rows = new ArrayList<>(rows);
    Collections.shuffle(this.rows, new Random(0));
    this.rate = rate;
    AnswerSize most =
        rows.stream()
            .map(row -> AnswerSize.of(row.stream().map(JudgedValue::value).toList()))
            .reduce(AnswerSize.NONE, AnswerSize::max);
    this.ofFilled = new BettingBound(rate, most.filled());
    this.ofAll = new BettingBound(rate, most.all());
  }

  /** The fewest rows like these that could show the rate, if none of their values were wrong. */
  public long rowsNeeded() {
    List<List<JudgedValue>> flawless =
        rows.stream()
            .map(row -> row.stream().map(judged -> new JudgedValue(judged.value(), true)).toList())
            .toList();
    return (long) rowsToShow(flawless, Thresholds.ACCEPT_ALL);
  }

  /**
   * A rough count of the rows with which some threshold would pass; empty if none meets the rate
   * even here. It is doubled, since the best threshold on these rows flatters.
   */
  public OptionalLong rowsLikelyNeeded(Predicate<String> named) {
    List<JudgedValue> values = rows.stream().flatMap(List::stream).toList();
    double fewest =
        sequence(values, new FieldRanking(values, named)).stream()
            .mapToDouble(thresholds -> rowsToShow(rows, thresholds))
            .min()
            .orElseThrow();
    return Double.isInfinite(fewest)
        ? OptionalLong.empty()
        : OptionalLong.of(2 * (long) Math.max(fewest, rows.size()));
  }

  private double rowsToShow(List<List<JudgedValue>> like, Thresholds thresholds) {
    double tested =
        Math.max(
            ofFilled.documentsNeeded(
                accepted(like, value -> !value.empty() && thresholds.accepts(value))),
            ofAll.documentsNeeded(accepted(like, thresholds::accepts)));
    return Math.ceil(tested * ONE_ROW_IN / (ONE_ROW_IN - 1));
  }

  /**
   * The thresholds, which flag everything if none pass. Only {@code named} fields get their own.
   */
  public Thresholds thresholds(Predicate<String> named) {
    int split = rows.size() / ONE_ROW_IN;
    List<JudgedValue> fitting = rows.subList(0, split).stream().flatMap(List::stream).toList();
    List<List<JudgedValue>> testing = rows.subList(split, rows.size());
    Thresholds loosest = Thresholds.FLAG_ALL;
    for (Thresholds next : sequence(fitting, new FieldRanking(fitting, named))) {
      // Both, since fields that are rightly empty must not make up for values that are wrong.
      if (!ofAll.holdsFor(accepted(testing, next::accepts))
          || !ofFilled.holdsFor(
              accepted(testing, value -> !value.empty() && next.accepts(value)))) {
        break;
      }
      loosest = next;
    }
    return loosest;
  }

  private List<Thresholds> sequence(List<JudgedValue> fitting, FieldRanking ranking) {
    List<JudgedValue> bestFirst =
        fitting.stream()
            .sorted(Comparator.comparingDouble(judged -> -ranking.logOdds(judged.value())))
            .toList();
    double[] levels =
        bestFirst.stream()
            .skip(easiestToShow(bestFirst, ranking))
            .mapToDouble(judged -> ranking.logOdds(judged.value()) - SLACK)
            .distinct()
            .toArray();
    List<Thresholds> sequence = new ArrayList<>();
    for (int i = 0; i < levels.length; i += 1 + levels.length / MOST_STEPS) {
      sequence.add(ranking.at(levels[i]));
    }
    sequence.add(Thresholds.ACCEPT_ALL);
    return sequence;
  }

  /**
   * The last value to accept so as to have the most room under the rate. The sequence starts there,
   * since a stricter threshold would accept too little to pass, and so end it at once.
   */
  private int easiestToShow(List<JudgedValue> bestFirst, FieldRanking ranking) {
    int easiest = 0;
    double most = Double.NEGATIVE_INFINITY;
    double roomInAll = 0;
    double roomInFilled = 0;
    for (int i = 0; i < bestFirst.size(); i++) {
      JudgedValue judged = bestFirst.get(i);
      double logOdds = ranking.logOdds(judged.value());
      // The labels alone are too few to be smooth, and the fit alone may be off.
      double room = AIM * rate - (FieldRanking.logistic(-logOdds) + (judged.correct() ? 0 : 1)) / 2;
      roomInAll += room / ofAll.mostValues();
      roomInFilled += judged.value().empty() ? 0 : room / ofFilled.mostValues();
      boolean endsTie =
          i + 1 == bestFirst.size() || ranking.logOdds(bestFirst.get(i + 1).value()) < logOdds;
      if (endsTie && Math.min(roomInAll, roomInFilled) > most) {
        most = Math.min(roomInAll, roomInFilled);
        easiest = i;
      }
    }
    return easiest;
  }

  private static List<Accepted> accepted(
      List<List<JudgedValue>> rows, Predicate<ScoredValue> accepts) {
    List<Accepted> documents = new ArrayList<>();
    for (List<JudgedValue> row : rows) {
      int values = 0;
      int wrong = 0;
      for (JudgedValue judged : row) {
        if (accepts.test(judged.value())) {
          values++;
          wrong += judged.correct() ? 0 : 1;
        }
      }
      documents.add(new Accepted(values, wrong));
    }
    return documents;
  }
}
