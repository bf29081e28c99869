package dev.assay.internal.schema;

import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A schema's {@code pattern}: an ECMA-262 expression that is searched for anywhere in a string. The
 * search is bounded, since some expressions take exponential time or a stack frame per character.
 */
public final class SchemaPattern {
  private static final long BASE_STEPS = 1_000_000;
  private static final long STEPS_PER_CHARACTER = 100;

  private final Pattern pattern;

  /** The search was given up, so it is not known whether the string matches. */
  public static final class TooCostly extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private TooCostly() {
      super(null, null, false, false);
    }
  }

  private SchemaPattern(Pattern pattern) {
    this.pattern = pattern;
  }

  /**
   * Compiles an expression.
   *
   * @throws PatternSyntaxException if it is not valid
   */
  public static SchemaPattern of(String expression) {
    return new SchemaPattern(Pattern.compile(inJavaSyntax(expression)));
  }

  /** Java's {@code $} also matches before a last line break, and its classes nest and intersect. */
  private static String inJavaSyntax(String expression) {
    StringBuilder java = new StringBuilder();
    boolean inClass = false;
    for (int i = 0; i < expression.length(); i++) {
      char c = expression.charAt(i);
      if (c == '\\' && i + 1 < expression.length()) {
        java.append(c).append(expression.charAt(++i));
      } else if (inClass) {
        java.append(c == '[' || c == '&' ? "\\" : "").append(c);
        inClass = c != ']';
      } else if (expression.startsWith("[^]", i)) {
        java.append("[\\s\\S]");
        i += 2;
      } else {
        java.append(c == '$' ? "\\z" : String.valueOf(c));
        inClass = c == '[';
      }
    }
    return java.toString();
  }

  /**
   * Whether the text holds a match.
   *
   * @throws TooCostly if that takes too long to find out
   */
  public boolean isFoundIn(String text) {
    try {
      return pattern.matcher(new Metered(text)).find();
    } catch (StackOverflowError e) {
      throw new TooCostly();
    }
  }

  private static final class Metered implements CharSequence {
    private final String text;
    private long stepsLeft;

    Metered(String text) {
      this.text = text;
      this.stepsLeft = BASE_STEPS + STEPS_PER_CHARACTER * text.length();
    }

    @Override
    public char charAt(int index) {
      if (--stepsLeft < 0) {
        throw new TooCostly();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
