package dev.assay.internal.evidence.texts;

/** Questions about the spaces and punctuation between two words of a plain text. */
public final class Gaps {
  /** The spaces that a plain text has within a line. */
  public static final String SPACES = " \t" + PlainText.BINDING_SPACE;

  private Gaps() {}

  public static boolean isOneOf(String gap, String characters) {
    return gap.length() == 1 && characters.contains(gap);
  }

  public static boolean isEmptyOrOneOf(String gap, String characters) {
    return gap.length() <= 1 && characters.contains(gap);
  }

  public static boolean hasAnyOf(String gap, String characters) {
    return hasAnyOf(gap, 0, gap.length(), characters);
  }

  /** The offsets may lie outside the text. */
  public static boolean hasAnyOf(String text, int from, int to, String characters) {
    for (int i = Math.max(0, from); i < Math.min(to, text.length()); i++) {
      if (characters.indexOf(text.charAt(i)) >= 0) {
        return true;
      }
    }
    return false;
  }

  /** The gap without its spaces and line ends. */
  public static String marksOf(String gap) {
    StringBuilder marks = new StringBuilder();
    for (int i = 0; i < gap.length(); i++) {
      char c = gap.charAt(i);
      if (c > ' ' && c != PlainText.BINDING_SPACE) {
        marks.append(c);
      }
    }
    return marks.toString();
  }
}
