package dev.assay;

import dev.assay.provider.Mode;

/** A mode that a model offers, but that was passed over for a weaker one. Immutable. */
public final class StepDown {
  private final String model;
  private final Mode from;
  private final Mode to;
  private final String reason;

  StepDown(String model, Mode from, Mode to, String reason) {
    this.model = model;
    this.from = from;
    this.to = to;
    this.reason = reason;
  }

  /** The model concerned. */
  public String model() {
    return model;
  }

  /** The mode that was left. */
  public Mode from() {
    return from;
  }

  /** The next mode on offer. */
  public Mode to() {
    return to;
  }

  /**
   * Why: the schema does not fit, or the server rejected or ignored the mode. It may quote the
   * server.
   */
  public String reason() {
    return reason;
  }

  /** Leaves out the reason. Safe to log. */
  @Override
  public String toString() {
    return "StepDown[" + from + " to " + to + "]";
  }
}
