package dev.assay;

/**
 * A rule of your own, judged after the schema and the constraints have passed. It is called from
 * many threads at once, and once for each reply that gets that far.
 *
 * <pre>{@code
 * invoices.withCheck((invoice, input) ->
 *     input.text().contains(invoice.vendor())
 *         ? Verdict.pass()
 *         : Verdict.repair("vendor", "must be spelled as in the document"));
 * }</pre>
 *
 * @param <T> the type of the value
 */
@FunctionalInterface
public interface Check<T> {
  /**
   * Judges a value against the input that it came from.
   *
   * @throws Exception to end the extraction as {@code CHECK_FAILED}; the model is not told
   */
  Verdict check(T value, Input input) throws Exception;
}
