package dev.assay.internal.schema;

/** The code behind a rule threw. That is no fault of the model's, so it is not repaired. */
public final class RuleFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The message names the rule, and is safe to log. */
  public RuleFailure(String message, Throwable cause) {
    super(message, cause);
  }
}
