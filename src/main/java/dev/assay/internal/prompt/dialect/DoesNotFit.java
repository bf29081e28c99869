package dev.assay.internal.prompt.dialect;

/** Abandons the fitting of a schema from deep inside it. Never leaves this package. */
final class DoesNotFit extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  DoesNotFit(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  Fit unfit() {
    return new Fit.Unfit(reason);
  }
}
