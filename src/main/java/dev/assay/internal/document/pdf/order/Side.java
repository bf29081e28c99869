package dev.assay.internal.document.pdf.order;

import dev.assay.internal.document.pdf.order.Phrase.Content;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The text on one side of a gutter, and what it looks like. */
final class Side {
  /** A postcode before a town, or after one, or in the British, Canadian or Japanese form. */
  private static final Pattern POSTCODE =
      Pattern.compile(
          "(?:^|, )(?:[A-Z]{1,2}[- ])?(?:\\d{4,6}|\\d{2,3}[- ]\\d{2,3}|\\d{4,5}-\\d{3})"
              + " \\p{Lu}\\p{L}|\\p{L}[.,]? (?:- )?(?:\\d{5,6}(?:-\\d{4})?|(?!19|20)\\d{4})(?:$|,|"
              + " \\p{Lu})|\\b[A-Z]{1,2}\\d[A-Z\\d]? \\d[A-Z][A-Z\\d]\\b|〒");

  private static final int MOST_LINES_OF_AN_ADDRESS = 14;
  private static final int LONGEST_LINE_OF_AN_ADDRESS = 80;

  /** In font sizes. */
  private static final int NARROWEST_PROSE = 9;

  private final List<List<Phrase>> lines;

  /** The phrases of the column that is next to the gutter, from the top. */
  private final List<Phrase> edge = new ArrayList<>();

  private final List<Phrase> all = new ArrayList<>();

  private Side(List<List<Phrase>> lines, int away) {
    this.lines = lines;
    lines.forEach(all::addAll);
    List<Phrase> outward = new ArrayList<>(all);
    outward.sort(Comparator.comparingDouble(p -> Math.min(away * p.left(), away * p.right())));
    float reach = -Float.MAX_VALUE;
    for (Phrase phrase : outward) {
      if (!edge.isEmpty() && Math.min(away * phrase.left(), away * phrase.right()) > reach) {
        break;
      }
      edge.add(phrase);
      reach = Math.max(reach, Math.max(away * phrase.left(), away * phrase.right()));
    }
    edge.sort(Comparator.comparingDouble(Phrase::baseline));
  }

  static Side left(List<List<Phrase>> lines) {
    return new Side(lines, -1);
  }

  static Side right(List<List<Phrase>> lines) {
    return new Side(lines, 1);
  }

  boolean isStack() {
    return lines.size() > 1;
  }

  /** Whether neither is wholly above the other. */
  boolean isBeside(Side other) {
    return top() < other.bottom() && other.top() < bottom();
  }

  private float top() {
    return edge.get(0).baseline() - edge.get(0).size();
  }

  private float bottom() {
    return edge.get(edge.size() - 1).baseline();
  }

  boolean hasAmounts() {
    return all.stream().anyMatch(phrase -> phrase.content() == Content.AMOUNT);
  }

  boolean isFigures() {
    return share(all, Phrase::isFigure) > 0.6;
  }

  boolean hasFiguresAtEdge() {
    return share(edge, Phrase::isFigure) > 0.6;
  }

  boolean hasLabelsAtEdge() {
    return share(edge, phrase -> phrase.content() == Content.LABEL) > 0.75;
  }

  /** Whether most lines have a label and its value. */
  boolean isFields() {
    return lines.size() > 1 && share(lines, Side::isField) >= 0.5;
  }

  private static boolean isField(List<Phrase> line) {
    return line.get(0).startsWithLabel()
        || (line.size() > 1
            && line.get(0).content() == Content.LABEL
            && 2 * line.stream().filter(Phrase::isFigure).count() <= line.size());
  }

  /** Whether its last column is one of figures, as a table's mostly is. */
  boolean endsInFigures() {
    return share(lines, line -> line.get(line.size() - 1).isFigure()) > 0.6;
  }

  /** Whether a line, but not every line, has a postcode and is stacked under another. */
  boolean isAddress() {
    int postcodes = 0;
    for (int i = 1; i < edge.size() && edge.size() <= MOST_LINES_OF_AN_ADDRESS; i++) {
      Phrase line = edge.get(i);
      if (line.isStackedUnder(edge.get(i - 1))
          && line.text().length() <= LONGEST_LINE_OF_AN_ADDRESS
          && !line.text().contains(":")
          && POSTCODE.matcher(line.text()).find()) {
        postcodes++;
      }
    }
    return postcodes > 0 && 3 * postcodes <= edge.size() + 2 && !hasFiguresAtEdge();
  }

  /** Whether most lines are full, and the next goes on in the middle of a sentence. */
  boolean isProse() {
    float margin = edge.stream().map(Phrase::right).max(Float::compare).orElseThrow();
    int full = 0;
    int goOn = 0;
    for (int i = 1; i < edge.size(); i++) {
      Phrase line = edge.get(i - 1);
      Phrase next = edge.get(i);
      if (line.right() - line.left() > NARROWEST_PROSE * line.size()
          && line.words().size() > 2
          && line.hasNoRoomFor(next, margin - line.size())) {
        full++;
        char first = next.text().charAt(0);
        goOn += Character.isLetter(first) && !Character.isUpperCase(first) ? 1 : 0;
      }
    }
    return edge.size() > 2 && 2 * full >= edge.size() - 1 && 3 * goOn >= full;
  }

  /** Whether the two were drawn one after the other, and not line by line. */
  boolean isDrawnApartFrom(Side other) {
    List<Phrase> both = new ArrayList<>(edge);
    both.addAll(other.edge);
    both.sort(Comparator.comparingInt(Phrase::string));
    float border = other.edge.stream().map(Phrase::left).min(Float::compare).orElseThrow();
    int changes = 0;
    for (int i = 1; i < both.size(); i++) {
      changes += (both.get(i - 1).left() < border) == (both.get(i).left() < border) ? 0 : 1;
    }
    // A heading or a page number may be drawn out of turn.
    return changes <= Math.max(1, Math.min(edge.size(), other.edge.size()) / 2);
  }

  /** Whether most lines at the edge of the shorter side share their baseline with the other. */
  boolean isLevelWith(Side other) {
    if (edge.size() > other.edge.size()) {
      return other.isLevelWith(this);
    }
    int level = 0;
    int next = 0;
    for (Phrase phrase : edge) {
      while (next < other.edge.size() - 1
          && other.edge.get(next).baseline() < phrase.baseline()
          && !phrase.sharesBaseline(other.edge.get(next))) {
        next++;
      }
      level += phrase.sharesBaseline(other.edge.get(next)) ? 1 : 0;
    }
    return level >= 0.7 * edge.size();
  }

  private static <T> double share(List<T> items, Predicate<T> test) {
    return (double) items.stream().filter(test).count() / items.size();
  }
}
