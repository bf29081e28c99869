package dev.assay.internal.find;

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
      "think|thinking|thought|thoughts|reasoning|reflection|scratchpad|analysis";

  private static final Pattern TAG =
      Pattern.compile(
          "<(?<slash>/)?(?:[a-z]{1,12}:)?(?<xml>"
              + NAMES
              + ")(?:\\s[^<>]{0,200})?(?<!/)>"
              + "|[\\[◁](?<bracketSlash>/)?think[\\]▷]"
              + "|<\\|(?:begin|(?<end>end))_of_thought\\|>"
              + "|<\\|channel\\|>(?:analysis|(?<final>final))<\\|message\\|>",
          Pattern.CASE_INSENSITIVE);

  /** Looks for the tags of one reply. */
  static final class Search {
    private final String text;
    private final Matcher matcher;

    Search(String text) {
      this.text = text;
      this.matcher = TAG.matcher(text);
    }

    @Nullable ReasoningTag at(int position) {
      char c = text.charAt(position);
      boolean possible = c == '<' || c == '[' || c == '◁';
      return possible && matcher.region(position, text.length()).lookingAt() ? current() : null;
    }

    /** Where the block that this tag opens ends: at the end of the text, if it is never closed. */
    int endOfBlock(ReasoningTag opening) {
      matcher.region(opening.end(), text.length());
      int depth = 1;
      while (matcher.find()) {
        ReasoningTag tag = current();
        if (tag.name().equals(opening.name())) {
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

    private ReasoningTag current() {
      boolean opens =
          Stream.of("slash", "bracketSlash", "end", "final")
              .allMatch(group -> matcher.group(group) == null);
      String name = requireNonNullElse(matcher.group("xml"), "").toLowerCase(Locale.ROOT);
      return new ReasoningTag(name, opens, matcher.start(), matcher.end());
    }
  }
}
