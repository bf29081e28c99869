package dev.assay.internal.examples;

import java.util.List;

/**
 * What the rows near an input say of one value of one field. Only rows that label the field, and
 * whose text has the words in question, have a say.
 *
 * @param agreeing the ids of those that give the field this value
 * @param disagreeing how many give it another, or none
 */
public record Support(List<String> agreeing, int disagreeing) {
  public static final Support NONE = new Support(List.of(), 0);

  public Support {
    agreeing = List.copyOf(agreeing);
  }

  /** The share that agree, drawn towards a half while there are few. */
  public double share() {
    return (agreeing.size() + 1.0) / (agreeing.size() + disagreeing + 2);
  }
}
