package dev.assay.internal.reply;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A tag by which a model marks where its reasoning starts or stops.
 *
 * @param name what an opening tag has in common with the tag that closes it
 */
record ReasoningTag(String name, boolean opens, int start, int end) {
  private static final String NAMES =
      "(?:think|thinking|thoughts?|reasoning)(?:[_-]process)?|reflection|scratch_?pad|analysis"
          + "|(?:inner|internal)[_-](?:monologue|thoughts?|reasoning)|chain[_-]of[_-]thought";

  private static final Pattern TAG =
      Pattern.compile(
          "<(?<slash>/)?(?:[a-z]{1,12}:)?(?<xml>"
              + NAMES
              + ")(?:\\s[^<>]{0,200})?(?<!/)>"
              + "|[\\[◁](?<bracketSlash>/)?think[\\]▷]"
              + "|<\\|(?:begin|start|(?<end>end))_(?:of_thought|thinking)\\|>"
              + "|<\\|channel>thought|(?<channelEnd><channel\\|>)"
              + "|<\\|channel\\|>(?:analysis|(?<final>final))"
              + "(?: ?<\\|constrain\\|>\\w{1,12}| json)?<\\|message\\|>",
          Pattern.CASE_INSENSITIVE);

  /** No tag is longer. */
  static final int LONGEST = 256;

  static boolean canStartWith(char c) {
    return c == '<' || c == '[' || c == '◁';
  }

  /** Looks for the tags of one reply. */
  static final class Search {
    private static final int LONGEST_GAP = 4;

    private final String text;
    private final Matcher matcher;

    Search(String text) {
      this.text = text;
      this.matcher = TAG.matcher(text);
    }

    @Nullable ReasoningTag at(int position) {
      if (!canStartWith(text.charAt(position))
          || !matcher.region(position, text.length()).lookingAt()) {
        return null;
      }
      ReasoningTag tag = current();
      return isMention(tag) ? null : tag;
    }

    /** Whether more text could change what {@link #at} last gave for a possible start of a tag. */
    boolean ranOutOfText() {
      return matcher.hitEnd();
    }

    /** Where the block that this tag opens ends: at the end of the text, if it is never closed. */
    int endOfBlock(ReasoningTag opening) {
      matcher.region(opening.end(), text.length());
      int depth = 1;
      while (matcher.find()) {
        ReasoningTag tag = current();
        // A template writes the opening tag, and the model may write it again.
        boolean doubled = tag.opens() && isRightAfter(opening, tag);
        if (tag.name().equals(opening.name()) && !doubled && !isMention(tag)) {
          depth += tag.opens() ? 1 : -1;
          if (depth == 0) {
            return tag.end();
          }
        }
      }
      return text.length();
    }

    @Nullable ReasoningTag lastClosing(int from, int to) {
      ReasoningTag last = null;
      for (matcher.region(from, to); matcher.find(); ) {
        ReasoningTag tag = current();
        last = tag.opens() ? last : tag;
      }
      return last;
    }

    private boolean isRightAfter(ReasoningTag first, ReasoningTag second) {
      return second.start() - first.end() <= LONGEST_GAP
          && text.substring(first.end(), second.start()).isBlank();
    }

    /** An opening tag in backticks is spoken of, and opens nothing. */
    private boolean isMention(ReasoningTag tag) {
      return tag.opens()
          && text.startsWith("`", tag.start() - 1)
          && text.startsWith("`", tag.end());
    }

    private ReasoningTag current() {
      boolean opens =
          Stream.of("slash", "bracketSlash", "end", "channelEnd", "final")
              .allMatch(group -> matcher.group(group) == null);
      String name = requireNonNullElse(matcher.group("xml"), "").toLowerCase(Locale.ROOT);
      return new ReasoningTag(name, opens, matcher.start(), matcher.end());
    }
  }
}
