package dev.assay.internal.evidence.confidence;

/**
 * Something that speaks for or against a value, with a strength of at most 1. Where a strength may
 * be negative, it speaks the other way. A signal that is not to be had counts for nothing.
 */
public enum Signal {
  /** There is a value. */
  FILLED(1.2),
  /** There is none. */
  EMPTY(1.5),

  /** A text, a number or a date that the source does not have. */
  NOT_IN_SOURCE(-3.0),
  /** The share of a choice's name that the source has. */
  NAMED(1.5),
  /** The source names another choice too, or another field has this one among its own. */
  AMBIGUOUS_CHOICE(-1.5),
  /** A boolean, for which the source has no place. */
  BOOLEAN(-0.5),
  /** From -1 to 1, whether a boolean is false just where a negation goes before its name. */
  POLARITY(2.0),
  /** The field's description has the value, as an example of one. */
  DESCRIBED(1.0),
  /** The field's name stands beside the value. */
  LABELLED(0.6),
  /** The value fills its lines. */
  WHOLE_LINES(0.3),
  /** The value has many words, and so many ways to be slightly wrong. */
  LONG(-1.2),
  /** The value is a run of phrases with commas, and the run goes on before or after it. */
  CUT_OFF(-2.0),
  /** The share of a one-line text that the value takes up. */
  MOST_OF_TEXT(-2.0),
  /** The source has other numbers, or other dates. */
  RIVALS(-1.8),
  /** The source has the value more than once. */
  REPEATED(1.0),
  /** The share of its stretch of text that another field claims too. */
  SHARED_PLACE(-1.3),
  /** The field is empty, though the source has its name or one of its choices. */
  OVERLOOKED(-3.0),

  /** How far OCR doubts the least sure of the value's words. */
  ILLEGIBLE(-3.0),
  /** The source has the value only if OCR slipped. */
  MISREAD(-1.5),

  /** The model gave a value, which was dropped. */
  DROPPED(-0.2),
  /** The value is the type's default. */
  DEFAULTED(-0.5),
  /** The value was changed after a question or a repair. */
  REPAIRED(-1.0),
  /** The parts of a long text gave different values. */
  CONFLICT(-1.0),

  /** From -1 to 1, how likely the model found its own tokens. */
  LIKELY(1.2),

  /** From -1 to 1, whether the examples that have these words give the field this value. */
  EXAMPLES_AGREE(3.0),
  /** From -1 to 1, whether the nearest examples fill the field, or leave it empty, as this does. */
  FILLED_ALIKE(1.3),
  /** From -1 to 1, whether the words on each side are those beside the field in an example. */
  PLACED_ALIKE(0.5),
  /** How far the value's length is from the field's in the examples. */
  ODD_LENGTH(-1.4);

  /** What the signal, at full strength, adds to the log-odds that the value is right. */
  final double weight;

  Signal(double weight) {
    this.weight = weight;
  }
}
