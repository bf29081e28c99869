package dev.assay.evaluation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/**
 * A way in which an answer may differ from its label and still be correct. Equal values are always
 * correct, and a value is never correct against none. Immutable.
 */
public final class Leniency {
  /** Marks stay, since in many scripts they are the vowels. */
  private static final Pattern NO_LETTER_OR_DIGIT = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]");

  private final Tolerance tolerance;

  private Leniency(boolean anyOrder, BiPredicate<JsonNode, JsonNode> accepts) {
    this.tolerance = new Tolerance("", anyOrder, accepts);
  }

  /**
   * Compares strings on their letters and digits alone, in any case, so {@code ACME, Inc.} is
   * {@code acme inc}. Numbers are not touched, nor strings that have no letter or digit.
   */
  public static Leniency lettersAndDigits() {
    return ofText((label, answer) -> !plain(label).isEmpty() && plain(label).equals(plain(answer)));
  }

  private static String plain(String text) {
    String folded = text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    String composed = Normalizer.normalize(folded, Normalizer.Form.NFC);
    // Which small sigma is written depends on the spaces around it.
    return NO_LETTER_OR_DIGIT.matcher(composed).replaceAll("").replace('ς', 'σ');
  }

  /** Compares lists in any order. Sets always are. */
  public static Leniency anyOrder() {
    return new Leniency(true, (label, answer) -> false);
  }

  /** Your own test of two strings that differ: the label, then the answer. */
  public static Leniency ofText(BiPredicate<String, String> accepts) {
    requireNonNull(accepts, "accepts");
    return new Leniency(
        false,
        (label, answer) ->
            label.isTextual()
                && answer.isTextual()
                && accepts.test(label.asText(), answer.asText()));
  }

  /** Your own test of two numbers that differ: the label, then the answer. */
  public static Leniency ofNumbers(BiPredicate<BigDecimal, BigDecimal> accepts) {
    requireNonNull(accepts, "accepts");
    return new Leniency(
        false,
        (label, answer) ->
            label.isNumber()
                && answer.isNumber()
                && accepts.test(label.decimalValue(), answer.decimalValue()));
  }

  Tolerance at(String path) {
    return tolerance.at(path);
  }
}
