package dev.assay.internal.evidence;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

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

  private enum Sort {
    LETTER,
    DIGIT,
    SYLLABLE,
    MARK,
    OTHER
  }

  private final String text;
  private final String folded;
  private final int[] origins;
  private final BitSet boundaries = new BitSet();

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
  List<Place> find(String wanted) {
    List<Place> places = new ArrayList<>();
    for (int at = folded.indexOf(wanted); at >= 0; at = folded.indexOf(wanted, at + 1)) {
      if (boundaries.get(at) && boundaries.get(at + wanted.length())) {
        places.add(place(at, at + wanted.length()));
      }
    }
    return places;
  }

  /** The offsets in {@link #folded()} at which a word starts or the last one ends. */
  int[] boundaries() {
    return boundaries.stream().toArray();
  }

  /** Where a stretch of {@link #folded()} stands in the text. */
  Place place(int from, int to) {
    return new Place(origins[from], text.offsetByCodePoints(origins[to - 1], 1));
  }
}
