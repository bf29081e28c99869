package dev.assay.internal.evidence.texts;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds texts in a text, from the start of a word to the end of one. */
public final class Texts {
  /** The letters that Arabic and Hebrew join to the next word: "and", "in", "for", "the". */
  private static final Pattern JOINED_PREFIX =
      Pattern.compile("[وف]?[بكل]?(?:ال|(?<=ل)ل)?|ו?(?:כ?ש)?[בכלמ]?ה?");

  private static final Pattern CLOSING_PUNCTUATION = Pattern.compile("[.,;:]+$");
  private static final Pattern SPELLED_UMLAUT = Pattern.compile("(?i)((?<![aeq])u|[ao])e");

  private static final int LONGEST_PREFIX = 4;
  private static final int SHORTEST_AFTER_PREFIX = 2;

  private final Letters letters;
  private final Lazy<PrefixIndex> index = new Lazy<>(this::indexOfWords);
  private final Lazy<WrappedCells> cells;
  private final Map<String, int[]> wordStarts = new HashMap<>();

  public Texts(Letters letters) {
    this.letters = letters;
    this.cells = new Lazy<>(() -> new WrappedCells(letters.text()));
  }

  /** Every stretch that holds the value. */
  public Matches find(String value) {
    String plain = PlainText.of(value).strip();
    // No text holds a control character that it does not have, though it is no letter.
    if (plain
        .chars()
        .anyMatch(c -> c < ' ' && !Character.isWhitespace(c) && letters.text().indexOf(c) < 0)) {
      return new Matches();
    }
    Letters wanted = new Letters(plain);
    if (wanted.size() == 0) {
      return findSigns(plain);
    }
    Matches found = findInLines(wanted);
    for (Letters other : otherSpellings(plain, wanted)) {
      found = found.and(findInLines(other));
    }
    found = found.isEmpty() ? findWithUmlauts(plain, wanted) : found;
    return found.isEmpty() ? cells.get().find(wanted) : found;
  }

  /** "Mueller" is in "Müller", but "Joel" is not in "Jol". */
  private Matches findWithUmlauts(String plain, Letters wanted) {
    Matches found = new Matches();
    String shortened = SPELLED_UMLAUT.matcher(plain).replaceAll("$1");
    Matches alike = shortened.equals(plain) ? found : findInLines(new Letters(shortened));
    for (int i = 0; i < alike.size(); i++) {
      String written = letters.text().substring(alike.start(i), alike.end(i));
      if (Letters.of(Folding.withUmlautsSpelledOut(written)).folded().equals(wanted.folded())) {
        found.add(alike.start(i), alike.end(i), alike.isWeak(i));
      }
    }
    return found;
  }

  private static List<Letters> otherSpellings(String plain, Letters wanted) {
    if (plain.chars().allMatch(c -> c < 0x80)) {
      return List.of();
    }
    // After "for", the Arabic article loses its first letter.
    return Stream.of(
            Folding.withUmlautsSpelledOut(plain),
            plain.startsWith("ال") ? "ل" + plain.substring(1) : plain)
        .map(Letters::of)
        .filter(other -> !other.folded().equals(wanted.folded()))
        .toList();
  }

  Matches findInLines(Letters wanted) {
    Matches found = new Matches();
    String before = wanted.gapBefore(0).strip();
    String after = CLOSING_PUNCTUATION.matcher(wanted.gapBefore(wanted.size())).replaceFirst("");
    for (int at : index.get().find(wanted.folded())) {
      letters.stopIfInterrupted();
      int to = at + wanted.size();
      if (letters.isBoundary(to) && Punctuation.agrees(wanted, letters, at)) {
        int start = letters.start(at);
        int end = letters.end(to);
        found.add(
            letters.text().startsWith(before, start - before.length())
                ? start - before.length()
                : start,
            letters.text().startsWith(after, end) ? end + after.length() : end,
            isJoined(at) || isJoined(to));
      }
    }
    return found;
  }

  /** Whether the letters on both sides of an index are one code, as in "INV-12" or "A4". */
  private boolean isJoined(int index) {
    return index > 0
        && index < letters.size()
        && Gaps.isEmptyOrOneOf(letters.gapBefore(index), "-/_")
        && !Folding.isUnspaced(letters.folded().codePointAt(index))
        && !Folding.isUnspaced(letters.folded().codePointBefore(index));
  }

  /** A value without letters, such as a currency's sign. */
  private Matches findSigns(String signs) {
    Matches found = new Matches();
    String text = letters.text();
    for (int at = signs.isEmpty() ? -1 : text.indexOf(signs);
        at >= 0;
        at = text.indexOf(signs, at + signs.length())) {
      found.add(at, at + signs.length(), false);
    }
    return found;
  }

  /** The indexes of the words that start with these folded letters. Do not change the array. */
  public int[] wordsStarting(String stem) {
    return wordStarts.computeIfAbsent(stem, index.get()::find);
  }

  private PrefixIndex indexOfWords() {
    BitSet starts = new BitSet();
    String folded = letters.folded();
    Matcher prefix = JOINED_PREFIX.matcher(folded);
    for (int from = 0; from < letters.size(); from = letters.wordEnd(from)) {
      starts.set(from);
      if (folded.charAt(from) >= 'א' && folded.charAt(from) <= 'ي') {
        int last = Math.min(from + LONGEST_PREFIX, letters.wordEnd(from) - SHORTEST_AFTER_PREFIX);
        for (int to = from + 1; to <= last; to++) {
          starts.set(to, prefix.region(from, to).matches());
        }
      }
    }
    int[] positions = new int[starts.cardinality()];
    for (int i = 0, at = 0; i < positions.length; i++, at++) {
      at = starts.nextSetBit(at);
      positions[i] = at;
    }
    return new PrefixIndex(folded, positions);
  }
}
