package dev.assay.internal.prompt.dialect;

/** Whether a mode can carry a schema to a server. */
public sealed interface Fit {
  /** It can, in this form. */
  record Fits(WireSchema wire) implements Fit {}

  /** It cannot, for a reason that the trace shows, such as "the schema is recursive". */
  record Unfit(String reason) implements Fit {}
}
