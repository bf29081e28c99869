package dev.assay.internal.schema;

import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A schema's {@code pattern}: an ECMA-262 expression that is searched for anywhere in a string. */
public final class SchemaPattern {
  private final String expression;
  private final Pattern pattern;

  private SchemaPattern(String expression) {
    this.expression = expression;
    this.pattern = Pattern.compile(inJavaSyntax(expression));
  }

  /**
   * Compiles an expression.
   *
   * @throws PatternSyntaxException if it is not valid
   */
  public static SchemaPattern of(String expression) {
    return new SchemaPattern(expression);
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
   * @throws BoundedMatch.TooCostly if that takes too long to find out
   */
  public boolean isFoundIn(String text) {
    return BoundedMatch.test(expression, text, metered -> pattern.matcher(metered).find());
  }
}
