package dev.assay.internal.evidence;

import java.util.regex.Pattern;

/** Tells a choice that a text hints at from one that a model picked only to fill the field. */
final class Hints {
  private static final Pattern WORD =
      Pattern.compile("\\p{Lu}?\\p{Ll}{3,}|\\p{Lu}{3,}+(?!\\p{Ll})|\\p{Lo}+|\\p{N}+");

  /** Enough of a word to find it with another ending: "moderate" in "moderately". */
  private static final int STEM = 5;

  private Hints() {}

  /** Whether the text has a number of the choice's name, or a word that starts like one of it. */
  static boolean at(String choice, String text) {
    return WORD.matcher(choice)
        .results()
        .anyMatch(word -> patternOf(word.group()).matcher(text).find());
  }

  private static Pattern patternOf(String word) {
    String regex =
        Character.isDigit(word.charAt(0))
            ? "(?<!\\p{N})" + word + "(?!\\p{N})"
            : "(?<![\\p{Lu}\\p{Ll}])"
                + Pattern.quote(word.substring(0, Math.min(word.length(), STEM)));
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }
}
