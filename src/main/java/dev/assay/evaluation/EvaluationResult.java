package dev.assay.evaluation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.assay.ReviewPolicy;
import dev.assay.internal.support.Money;
import dev.assay.provider.Usage;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How an extractor did on labelled rows. Immutable. */
public final class EvaluationResult {
  private final Subject subject;
  private final List<RowResult> rows;

  EvaluationResult(Subject subject, List<RowResult> rows) {
    this.subject = subject;
    this.rows = List.copyOf(rows);
  }

  /**
   * Reads what {@link #save} wrote. The rows are not judged again.
   *
   * @throws IOException if the file cannot be read, is damaged, or has a newer format version
   */
  public static EvaluationResult load(Path file) throws IOException {
    return ResultFile.read(file);
  }

  /** Every row, in the order of the file. */
  public List<RowResult> rows() {
    return rows;
  }

  /** The share of rows that are {@linkplain RowResult#isValid() valid}, from 0 to 1. */
  public double validRate() {
    return rows.isEmpty() ? 0 : (double) validRows() / rows.size();
  }

  /** The count over all fields of all rows. */
  public Score score() {
    return new Score(marks().toList());
  }

  /** The count for each field, such as {@code lines[].price}, in the order of first appearance. */
  public Map<String, Score> fields() {
    Map<String, Score> scores = new LinkedHashMap<>();
    marks()
        .collect(groupingBy(Mark::field, LinkedHashMap::new, Collectors.toList()))
        .forEach((field, marks) -> scores.put(field, new Score(marks)));
    return Collections.unmodifiableMap(scores);
  }

  /** The calls that a model answered, repairs included. A reply from a store is no call. */
  public int calls() {
    return rows.stream().mapToInt(row -> row.cost().calls()).sum();
  }

  /** The replies that came from a store, and so add nothing to the calls, tokens and cost. */
  public int storedReplies() {
    return rows.stream().mapToInt(row -> row.cost().storedReplies()).sum();
  }

  /** The tokens of all calls. */
  public Usage usage() {
    return rows.stream().map(row -> row.cost().usage()).reduce(Usage.NONE, Usage::plus);
  }

  /**
   * What all calls cost, at the prices of the time; empty if a model without a price replied. A
   * reply from a store cost nothing.
   */
  public Optional<BigDecimal> cost() {
    return rows.stream().map(row -> row.cost().money()).reduce(Money.ZERO, Money::plus);
  }

  /** The time that the extractions took together. */
  public Duration duration() {
    return rows.stream().map(row -> row.cost().duration()).reduce(Duration.ZERO, Duration::plus);
  }

  /**
   * How this run differs from an earlier one, on the rows whose ids both have. Judge both with the
   * same leniencies.
   *
   * @throws IllegalArgumentException if they share no row
   */
  public Comparison comparedTo(EvaluationResult baseline) {
    return new Comparison(requireNonNull(baseline, "baseline"), this);
  }

  /**
   * The policy that flags least while, with 95% confidence, at most this share of the unflagged
   * values is wrong, on documents like these rows. The rate holds for the values that are returned,
   * and also with the fields left empty counted among them. The same run always gives the same
   * policy; it flags everything if the rows cannot show the rate.
   *
   * @param rate between 0 and 1, such as 0.05
   * @throws IllegalStateException if the extractor had no {@code withConfidence()}, or there are
   *     too few rows for this rate; the message says how many it takes
   */
  public ReviewPolicy calibrate(double rate) {
    return Calibrator.policyFor(this, rate);
  }

  /** Writes JSON for {@link #load}, replacing the file. It holds the rows' texts and values. */
  public void save(Path file) throws IOException {
    ResultFile.write(this, file);
  }

  /**
   * Writes a page with charts and each miss beside its text, in which the places that the values
   * came from are highlighted. It has no script and loads nothing.
   */
  public void writeHtml(Path file) throws IOException {
    Report.of(this).write(file);
  }

  Subject subject() {
    return subject;
  }

  String storedRepliesSuffix() {
    return storedReplies() == 0 ? "" : " and " + storedReplies() + " stored replies";
  }

  long validRows() {
    return rows.stream().filter(RowResult::isValid).count();
  }

  private Stream<Mark> marks() {
    return rows.stream().flatMap(row -> row.marks().stream());
  }

  /** The headline figures on one line. Safe to log. */
  @Override
  public String toString() {
    Score score = score();
    return String.format(
        Locale.ROOT,
        "%s: valid %d/%d, correct fields %.1f%% of %d, wrong values returned %d, %d calls%s, %s%s",
        subject.title(),
        validRows(),
        rows.size(),
        100 * score.accuracy(),
        score.counted(),
        score.wrong(),
        calls(),
        storedRepliesSuffix(),
        usage(),
        Money.suffix(cost()));
  }
}
