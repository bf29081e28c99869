package dev.assay.internal.evidence.texts;

import dev.assay.internal.support.Search;
import java.lang.Character.UnicodeScript;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Set;

/**
 * A {@link PlainText} reduced to its letters and digits, each folded. It remembers where each came
 * from, and where words begin and end. An <em>index</em> counts these letters, and an
 * <em>offset</em> the characters of the plain text.
 */
public final class Letters {
  /** The thread was interrupted during a search, and still is. */
  public static final class Interrupted extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private Interrupted() {
      super(null, null, false, false);
    }
  }

  private enum Sort {
    LETTER,
    DIGIT,
    SYLLABLE,
    MARK,
    OTHER
  }

  private final String text;
  private final boolean interruptible;
  private final String folded;
  private final int[] offsets;
  private final BitSet boundaries = new BitSet();
  private final Set<UnicodeScript> scripts = EnumSet.noneOf(UnicodeScript.class);

  public Letters(String plain) {
    this(plain, false);
  }

  /** Readers of an interruptible text give up when their thread is interrupted. */
  public Letters(String plain, boolean interruptible) {
    this.text = plain;
    this.interruptible = interruptible;
    StringBuilder out = new StringBuilder(plain.length());
    int[] from = new int[plain.length()];
    Sort previous = Sort.OTHER;
    for (int i = 0; i < plain.length(); i += Character.charCount(plain.codePointAt(i))) {
      stopIfInterrupted();
      int c = plain.codePointAt(i);
      Sort sort = sortOf(c, previous);
      if (sort != Sort.MARK && (sort != previous || sort == Sort.SYLLABLE)) {
        boundaries.set(out.length());
      }
      if (sort != Sort.OTHER) {
        int length = out.length();
        Folding.append(out, c);
        from = out.length() > from.length ? Arrays.copyOf(from, out.length() * 5 / 4) : from;
        Arrays.fill(from, length, out.length(), i);
        if (c >= 0x80) {
          scripts.add(UnicodeScript.of(c));
        }
      }
      previous = sort == Sort.MARK ? previous : sort;
    }
    boundaries.set(out.length());
    this.folded = out.toString();
    this.offsets = from;
  }

  /** The letters of a text that is not plain yet. */
  public static Letters of(String original) {
    return new Letters(PlainText.of(original));
  }

  private static Sort sortOf(int c, Sort previous) {
    if (c >= '0' && c <= '9') {
      return Sort.DIGIT;
    }
    if (Character.isLetter(c) || Character.getType(c) == Character.LETTER_NUMBER) {
      return Folding.isUnspaced(c) ? Sort.SYLLABLE : Sort.LETTER;
    }
    boolean followsLetter = previous == Sort.LETTER || previous == Sort.SYLLABLE;
    if (followsLetter && Folding.isMark(c)) {
      return Sort.MARK;
    }
    // The figure of m² or CO₂.
    return followsLetter && (c == '²' || c == '³' || (c >= '₀' && c <= '₉'))
        ? Sort.MARK
        : Sort.OTHER;
  }

  boolean isInterruptible() {
    return interruptible;
  }

  /** Readers call this at each step, which is how a deadline or a cancel reaches them. */
  public void stopIfInterrupted() {
    if (interruptible && Thread.currentThread().isInterrupted()) {
      throw new Interrupted();
    }
  }

  /** The plain text. */
  public String text() {
    return text;
  }

  public String folded() {
    return folded;
  }

  public int size() {
    return folded.length();
  }

  /** Whether the text has a letter of this script, ASCII apart. */
  public boolean has(UnicodeScript script) {
    return scripts.contains(script);
  }

  public boolean isDigit(int index) {
    return index >= 0
        && index < size()
        && folded.charAt(index) >= '0'
        && folded.charAt(index) <= '9';
  }

  public UnicodeScript scriptAt(int index) {
    return UnicodeScript.of(folded.codePointAt(index));
  }

  /** Whether a word starts at this index, or the last one ends. */
  public boolean isBoundary(int index) {
    return boundaries.get(index);
  }

  /** The end of the word that has this index. A run of digits is a word. */
  public int wordEnd(int index) {
    return boundaries.nextSetBit(index + 1);
  }

  /** The start of the word that has this index. */
  public int wordStart(int index) {
    return boundaries.previousSetBit(index);
  }

  /** The offset of the letter at this index, or the length of the text after the last. */
  public int start(int index) {
    return index < size() ? offsets[index] : text.length();
  }

  /** The offset just past the letter before this index, or 0 before the first. */
  public int end(int index) {
    return index == 0
        ? 0
        : offsets[index - 1] + Character.charCount(text.codePointAt(offsets[index - 1]));
  }

  /** The index of the first letter at or after an offset. */
  public int indexAt(int offset) {
    return Search.first(size(), i -> offsets[i] >= offset);
  }

  /** The plain text of the letters from one index up to another. */
  public String written(int from, int to) {
    return text.substring(start(from), end(to));
  }

  public boolean hasGapBefore(int index) {
    return end(index) < start(index);
  }

  /** The spaces and punctuation between the letter at this index and the one before. */
  public String gapBefore(int index) {
    return hasGapBefore(index) ? text.substring(end(index), start(index)) : "";
  }
}
