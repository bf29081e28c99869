package dev.assay.internal.reply;

import dev.assay.internal.support.json.Problem;

/** What stood between a reply and plain JSON. Whether to forgive it is the caller's decision. */
public enum Wrapping {
  CODE_FENCE("the JSON is in a code fence"),
  SURROUNDING_TEXT("there is prose around the JSON"),
  REASONING_BLOCK("there is reasoning beside the JSON"),
  LOOSE_SYNTAX("the JSON has a trailing comma, a comment or single quotes");

  private final String complaint;

  Wrapping(String complaint) {
    this.complaint = complaint;
  }

  /** What to tell the model when this is not forgiven. */
  public Problem problem() {
    return Problem.ofReply(Problem.WRAPPING, complaint + "; send plain JSON alone");
  }
}
