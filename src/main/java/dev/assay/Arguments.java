package dev.assay;

import static dev.assay.ExtractionError.Kind.BUDGET_EXHAUSTED;
import static dev.assay.ExtractionError.Kind.CANCELLED;
import static dev.assay.ExtractionError.Kind.EMPTY_INPUT;
import static dev.assay.ExtractionError.Kind.TIMEOUT;
import static dev.assay.ExtractionError.Kind.UNREADABLE_INPUT;
import static java.util.Objects.requireNonNull;

import dev.assay.internal.support.json.Json;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks on what an extractor is told. */
final class Arguments {
  /** Values are read recursively, and must fit a thread's default stack. */
  private static final int DEEPEST_NESTING = 500;

  /** As good as for ever, and still a count of nanoseconds that fits a long. */
  private static final Duration LONGEST_TIMEOUT = Duration.ofDays(36_500);

  private static final Pattern BREAKS_A_LINE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

  private Arguments() {}

  static <N extends Comparable<N>> N atLeast(N least, N value, String name) {
    if (value.compareTo(least) < 0) {
      throw new IllegalArgumentException(name + " must be at least " + least + ", got " + value);
    }
    return value;
  }

  /** A word for logs and metric tags. */
  static String label(String text, String name) {
    if (requireNonNull(text, name).isBlank() || BREAKS_A_LINE.matcher(text).find()) {
      throw new IllegalArgumentException(
          name + " must be one line that is not blank, got " + Json.quote(text));
    }
    return text;
  }

  static int nesting(int levels) {
    if (levels > DEEPEST_NESTING) {
      throw new IllegalArgumentException(
          "levels must be at most " + DEEPEST_NESTING + ", got " + levels);
    }
    return atLeast(1, levels, "levels");
  }

  static BigDecimal budget(BigDecimal amount) {
    if (requireNonNull(amount, "amount").signum() <= 0) {
      throw new IllegalArgumentException("amount must be positive, got " + amount.toPlainString());
    }
    return amount;
  }

  static Duration timeout(Duration timeout) {
    if (timeout.isNegative() || timeout.isZero()) {
      throw new IllegalArgumentException("timeout must be positive, got " + timeout);
    }
    return Collections.min(List.of(timeout, LONGEST_TIMEOUT));
  }

  static Set<ExtractionError.Kind> fallbackKinds(ExtractionError.Kind... kinds) {
    Set<ExtractionError.Kind> chosen = Set.copyOf(List.of(kinds));
    for (ExtractionError.Kind kind :
        List.of(EMPTY_INPUT, UNREADABLE_INPUT, TIMEOUT, CANCELLED, BUDGET_EXHAUSTED)) {
      if (chosen.contains(kind)) {
        throw new IllegalArgumentException(
            kind + " ends the whole extraction, so no fallback can follow it; leave it out");
      }
    }
    return chosen;
  }

  static <E> List<E> plus(List<E> list, E element) {
    return Stream.concat(list.stream(), Stream.of(element)).toList();
  }
}
