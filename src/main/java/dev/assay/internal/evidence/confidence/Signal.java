package dev.assay.internal.evidence.confidence;

/** Something that speaks for or against a value. Each has a strength from 0 to 1. */
enum Signal {
  /** There is a value. */
  FILLED(1.0),
  /** The source has the value. */
  IN_SOURCE(0.5),
  /** A text, a number or a date that the source does not have. */
  NOT_IN_SOURCE(-2.5),
  /** Its place is a whole line, or several. */
  WHOLE_LINES(0.8),
  /** Another field claims the same stretch of text. */
  SHARED_PLACE(-2.0),
  /** There is no value. */
  EMPTY(1.5),
  /** The model gave a value, which was dropped. */
  DROPPED(-0.7),
  /** The value is the type's default. */
  DEFAULTED(-0.5),
  /** The value was changed to pass a rule. */
  REPAIRED(-1.2),
  /** The parts of a long text gave different values. */
  CONFLICT(-1.0),
  /** How unlikely the model found its own tokens. */
  SURPRISE(-3.0);

  /** What the signal, at full strength, adds to the log-odds that the value is right. */
  final double weight;

  Signal(double weight) {
    this.weight = weight;
  }
}
