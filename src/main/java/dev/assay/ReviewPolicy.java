package dev.assay;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.review.CalibratedRule;
import dev.assay.internal.storage.DocumentFile;
import dev.assay.internal.storage.Stored;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Says which values a person must look at, so that with 95% confidence at most {@link #errorRate()}
 * of the rest are wrong, on documents like the labelled rows that it was calibrated on. Immutable.
 *
 * <pre>{@code
 * ReviewPolicy policy = Evaluation.of(Path.of("checked.jsonl")).run(invoices).calibrate(0.05);
 * List<Issue> doubts = invoices.withReview(policy).extract(text).trace().needsReview();
 * }</pre>
 */
public final class ReviewPolicy {
  private final CalibratedRule rule;

  private ReviewPolicy(CalibratedRule rule) {
    this.rule = rule;
  }

  /**
   * Reads what {@link #save} wrote.
   *
   * @throws IOException if the file cannot be read, is damaged, or has a newer format version
   */
  public static ReviewPolicy load(Path file) throws IOException {
    return new ReviewPolicy(CalibratedRule.read(DocumentFile.read(file)));
  }

  /**
   * Reads what {@link #toJson()} or {@link #save} wrote, from a resource or a database, say.
   *
   * @throws IllegalArgumentException if it is anything else, naming the cause
   */
  public static ReviewPolicy fromJson(String json) {
    try {
      return new ReviewPolicy(
          CalibratedRule.read(Stored.parse(requireNonNull(json, "json"), "review policy")));
    } catch (IOException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  /** Writes JSON for {@link #load}, replacing the file. It holds no text or value of the rows. */
  public void save(Path file) throws IOException {
    DocumentFile.write(file, rule.toJson());
  }

  /** What {@link #save} writes, on one line. */
  public String toJson() {
    return rule.toJson().toString();
  }

  /** The share of unflagged values that may be wrong, from 0 to 1. */
  public double errorRate() {
    return rule.rate();
  }

  /**
   * The share of the labelled rows' values and empty fields that it leaves unflagged. It is 0 if
   * the rows could not show the rate for any of them, so that everything is flagged.
   */
  public double unflaggedShare() {
    return rule.unflagged();
  }

  CalibratedRule rule() {
    return rule;
  }

  /** The rate, the share unflagged and the number of rows. Safe to log. */
  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "ReviewPolicy[%.1f%% of values unflagged, at most %.2f%% of them wrong, from %d rows]",
        100 * unflaggedShare(),
        100 * errorRate(),
        rule.rows());
  }
}
