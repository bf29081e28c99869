package dev.assay.evaluation;

import dev.assay.ReviewPolicy;
import dev.assay.internal.review.AnswerSize;
import dev.assay.internal.review.CalibratedRule;
import dev.assay.internal.review.Calibration;
import dev.assay.internal.review.JudgedValue;
import dev.assay.internal.review.Thresholds;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes a review policy of a run. */
final class Calibrator {
  private static final Logger LOG = LoggerFactory.getLogger(Evaluation.class);

  private Calibrator() {}

  static ReviewPolicy policyFor(EvaluationResult result, double rate) {
    if (!(rate > 0 && rate < 1)) {
      throw new IllegalArgumentException(
          "The rate must be a share between 0 and 1, such as 0.05, got " + rate);
    }
    if (!result.subject().settings().containsKey("confidence")) {
      throw new IllegalStateException(
          "This run has no confidences; evaluate an extractor that has withConfidence()");
    }
    List<List<RatedValue>> rows =
        result.rows().stream()
            .sorted(Comparator.comparing(RowResult::id))
            .map(RowResult::rated)
            .filter(values -> !values.isEmpty())
            .toList();
    Set<String> declared = result.fields().keySet();
    // A map's keys come from the rows, and so must not be named in the policy.
    Predicate<String> named = field -> declared.contains(field.replaceFirst("\\[]$", ""));
    Calibration calibration = calibration(rows, rate);
    Thresholds thresholds = calibration.thresholds(named);
    double unflagged =
        rows.stream()
            .flatMap(List::stream)
            .mapToInt(rated -> !rated.flagged() && thresholds.accepts(rated.value()) ? 1 : 0)
            .average()
            .orElse(0);
    if (unflagged == 0) {
      OptionalLong needed = calibration.rowsLikelyNeeded(named);
      LOG.warn(
          "{} rows of {} cannot show a rate of {}, so the policy flags every value; {}",
          rows.size(),
          result.subject().title(),
          rate,
          needed.isPresent()
              ? "it would take roughly " + needed.getAsLong() + " rows"
              : "even the most confident values are wrong more often than that");
    }
    AnswerSize largest =
        rows.stream()
            .map(row -> AnswerSize.of(row.stream().map(RatedValue::value).toList()))
            .reduce(AnswerSize.NONE, AnswerSize::max);
    return ReviewPolicy.fromJson(
        new CalibratedRule(
                rate, rows.size(), unflagged, result.subject().settings(), largest, thresholds)
            .toJson()
            .toString());
  }

  private static Calibration calibration(List<List<RatedValue>> rows, double rate) {
    List<List<JudgedValue>> open = rows.stream().map(Calibrator::leftToThePolicy).toList();
    if (open.stream().flatMap(List::stream).allMatch(judged -> judged.value().empty())) {
      throw new IllegalStateException(
          "No row gave a value that has a label and is not flagged already, so there is nothing to"
              + " calibrate on");
    }
    Calibration calibration = new Calibration(open, rate);
    long needed = calibration.rowsNeeded();
    if (rows.size() < needed) {
      throw new IllegalStateException(
          String.format(
              Locale.ROOT,
              "A rate of %s needs at least %d rows like these, even with no wrong value, and %d"
                  + " gave a value; label more rows, or allow a higher rate",
              rate,
              needed,
              rows.size()));
    }
    return calibration;
  }

  static List<JudgedValue> leftToThePolicy(List<RatedValue> row) {
    return row.stream()
        .filter(rated -> !rated.flagged())
        .flatMap(
            rated ->
                rated.correct().map(correct -> new JudgedValue(rated.value(), correct)).stream())
        .toList();
  }
}
