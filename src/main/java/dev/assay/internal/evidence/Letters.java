package dev.assay.internal.evidence;

import dev.assay.Span;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A text reduced to its letters and digits, in one case, so that spacing and punctuation do not
 * count. It remembers where each character came from, and where words begin and end.
 */
final class Letters {
  private static final Set<Character.UnicodeScript> UNSPACED =
      EnumSet.of(
          Character.UnicodeScript.HAN,
          Character.UnicodeScript.HIRAGANA,
          Character.UnicodeScript.KATAKANA,
          Character.UnicodeScript.HANGUL,
          Character.UnicodeScript.THAI,
          Character.UnicodeScript.LAO,
          Character.UnicodeScript.KHMER,
          Character.UnicodeScript.MYANMAR);

  /** Sorting by more letters than this would be slow in a text that repeats itself. */
  private static final int SORTED_BY = 256;

  private enum Sort {
    LETTER,
    DIGIT,
    SYLLABLE,
    MARK,
    OTHER
  }

  private final String text;
  private final String folded;
  private final char[] characters;
  private final int[] origins;
  private final BitSet boundaries = new BitSet();
  private int @Nullable [] wordsInOrder;

  Letters(String text) {
    this.text = text;
    StringBuilder out = new StringBuilder();
    IntStream.Builder from = IntStream.builder();
    Sort previous = Sort.OTHER;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      Sort sort = sortAt(i);
      if (sort != Sort.MARK && (sort != previous || sort == Sort.SYLLABLE)) {
        boundaries.set(out.length());
      }
      if (sort != Sort.OTHER && (sort != Sort.MARK || previous != Sort.OTHER)) {
        for (char c : fold(text.codePointAt(i)).toCharArray()) {
          out.append(c);
          from.add(i);
        }
      }
      previous = sort == Sort.MARK ? previous : sort;
    }
    boundaries.set(out.length());
    this.folded = out.toString();
    this.characters = folded.toCharArray();
    this.origins = from.build().toArray();
  }

  private Sort sortAt(int index) {
    int c = text.codePointAt(index);
    if (Character.isDigit(c) || isDecimalPoint(index)) {
      return Sort.DIGIT;
    }
    if (Character.isLetter(c)) {
      return c > 0x7F && UNSPACED.contains(Character.UnicodeScript.of(c))
          ? Sort.SYLLABLE
          : Sort.LETTER;
    }
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK
        ? Sort.MARK
        : Sort.OTHER;
  }

  /** The one piece of punctuation that counts: "1.5" is neither "15" nor "5". */
  private boolean isDecimalPoint(int index) {
    return text.charAt(index) == '.'
        && index > 0
        && index + 1 < text.length()
        && Character.isDigit(text.charAt(index - 1))
        && Character.isDigit(text.charAt(index + 1));
  }

  private static String fold(int codePoint) {
    String character = Character.toString(codePoint);
    return (codePoint <= 0x7F ? character : Normalizer.normalize(character, Normalizer.Form.NFKD))
        .toUpperCase(Locale.ROOT);
  }

  String folded() {
    return folded;
  }

  /** Each place that has these folded letters, from the start of a word to the end of one. */
  List<Span> find(String wanted, Source source) {
    char[] prefix = wanted.substring(0, Math.min(wanted.length(), SORTED_BY)).toCharArray();
    int[] words = wordsInOrder();
    int first = Search.first(words.length, i -> compareAt(words[i], prefix) >= 0);
    int end = Search.first(words.length, i -> compareAt(words[i], prefix) > 0);
    return Arrays.stream(words, first, end)
        .filter(at -> boundaries.get(at + wanted.length()) && folded.startsWith(wanted, at))
        .sorted()
        .mapToObj(at -> place(at, at + wanted.length(), source))
        .toList();
  }

  /** Where each word starts, sorted by what follows, so that a search need not read the text. */
  private int[] wordsInOrder() {
    if (wordsInOrder == null) {
      wordsInOrder =
          boundaries.stream()
              .boxed()
              .sorted(
                  (a, b) ->
                      Arrays.compare(
                          characters, a, endOf(a, SORTED_BY), characters, b, endOf(b, SORTED_BY)))
              .mapToInt(Integer::intValue)
              .toArray();
    }
    return wordsInOrder;
  }

  private int compareAt(int at, char[] prefix) {
    return Arrays.compare(characters, at, endOf(at, prefix.length), prefix, 0, prefix.length);
  }

  private int endOf(int at, int length) {
    return Math.min(at + length, characters.length);
  }

  /** The offsets in {@link #folded()} at which a word starts or the last one ends. */
  int[] boundaries() {
    return boundaries.stream().toArray();
  }

  /** Where a stretch of {@link #folded()} stands in the text. */
  Span place(int from, int to, Source source) {
    return source.span(origins[from], text.offsetByCodePoints(origins[to - 1], 1));
  }
}
