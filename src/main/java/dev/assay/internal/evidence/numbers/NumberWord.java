package dev.assay.internal.evidence.numbers;

/**
 * A word of which a language builds its numbers.
 *
 * @param shortSpelling its exact letters if it is so short that it may be another word, or else ""
 */
record NumberWord(String language, Role role, long value, String shortSpelling) {
  private static final int LONGEST_SHORT = 4;

  enum Role {
    /** "six", "doscientos". */
    CARDINAL,
    /** "sixth", or a year read in halves. Nothing can be added to it. */
    FINAL,
    /** "hundred". */
    MULTIPLIER,
    /** "cents", "тысячи": a multiplier that is no number by itself. */
    PLURAL,
    /** The form that a cardinal takes after a larger one. */
    CONTINUATION,
    /** "and". */
    CONNECTOR,
    /** "point". */
    POINT,
    /** "minus". */
    MINUS
  }

  static NumberWord of(String language, Role role, long value, String spelling) {
    boolean isShort =
        spelling.length() <= LONGEST_SHORT
            && spelling.chars().allMatch(c -> c < 0x250 || c / 0x100 == 0x1E);
    return new NumberWord(language, role, value, isShort ? spelling : "");
  }

  boolean multiplies() {
    return role == Role.MULTIPLIER || role == Role.PLURAL;
  }
}
