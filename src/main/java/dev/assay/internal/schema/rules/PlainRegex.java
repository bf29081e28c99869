package dev.assay.internal.schema.rules;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a Java regular expression in the plainest syntax that means the same in JSON Schema:
 * {@code (?:} and {@code \d} crash some engines, and a schema's pattern is not anchored by itself.
 */
final class PlainRegex {
  private static final Pattern QUANTIFIER = Pattern.compile("([*+?]|\\{[0-9]+(,[0-9]*)?})\\??");
  private static final Pattern GROUP =
      Pattern.compile("\\((\\?:|\\?<[a-zA-Z][a-zA-Z0-9]*>|(?!\\?))");
  private static final Map<Character, String> CLASSES =
      Map.of('d', "0-9", 'w', "A-Za-z0-9_", 's', " \\t\\n\\v\\f\\r");
  private static final String SYNTAX = "^$\\.*+?()[]{}|";

  private final String regex;
  private final StringBuilder out = new StringBuilder();
  private int position;

  private PlainRegex(String regex) {
    this.regex = regex;
  }

  /**
   * The anchored equivalent, unless the expression uses something that only Java has.
   *
   * @throws IllegalArgumentException if it is no regular expression
   */
  static Optional<String> of(String regex) {
    PlainRegex rewrite = new PlainRegex(Pattern.compile(regex).pattern());
    while (rewrite.position < regex.length()) {
      if (!rewrite.term()) {
        return Optional.empty();
      }
    }
    return Optional.of("^(" + rewrite.out + ")$");
  }

  private boolean term() {
    Matcher quantifier = take(QUANTIFIER);
    if (quantifier != null) {
      // Laziness cannot change whether a whole string matches; possessiveness can.
      out.append(quantifier.group(1));
      return !lookingAt(QUANTIFIER);
    }
    if (take(GROUP) != null) {
      out.append('(');
      return true;
    }
    boolean atStart = position == 0;
    char c = regex.charAt(position++);
    switch (c) {
      case '(' -> {
        return false;
      }
      case '^' -> {
        return atStart && !lookingAt(QUANTIFIER);
      }
      case '$' -> {
        return position == regex.length();
      }
      case '[' -> {
        return characterClass();
      }
      case '\\' -> {
        return escape();
      }
      case ']', '}' -> out.append('\\').append(c);
      default -> out.append(c);
    }
    return true;
  }

  private boolean escape() {
    char c = regex.charAt(position++);
    String members = CLASSES.get(Character.toLowerCase(c));
    if (members != null) {
      out.append(Character.isUpperCase(c) ? "[^" : "[").append(members).append(']');
      return true;
    }
    boolean isControl = "tnrf".indexOf(c) >= 0;
    out.append(isControl || SYNTAX.indexOf(c) >= 0 ? "\\" : "").append(c);
    return isControl || !Character.isLetterOrDigit(c);
  }

  private boolean characterClass() {
    boolean negated = regex.startsWith("^", position);
    position += negated ? 1 : 0;
    StringBuilder members = new StringBuilder();
    boolean hyphen = false;
    boolean rangeCanStart = false;
    do {
      char c = regex.charAt(position++);
      if (c == '[' || c == ']' || regex.startsWith("&&", position - 1)) {
        return false;
      }
      boolean escaped = c == '\\';
      c = escaped ? regex.charAt(position++) : c;
      boolean endsRange = members.toString().endsWith("-");
      if (escaped && CLASSES.containsKey(c)) {
        members.append(CLASSES.get(c));
        rangeCanStart = false;
      } else if (c == '-' && !escaped && rangeCanStart && !regex.startsWith("]", position)) {
        members.append(c);
        rangeCanStart = false;
      } else if (c == '-') {
        if (endsRange || (regex.startsWith("-", position) && !regex.startsWith("-]", position))) {
          return false;
        }
        hyphen = true;
        rangeCanStart = false;
      } else if (escaped && Character.isLetterOrDigit(c) && "tnrf".indexOf(c) < 0) {
        return false;
      } else {
        members
            .append(
                (escaped && "tnrf\\[]".indexOf(c) >= 0) || (c == '^' && members.isEmpty())
                    ? "\\"
                    : "")
            .append(c);
        rangeCanStart = !endsRange;
      }
    } while (!regex.startsWith("]", position));
    position++;
    // A hyphen needs no escape in last place, and engines disagree about the escape.
    out.append(negated ? "[^" : "[").append(members).append(hyphen ? "-]" : "]");
    return true;
  }

  private boolean lookingAt(Pattern token) {
    return token.matcher(regex).region(position, regex.length()).lookingAt();
  }

  private @Nullable Matcher take(Pattern token) {
    Matcher matcher = token.matcher(regex).region(position, regex.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    position = matcher.end();
    return matcher;
  }
}
