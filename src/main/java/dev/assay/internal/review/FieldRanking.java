package dev.assay.internal.review;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/**
 * The log odds that a value is right, by a logistic regression on its confidence and its field. A
 * model is often sure of a field that it keeps getting wrong, and only labels can show that.
 */
final class FieldRanking {
  /** Keeps the log odds of a confidence of 0 or 1 finite. */
  private static final double MARGIN = 0.005;

  /** Within one field, more confidence must always rank higher. */
  private static final double LEAST_SLOPE = 0.1;

  private static final int SWEEPS = 20;

  /** A weight with a normal prior, and the values that it bears on. */
  private static final class Weight {
    final List<Point> points;
    final ToDoubleFunction<Point> feature;
    final double prior;
    final double precision;
    double value;

    Weight(List<Point> points, ToDoubleFunction<Point> feature, double prior, double precision) {
      this.points = points;
      this.feature = feature;
      this.prior = prior;
      this.precision = precision;
      set(prior);
    }

    /** One step of Newton's method, kept short so that it cannot overshoot far. */
    void improve(double least) {
      double gradient = precision * (prior - value);
      double curvature = precision;
      for (Point point : points) {
        double x = feature.applyAsDouble(point);
        double chance = logistic(point.logOdds);
        gradient += x * ((point.judged.correct() ? 1 : 0) - chance);
        curvature += x * x * chance * (1 - chance);
      }
      set(Math.max(least, value + Math.max(-1, Math.min(1, gradient / curvature))));
    }

    private void set(double next) {
      points.forEach(point -> point.logOdds += (next - value) * feature.applyAsDouble(point));
      value = next;
    }
  }

  private static final class Point {
    final JudgedValue judged;
    final double logit;
    double logOdds;

    Point(JudgedValue judged) {
      this.judged = judged;
      this.logit = logit(judged.value().confidence());
    }
  }

  private final double centre;
  private final Weight slope;
  private final Map<String, Weight> filled;
  private final Map<String, Weight> empty;

  /** Fits it. A field that is not {@code named} is ranked as any other. */
  FieldRanking(List<JudgedValue> values, Predicate<String> named) {
    List<Point> points = values.stream().map(Point::new).toList();
    double mean = points.stream().mapToDouble(point -> point.logit).average().orElse(0);
    this.centre = mean;
    this.slope = new Weight(points, point -> point.logit - mean, 1, 1);
    this.filled = offsets(points, false, named);
    this.empty = offsets(points, true, named);
    List<Weight> offsets = new ArrayList<>(filled.values());
    offsets.addAll(empty.values());
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      offsets.forEach(offset -> offset.improve(Double.NEGATIVE_INFINITY));
      slope.improve(LEAST_SLOPE);
    }
  }

  /** One that all fields share, and one for how far each field departs from that. */
  private Map<String, Weight> offsets(List<Point> all, boolean ofEmpty, Predicate<String> named) {
    List<Point> points =
        all.stream().filter(point -> point.judged.value().empty() == ofEmpty).toList();
    Map<String, Weight> offsets = new TreeMap<>();
    offsets.put(Thresholds.OTHERS, new Weight(points, point -> 1, centre, 0.25));
    points.stream()
        .filter(point -> named.test(point.judged.value().field()))
        .collect(groupingBy(point -> point.judged.value().field()))
        .forEach((field, own) -> offsets.put(field, new Weight(own, point -> 1, 0, 1)));
    return offsets;
  }

  double logOdds(ScoredValue value) {
    return slope.value * (logit(value.confidence()) - centre)
        + offset(value.empty() ? empty : filled, value.field());
  }

  /** The confidences at which each field reaches these log odds. One above 1 is never reached. */
  Thresholds at(double logOdds) {
    return new Thresholds(at(logOdds, filled), at(logOdds, empty));
  }

  private Map<String, Double> at(double logOdds, Map<String, Weight> offsets) {
    Map<String, Double> least = new TreeMap<>();
    for (String field : offsets.keySet()) {
      double logit = centre + (logOdds - offset(offsets, field)) / slope.value;
      least.put(field, Math.max(0, (logistic(logit) - MARGIN) / (1 - 2 * MARGIN)));
    }
    return least;
  }

  private static double offset(Map<String, Weight> offsets, String field) {
    Weight own = field.equals(Thresholds.OTHERS) ? null : offsets.get(field);
    return requireNonNull(offsets.get(Thresholds.OTHERS)).value + (own == null ? 0 : own.value);
  }

  static double logistic(double logOdds) {
    return 1 / (1 + Math.exp(-logOdds));
  }

  private static double logit(double confidence) {
    double inside = MARGIN + (1 - 2 * MARGIN) * confidence;
    return Math.log(inside / (1 - inside));
  }
}
