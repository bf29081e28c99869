package dev.assay.internal.examples;

import dev.assay.internal.evidence.texts.Folding;
import dev.assay.internal.evidence.texts.Letters;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The words of a text, without case, accents or punctuation. In a script that has no spaces, each
 * letter is a word.
 */
public final class Words {
  private final List<String> words = new ArrayList<>();

  Words(String text) {
    this(text, Integer.MAX_VALUE);
  }

  /** Each word is cut to this length, so that it is like itself with another ending. */
  public Words(String text, int stem) {
    Letters letters = Letters.of(text);
    for (int at = 0; at < letters.size(); at = letters.wordEnd(at)) {
      words.add(letters.folded().substring(at, at + Math.min(stem, letters.wordEnd(at) - at)));
    }
  }

  /** What nearness counts: each word, and where there are no spaces, each pair of letters too. */
  Set<String> terms() {
    Set<String> terms = new LinkedHashSet<>(words);
    for (int i = 1; i < words.size(); i++) {
      if (isUnspaced(i - 1) && isUnspaced(i)) {
        terms.add(words.get(i - 1) + words.get(i));
      }
    }
    return terms;
  }

  boolean isSameAs(Words other) {
    return !words.isEmpty() && words.equals(other.words);
  }

  /** The word on each side of the first place that has the phrase, marked with its side. */
  List<String> neighboursOf(Words phrase) {
    int start = Collections.indexOfSubList(words, phrase.words);
    int end = start + phrase.words.size();
    return start < 0
        ? List.of()
        : List.of(
            (start > 0 ? words.get(start - 1) : "") + " ",
            " " + (end < words.size() ? words.get(end) : ""));
  }

  boolean contain(Words phrase) {
    return !phrase.words.isEmpty() && Collections.indexOfSubList(words, phrase.words) >= 0;
  }

  private boolean isUnspaced(int index) {
    return Folding.isUnspaced(words.get(index).codePointAt(0));
  }
}
