package dev.assay.internal.engine.parts;

import static java.util.stream.Collectors.toCollection;

import java.text.BreakIterator;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A kind of place at which a text can be cut, strongest first. */
enum Boundary {
  PARAGRAPH("\\n[\\h\\r]*+\\n|\\f"),
  LINE("\\n|\\r(?!\\n)"),
  /**
   * The commonest sentence ends rank by themselves, so that no JDK's rules move a recorded part.
   */
  FULL_STOP("[.!?][\"'”’)]?\\h+|[。！？]"),
  SENTENCE(null),
  WORD("\\h+"),
  CELL("[,;|]"),
  CHARACTER("\\X");

  /** Unicode's names for the marks that end a sentence, of which BreakIterator knows only a few. */
  private static final Pattern TERMINAL =
      Pattern.compile(
          "(?!INVERTED|ARMENIAN [QE]|FULLWIDTH).*"
              + "(FULL STOP|(QUESTION|EXCLAMATION) MARK|DANDA|SHAD|SIGN KHAN|SIGN SECTION)");

  @SuppressWarnings("ImmutableEnumChecker") // A Pattern is immutable.
  private final @Nullable Pattern pattern;

  Boundary(@Nullable String regex) {
    this.pattern = regex == null ? null : Pattern.compile(regex);
  }

  /** The boundaries after {@code from}, up to and including {@code to}. */
  NavigableSet<Integer> in(String text, int from, int to) {
    // Looking a little further shows whether a CR or a surrogate at the end has its other half to
    // come.
    int end = Math.min(to + 2, text.length());
    Stream<Integer> found =
        pattern == null
            ? sentenceEnds(text.substring(from, end)).map(at -> from + at)
            : pattern.matcher(text).region(from, end).results().map(MatchResult::end);
    return found.filter(at -> at <= to).collect(toCollection(TreeSet::new));
  }

  private static Stream<Integer> sentenceEnds(String text) {
    StringBuilder marked = new StringBuilder(text.length());
    text.codePoints()
        .forEach(
            c ->
                marked.append(
                    isTerminal(c) ? "。".repeat(Character.charCount(c)) : Character.toString(c)));
    BreakIterator sentences = BreakIterator.getSentenceInstance(Locale.ROOT);
    sentences.setText(marked.toString());
    return Stream.iterate(sentences.next(), at -> at != BreakIterator.DONE, at -> sentences.next())
        // The ? of a URL ends no sentence.
        .filter(at -> text.charAt(at - 1) > '~' || Character.isWhitespace(text.charAt(at - 1)));
  }

  private static boolean isTerminal(int c) {
    return c > '~'
        && Character.getType(c) == Character.OTHER_PUNCTUATION
        && TERMINAL.matcher(Character.getName(c)).matches();
  }
}
