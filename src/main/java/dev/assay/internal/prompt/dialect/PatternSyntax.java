package dev.assay.internal.prompt.dialect;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The regular expressions that a server can be given. Engines match a whole string where JSON
 * Schema searches in it, so they get anchored expressions only.
 */
enum PatternSyntax {
  NONE,
  /** What llama.cpp's converter is known to get right. Other syntax can crash the server. */
  PLAIN,
  /** No lookaround, back-reference, boundary, flag or Unicode property. */
  REGULAR,
  ANY;

  private static final int LONGEST = 500;
  private static final int LARGEST_COUNT = 256;

  private static final Pattern IRREGULAR =
      Pattern.compile("\\(\\?[^:]|\\\\[0-9A-CE-RT-VX-Zabceghkpz]|[*+?}]\\+");
  private static final Pattern ESCAPE_OR_CLASS =
      Pattern.compile("\\\\.|\\[(?:\\\\.|[^]\\\\])*+]", Pattern.DOTALL);
  private static final Pattern INNERMOST_GROUP = Pattern.compile("\\([^()]*+\\)");

  /**
   * One character that needs no escape in a JSON string, since the grammar writes it as it is: a
   * literal, or a class of literals and ranges.
   */
  private static final Pattern CHARACTER =
      Pattern.compile(
          "[\\w @#%&=:;,/<>!~'-]|\\[(?!])-?(?:[a-z]-[a-z]|[A-Z]-[A-Z]|[0-9]-[0-9]|[\\w"
              + " @#%=:;,/<>!~'.+*?()$])*+-?]");

  private static final Pattern ESCAPED = Pattern.compile("\\\\[$.\\[\\]()|{}*+?^]");
  private static final Pattern QUANTIFIER =
      Pattern.compile("[*+?]|\\{([0-9]{1,3})(?:,([0-9]{1,3})?)?}");

  boolean takes(String pattern) {
    return switch (this) {
      case NONE -> false;
      case PLAIN -> isAnchored(pattern) && new Plain(pattern).isPlain();
      case REGULAR -> isAnchored(pattern) && !IRREGULAR.matcher(pattern).find();
      case ANY -> true;
    };
  }

  /** {@code ^a|b$} is not anchored, and neither is {@code ^a\$}. */
  private static boolean isAnchored(String pattern) {
    if (pattern.length() > LONGEST) {
      return false;
    }
    String outline = ESCAPE_OR_CLASS.matcher(pattern).replaceAll("x");
    while (INNERMOST_GROUP.matcher(outline).find()) {
      outline = INNERMOST_GROUP.matcher(outline).replaceAll("x");
    }
    return outline.startsWith("^") && outline.endsWith("$") && !outline.contains("|");
  }

  /** Reads what lies between the anchors. */
  private static final class Plain {
    /** What a piece can match: whether the empty string, and how many characters it spells out. */
    private record Extent(boolean empty, int size) {}

    private final String body;
    private int position;
    private boolean plain = true;

    Plain(String anchored) {
      body = anchored.substring(1, anchored.length() - 1);
    }

    boolean isPlain() {
      sequence();
      return plain && position == body.length();
    }

    private Extent alternatives() {
      Extent all = sequence();
      while (skip('|')) {
        Extent next = sequence();
        all = new Extent(all.empty() || next.empty(), Math.max(all.size(), next.size()));
      }
      return all;
    }

    private Extent sequence() {
      Extent all = new Extent(true, 0);
      for (Extent next = piece(); next != null; next = piece()) {
        all = new Extent(all.empty() && next.empty(), all.size() + next.size());
      }
      plain &= all.size() > 0;
      return all;
    }

    private @Nullable Extent piece() {
      if (skip('(')) {
        Extent group = alternatives();
        plain &= skip(')');
        return quantified(group);
      }
      // A quantifier after an escape would be applied to all the text before it, so none is read.
      if (read(ESCAPED) != null) {
        return new Extent(false, 1);
      }
      return read(CHARACTER) == null ? null : quantified(new Extent(false, 1));
    }

    private Extent quantified(Extent atom) {
      Matcher quantifier = read(QUANTIFIER);
      if (quantifier == null) {
        return atom;
      }
      // Repeating what may be empty makes a grammar left-recursive.
      plain &= !atom.empty() || quantifier.group().equals("?");
      if (quantifier.group(1) == null) {
        return new Extent(!quantifier.group().equals("+"), atom.size());
      }
      int least = Integer.parseInt(quantifier.group(1));
      int most = quantifier.group(2) == null ? least : Integer.parseInt(quantifier.group(2));
      plain &= most >= Math.max(least, 1) && most * atom.size() <= LARGEST_COUNT;
      return new Extent(least == 0, plain ? most * atom.size() : 1);
    }

    private boolean skip(char expected) {
      boolean found = position < body.length() && body.charAt(position) == expected;
      position += found ? 1 : 0;
      return found;
    }

    private @Nullable Matcher read(Pattern token) {
      Matcher matcher = token.matcher(body).region(position, body.length());
      if (!matcher.lookingAt()) {
        return null;
      }
      position = matcher.end();
      return matcher;
    }
  }
}
