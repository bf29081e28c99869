package dev.assay.internal.engine.parts;

import static java.util.Objects.requireNonNullElse;

import dev.assay.Span;
import dev.assay.internal.evidence.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.NavigableSet;

/** Cuts a text at its strongest boundaries into parts that overlap by about a tenth. */
public final class Splitter {
  private record Cut(int at, Boundary kind) {}

  private final String text;
  private final int longest;

  private Splitter(String text, int longest) {
    this.text = text;
    this.longest = longest;
  }

  /**
   * Parts of at most {@code longest} characters that cover the text. No three share a character.
   */
  public static List<Span> split(Source source, int longest) {
    String text = source.text();
    Splitter splitter = new Splitter(text, longest);
    List<Span> parts = new ArrayList<>();
    int start = 0;
    while (text.length() - start > longest) {
      Cut cut = splitter.endOfPartFrom(start);
      parts.add(source.span(start, cut.at()));
      start = splitter.startOfOverlapBefore(cut);
    }
    parts.add(source.span(start, text.length()));
    return parts;
  }

  /** The last of the strongest boundaries in the second half of what a part can hold. */
  private Cut endOfPartFrom(int start) {
    for (Boundary kind : Boundary.values()) {
      NavigableSet<Integer> found = kind.in(text, start + longest / 2, start + longest);
      if (!found.isEmpty()) {
        return new Cut(found.last(), kind);
      }
    }
    return new Cut(start + longest, Boundary.CHARACTER);
  }

  /** Half a sentence would mislead, so a cut between whole ones may go without an overlap. */
  private int startOfOverlapBefore(Cut cut) {
    Boundary weakest = Collections.max(List.of(cut.kind(), Boundary.SENTENCE));
    int wanted = cut.at() - longest / 10;
    int earliest = cut.at() - longest / 4;
    int endOfWords = earliest + text.substring(earliest, cut.at()).stripTrailing().length();
    for (Boundary kind : EnumSet.range(Boundary.LINE, weakest)) {
      NavigableSet<Integer> found = kind.in(text, earliest, cut.at() - 1);
      found.removeIf(at -> at >= endOfWords);
      if (!found.isEmpty()) {
        return requireNonNullElse(found.floor(wanted), found.first());
      }
    }
    return cut.at();
  }
}
