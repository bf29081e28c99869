package dev.assay.internal.engine.parts;

import static java.util.Objects.requireNonNullElse;

import dev.assay.Span;
import dev.assay.internal.document.Layout;
import dev.assay.internal.evidence.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Cuts a text at its strongest boundaries into parts that overlap by about a tenth. */
public final class Splitter {
  private record Cut(int at, Boundary kind) {}

  private final String text;
  private final NavigableSet<Integer> pageEnds;
  private final int longest;

  private Splitter(String text, Layout layout, int longest) {
    this.text = text;
    this.pageEnds = new TreeSet<>(layout.pages().stream().map(Layout.Page::end).toList());
    this.longest = longest;
  }

  /**
   * Parts of at most {@code longest} characters that cover the text. No three share a character. A
   * page is cut only if it is longer than a part.
   */
  public static List<Span> split(Source source, Layout layout, int longest) {
    String text = source.text();
    Splitter splitter = new Splitter(text, layout, longest);
    List<Span> parts = new ArrayList<>();
    int start = 0;
    while (text.length() - start > longest) {
      int read = parts.isEmpty() ? 0 : parts.get(parts.size() - 1).end();
      Cut cut = splitter.endOfPart(start, read);
      parts.add(source.span(start, cut.at()));
      start = splitter.startOfOverlapBefore(cut, read);
    }
    parts.add(source.span(start, text.length()));
    return parts;
  }

  /**
   * The last page's end, or else the last of the strongest boundaries in the second half of what a
   * part can hold.
   *
   * @param read where the part before ends
   */
  private Cut endOfPart(int start, int read) {
    int page = requireNonNullElse(pageEnds.floor(start + longest), 0);
    if (page > read && (page > start + longest / 2 || pageFrom(page) <= longest)) {
      return new Cut(page, Boundary.PARAGRAPH);
    }
    for (Boundary kind : Boundary.values()) {
      NavigableSet<Integer> found = kind.in(text, start + longest / 2, start + longest);
      if (!found.isEmpty()) {
        return new Cut(found.last(), kind);
      }
    }
    return new Cut(start + longest, Boundary.CHARACTER);
  }

  /** The length of the page that starts here; if none does, more than any part's. */
  private int pageFrom(int at) {
    Integer end = pageEnds.contains(at) ? pageEnds.higher(at) : null;
    return end == null ? Integer.MAX_VALUE : end - at;
  }

  /** Half a sentence would mislead, so a cut between whole ones may go without an overlap. */
  private int startOfOverlapBefore(Cut cut, int read) {
    Boundary weakest = Collections.max(List.of(cut.kind(), Boundary.SENTENCE));
    int wanted = cut.at() - longest / 10;
    int spare = longest - pageFrom(cut.at());
    int most = spare < 0 ? longest / 4 : Math.min(longest / 4, spare);
    int earliest = Math.max(cut.at() - most, read);
    if (earliest == cut.at()) {
      return earliest;
    }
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
