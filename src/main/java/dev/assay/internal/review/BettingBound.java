package dev.assay.internal.review;

import java.util.List;

/**
 * Tests whether at most a given share of accepted values is wrong, with the document as the unit.
 *
 * <p>That share is at most {@code rate} just if a document's mean of {@code wrong − rate ×
 * accepted} is at most zero. Following Waudby-Smith and Ramdas (2024), a gambler bets on each
 * document in turn that this excess is negative. If its mean is not, the wealth is a
 * supermartingale, and by Ville's inequality it grows twentyfold with a chance of 5% at most. That
 * holds for any number of documents, however the values of one depend on each other.
 *
 * @param mostValues the most that one document can have accepted
 */
record BettingBound(double rate, int mostValues) {
  private static final double LOG_TARGET = Math.log(20);

  /** The share of the wealth that a wholly wrong document may cost. */
  private static final double LARGEST_STAKE = 0.9;

  /** What one document had accepted. */
  record Accepted(int values, int wrong) {}

  /** The documents must be in an order that has nothing to do with their values. */
  boolean holdsFor(List<Accepted> documents) {
    double logWealth = 0;
    // Starts as if whole documents failed at the rate itself, which is the widest spread.
    double squares = rate / (1 - rate);
    int seen = 1;
    for (Accepted document : documents) {
      double stake =
          Math.min(LARGEST_STAKE, Math.sqrt(2 * LOG_TARGET * seen / (documents.size() * squares)));
      double excess = excessOf(document);
      logWealth += Math.log1p(-stake * excess);
      if (logWealth >= LOG_TARGET) {
        return true;
      }
      squares += excess * excess;
      seen++;
    }
    return false;
  }

  /** How many documents like these it would take; infinite if they do not meet the rate. */
  double documentsNeeded(List<Accepted> documents) {
    double growth = 0;
    for (double stake = LARGEST_STAKE; stake > 0.01; stake /= 2) {
      growth = Math.max(growth, meanGrowth(documents, stake));
    }
    return Math.ceil(LOG_TARGET / growth);
  }

  private double meanGrowth(List<Accepted> documents, double stake) {
    return documents.stream()
        .mapToDouble(document -> Math.log1p(-stake * excessOf(document)))
        .average()
        .orElse(0);
  }

  /** Scaled so that it is at most 1. */
  private double excessOf(Accepted document) {
    return (document.wrong() - rate * document.values()) / ((1 - rate) * mostValues);
  }
}
