package dev.assay.internal.schema.rules;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.IllegalFormatException;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The few forms of expression language that constraint messages use. Nothing is ever invoked. */
final class Expressions {
  private static final Pattern CONDITIONAL =
      Pattern.compile(
          "(\\w+)\\s*(?:(==|!=|>=|<=|>|<)\\s*([\\w.-]+))?\\s*\\?\\s*'([^']*)'\\s*:\\s*'([^']*)'");
  private static final Pattern FORMAT =
      Pattern.compile("formatter\\.format\\(\\s*'([^']*)'\\s*,\\s*(\\w+)\\s*\\)");
  private static final Pattern NUMBER = Pattern.compile("-?[0-9]+(\\.[0-9]+)?");

  private Expressions() {}

  /** The expression's value, or an ellipsis if it is of no known form. */
  static String evaluate(String expression, Map<String, @Nullable Object> variables) {
    if (variables.containsKey(expression)) {
      return String.valueOf(variables.get(expression));
    }
    Matcher conditional = CONDITIONAL.matcher(expression);
    if (conditional.matches()) {
      String left = String.valueOf(variables.get(conditional.group(1)));
      boolean holds =
          holds(
              left,
              requireNonNullElse(conditional.group(2), "=="),
              requireNonNullElse(conditional.group(3), "true"));
      return conditional.group(holds ? 4 : 5);
    }
    Matcher format = FORMAT.matcher(expression);
    return format.matches() ? format(format.group(1), variables.get(format.group(2))) : "…";
  }

  private static boolean holds(String left, String operator, String right) {
    boolean numeric = NUMBER.matcher(left).matches() && NUMBER.matcher(right).matches();
    int order =
        numeric ? new BigDecimal(left).compareTo(new BigDecimal(right)) : left.compareTo(right);
    return operator.equals("!=")
        ? order != 0
        : operator.contains(order == 0 ? "=" : order < 0 ? "<" : ">");
  }

  private static String format(String pattern, @Nullable Object value) {
    try {
      return String.format(Locale.ROOT, pattern, value);
    } catch (IllegalFormatException notOfThatType) {
      return String.valueOf(value);
    }
  }
}
