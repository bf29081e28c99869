package dev.assay.internal.reply;

import dev.assay.internal.support.json.Flaw;
import dev.assay.internal.support.json.IssueFactory;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One pass over a reply, which sorts it into reasoning, candidates and the rest. */
final class Scan {
  private static final String STRING = "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"";
  private static final String KEY = "[\"'][^\"'\\n]{0,200}+[\"']\\s*+:";

  /** More members follow, so the value before them was closed too early or is itself a member. */
  private static final Pattern MORE_MEMBERS =
      Pattern.compile("[\\s}\\]]*+(?:,\\s*+" + KEY + "|" + KEY + "[^{}\\[\\]]*+})");

  /** The same for a list. Prose goes on after a comma too, but not up to a closing bracket. */
  private static final Pattern MORE_ELEMENTS =
      Pattern.compile("(?:\\s*+,\\s*+(?:" + STRING + "|[\\w.+-]++))++\\s*+]");

  /** A string on a line of its own may be the whole answer, and is not to be looked into. */
  private static final Pattern STRING_LINE = Pattern.compile(STRING + "[ \\t`]*+(?:\\R|\\z)");

  private static final Pattern CLOSING_BRACE = Pattern.compile("\\s*+}");

  private final String text;
  private final Function<String, Finding> parser;
  private final Brackets brackets;
  private final ReasoningTag.Search tags;
  private final List<Candidate> candidates = new ArrayList<>();
  private final BitSet reasoning = new BitSet();
  private int reasoningEnd;

  Scan(String text, Function<String, Finding> parser) {
    this.text = text;
    this.parser = parser;
    this.brackets = new Brackets(text);
    this.tags = new ReasoningTag.Search(text);
    int position = 0;
    while (position < text.length()) {
      position = advance(position);
    }
  }

  List<Candidate> candidates() {
    return candidates;
  }

  boolean sawReasoning() {
    return !reasoning.isEmpty();
  }

  /** The text in a range, less the reasoning. */
  String visible(int from, int to) {
    StringBuilder visible = new StringBuilder();
    for (int start = reasoning.nextClearBit(from); start < to; ) {
      int next = reasoning.nextSetBit(start);
      int end = next < 0 ? to : Math.min(next, to);
      visible.append(text, start, end);
      start = reasoning.nextClearBit(end);
    }
    return visible.toString().strip();
  }

  private int advance(int position) {
    ReasoningTag tag = tags.at(position);
    if (tag != null) {
      return skipReasoning(tag);
    }
    char c = text.charAt(position);
    if (c == '"' && startsLine(position)) {
      Matcher string = STRING_LINE.matcher(text).region(position, text.length());
      return string.lookingAt() ? string.end() : position + 1;
    }
    return c == '{' || c == '[' ? readCandidate(position) : position + 1;
  }

  private boolean startsLine(int position) {
    return position == 0 || text.charAt(position - 1) == '\n' || reasoning.get(position - 1);
  }

  private int skipReasoning(ReasoningTag tag) {
    if (tag.opens()) {
      int end = tags.endOfBlock(tag);
      reasoning.set(tag.start(), end);
      return end;
    }
    // Some chat templates write the opening tag themselves: all that came before was reasoning.
    candidates.clear();
    reasoning.set(reasoningEnd, tag.end());
    reasoningEnd = tag.end();
    return tag.end();
  }

  private int readCandidate(int start) {
    Brackets.Reach reach = brackets.reach(start);
    int end = reach.end();
    if (!reach.isData()) {
      return end;
    }
    Finding reading = parser.apply(text.substring(start, end));
    if (reading instanceof Finding.NotFound) {
      // A draft that breaks off must not swallow the end of the reasoning that it stands in.
      ReasoningTag closing = tags.lastClosing(start, end);
      if (closing != null) {
        return skipReasoning(closing);
      }
    } else if (isFragment(start, end)) {
      reading =
          new Finding.NotFound(
              new Flaw(IssueFactory.SYNTAX, "invalid JSON: its brackets do not match"));
    }
    candidates.add(new Candidate(start, end, reading));
    return end;
  }

  private boolean isFragment(int start, int end) {
    if (end == text.length()) {
      return false;
    }
    return follows(MORE_MEMBERS, end)
        || (text.charAt(start) == '[' && follows(MORE_ELEMENTS, end))
        || (followsKey(start) && follows(CLOSING_BRACE, end));
  }

  private boolean follows(Pattern pattern, int position) {
    return pattern.matcher(text).region(position, text.length()).lookingAt();
  }

  private boolean followsKey(int start) {
    int end = start;
    while (end > 0 && Character.isWhitespace(text.charAt(end - 1))) {
      end--;
    }
    return text.startsWith("\":", end - 2);
  }
}
