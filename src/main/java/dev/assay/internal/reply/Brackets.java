package dev.assay.internal.reply;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides how far a bracket reaches. It must cope with broken JSON too, or a well-formed part of a
 * broken answer would pass for the answer.
 */
final class Brackets {
  /** A brace opens an object, and is not prose, when a key, a comment or its own end follows. */
  private static final Pattern OBJECT_START =
      Pattern.compile("\\{\\s*+(?:[\"'“”}]|/[/*]|[\\p{L}_][\\p{L}\\p{N}_]{0,60}+\\s*+:)");

  /** Brackets that prose uses for its own ends, though they could begin JSON. */
  private static final Pattern NOTATION =
      Pattern.compile(
          "(?<=\\w)(?<!(?i:json))\\[(?:\\d*+|\"\\w++\")]" // Part[], row[0], row["tags"]
              + "|(?<=[-*] )\\[ ]" // a box to tick
              + "|(?<=([\"'`]))[\\[{]\\1(?=[\\s.,:;)])"); // a bracket that is itself quoted

  private static final String LETTERS_OF_LITERALS = "truefalsn+-.E";

  private final String text;
  private final Matcher objectStart;
  private final Matcher notation;

  /**
   * @param end where the search goes on
   * @param isData whether the stretch was meant as JSON
   */
  record Reach(int end, boolean isData) {}

  Brackets(String text) {
    this.text = text;
    this.objectStart = OBJECT_START.matcher(text);
    this.notation = NOTATION.matcher(text).useTransparentBounds(true);
  }

  /**
   * Once an object has begun, the stretch runs until its brackets balance or the text ends. Until
   * then it may be prose, like {@code [0, 1)}, and stops at the first thing that JSON cannot hold.
   */
  Reach reach(int start) {
    if (notation.region(start, text.length()).lookingAt()) {
      return new Reach(notation.end(), false);
    }
    boolean inObject = false;
    boolean hasElements = false;
    int depth = 0;
    char previous = 0;
    for (int i = start; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '{' && !inObject) {
        inObject = objectStart.region(i, text.length()).lookingAt();
        if (!inObject) {
          return new Reach(Math.max(i, start + 1), hasElements);
        }
      }
      if (c == '{' || c == '[') {
        depth++;
      } else if (c == '}' || c == ']') {
        if (--depth == 0) {
          return new Reach(i + 1, true);
        }
      } else if (c == '"' && !inObject && Character.isDigit(text.charAt(i - 1))) {
        return new Reach(i, hasElements); // inches
      } else if (c == '"' || (c == '\'' && "{[,:".indexOf(previous) >= 0)) {
        hasElements = true;
        i = endOfString(i);
      } else if (c == '/' && (inObject || hasElements || previous == '[') && startsComment(i)) {
        i = endOfComment(i);
        continue;
      } else if (c == ',') {
        hasElements = true;
      } else if (Character.isWhitespace(c)) {
        continue;
      } else if (!inObject && !Character.isDigit(c) && LETTERS_OF_LITERALS.indexOf(c) < 0) {
        return new Reach(i, hasElements);
      }
      previous = c;
    }
    return new Reach(text.length(), inObject || hasElements);
  }

  /** No JSON string spans lines, so a lost quote costs one line and not the rest of the reply. */
  private int endOfString(int opening) {
    char quote = text.charAt(opening);
    int i = opening + 1;
    while (i < text.length() && text.charAt(i) != quote && text.charAt(i) != '\n') {
      i += text.charAt(i) == '\\' ? 2 : 1;
    }
    return i;
  }

  /** The slashes of a URL in prose start no comment. */
  private boolean startsComment(int slash) {
    return text.charAt(slash - 1) != ':'
        && (text.startsWith("//", slash) || text.startsWith("/*", slash));
  }

  private int endOfComment(int slash) {
    String terminator = text.startsWith("//", slash) ? "\n" : "*/";
    int end = text.indexOf(terminator, slash + 2);
    return end < 0 ? text.length() : end + terminator.length() - 1;
  }
}
