package dev.assay.internal.document.pdf.order;

import dev.assay.internal.document.pdf.order.Phrase.Content;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Phrases that are read across, each with the lines onto which it was wrapped. */
final class TableRow {
  // Distances between baselines, in font sizes.
  private static final float OVERLAPPING = 0.95f;
  private static final float WITHIN_A_CELL = 1.5f;
  private static final float WITHIN_A_ROW = 3.5f;

  /** The room that a cell leaves before the next, in font sizes. */
  private static final float PADDING = 2;

  private static final int MOST_CELLS = 100;

  private final List<List<Phrase>> cells = new ArrayList<>();
  private List<Phrase> firstLine;
  private List<Phrase> lastLine;

  /** For each place at which some of the block's phrases start, where they end. */
  private final Map<Integer, NavigableSet<Float>> ends;

  private TableRow(List<Phrase> line, Map<Integer, NavigableSet<Float>> ends) {
    line.forEach(phrase -> cells.add(new ArrayList<>(List.of(phrase))));
    this.firstLine = line;
    this.lastLine = line;
    this.ends = ends;
  }

  /** The rows that the lines of a block make. */
  static List<TableRow> of(List<List<Phrase>> lines) {
    Map<Integer, NavigableSet<Float>> ends = new HashMap<>();
    for (List<Phrase> line : lines) {
      for (Phrase phrase : line) {
        ends.computeIfAbsent(Math.round(phrase.left()), unused -> new TreeSet<>())
            .add(phrase.right());
      }
    }
    List<TableRow> rows = new ArrayList<>();
    TableRow item = null;
    for (List<Phrase> line : lines) {
      TableRow above = rows.isEmpty() ? null : rows.get(rows.size() - 1);
      List<Phrase> rest = above == null ? line : above.takeOverlapping(line);
      item = above != null && isLineItem(above.heads()) ? above : item;
      rest = item == null || isLineItem(rest) ? rest : item.takeContinuations(rest);
      if (!rest.isEmpty()) {
        rows.add(new TableRow(rest, ends));
      } else if (above != null) {
        above.lastLine = line;
      }
    }
    for (int i = rows.size() - 1; i > 0; i--) {
      if (rows.get(i).takeStartOfCell(rows.get(i - 1))) {
        rows.remove(i - 1);
      }
    }
    return rows;
  }

  private static boolean isLineItem(List<Phrase> line) {
    int last = line.size() - 1;
    if (last < 1 || last >= MOST_CELLS) {
      return false;
    }
    return line.get(last).content() == Content.AMOUNT
        ? last > 1 || !line.get(0).isFigure()
        : last > 1 && hasSeveralFigures(line);
  }

  private static boolean hasSeveralFigures(List<Phrase> line) {
    return line.stream().filter(Phrase::isFigure).count() > 1;
  }

  /** The first line of each cell. */
  List<Phrase> heads() {
    return cells.stream().map(cell -> cell.get(0)).toList();
  }

  List<PrintedWord> wordsOf(int cell) {
    List<PrintedWord> words = new ArrayList<>();
    cells.get(cell).forEach(phrase -> words.addAll(phrase.words()));
    return words;
  }

  boolean standsApartFrom(TableRow above) {
    return Baselines.standApart(above.lastLine, firstLine);
  }

  /**
   * Takes a line that is only a little lower, and fits between the cells: those that are centred
   * beside a taller one, or a field that was filled in too low.
   *
   * @return what is left of the line
   */
  private List<Phrase> takeOverlapping(List<Phrase> line) {
    if (cells.size() + line.size() > MOST_CELLS
        || Baselines.pitch(firstLine, line) >= OVERLAPPING
        || !line.stream().allMatch(this::hasRoomFor)) {
      return line;
    }
    line.forEach(this::addCell);
    return List.of();
  }

  private boolean hasRoomFor(Phrase phrase) {
    return cells.stream().flatMap(List::stream).allMatch(other -> other.overlap(phrase) < 0);
  }

  private void addCell(Phrase phrase) {
    cells.add(new ArrayList<>(List.of(phrase)));
    cells.sort(Comparator.comparingDouble(cell -> cell.get(0).left()));
  }

  /** Takes what goes on with this line item from a later line, and gives the rest. */
  private List<Phrase> takeContinuations(List<Phrase> line) {
    List<Phrase> rest = new ArrayList<>();
    for (Phrase phrase : line) {
      int cell = cellOf(phrase);
      if (cell >= 0 && goesOn(cell, phrase, line.size() == 1)) {
        cells.get(cell).add(phrase);
      } else if (isAmountSetLower(phrase, line)) {
        addCell(phrase);
      } else {
        rest.add(phrase);
      }
    }
    return rest;
  }

  /** The amount may be centred in a tall row. It then shares its baseline with nothing. */
  private boolean isAmountSetLower(Phrase phrase, List<Phrase> line) {
    return phrase.content() == Content.AMOUNT
        && cells.size() > 2
        && phrase.left() > head(cells.size() - 1).right()
        && Baselines.pitch(firstLine, List.of(phrase)) < WITHIN_A_ROW
        && line.stream()
                .filter(
                    other -> Math.abs(other.baseline() - phrase.baseline()) < phrase.size() / 20)
                .count()
            == 1;
  }

  /** Takes the line above, if a cell starts there: the others are then centred or set low. */
  private boolean takeStartOfCell(TableRow above) {
    Phrase start = above.head(0);
    int cell = above.cells.size() == 1 && isLineItem(heads()) ? cellOf(start) : -1;
    if (cell < 0) {
      return false;
    }
    boolean isDrawnInCell = cell > 0 && isDrawnBetween(head(cell - 1), start, head(cell));
    if (!wraps(cell, start, head(cell), isDrawnInCell, true)) {
      return false;
    }
    cells.get(cell).add(0, start);
    firstLine = above.firstLine;
    return true;
  }

  private boolean goesOn(int cell, Phrase phrase, boolean isAloneOnLine) {
    Phrase end = cells.get(cell).get(cells.get(cell).size() - 1);
    return wraps(cell, end, phrase, isDrawnBetween(end, phrase, head(cell + 1)), isAloneOnLine);
  }

  private static boolean isDrawnBetween(Phrase before, Phrase phrase, Phrase after) {
    return before.string() < phrase.string() && phrase.string() < after.string();
  }

  private Phrase head(int cell) {
    return cells.get(cell).get(0);
  }

  /** The cell, other than the last, that has a phrase's left edge and type, or -1. */
  private int cellOf(Phrase phrase) {
    for (int i = 0; i + 1 < cells.size(); i++) {
      if (Math.abs(head(i).left() - phrase.left()) < phrase.size() / 2
          && Math.abs(head(i).size() - phrase.size()) < phrase.size() / 20
          && phrase.right() < head(i + 1).left()) {
        return i;
      }
    }
    return -1;
  }

  /** Whether a cell ran out of room. A line that was broken on purpose stays a line of its own. */
  private boolean wraps(
      int cell, Phrase end, Phrase phrase, boolean isDrawnInCell, boolean isAloneOnLine) {
    Phrase next = head(cell + 1);
    if (phrase.baseline() - end.baseline() > WITHIN_A_CELL * end.size()
        || end.isFigure()
        || phrase.content() == Content.AMOUNT
        || phrase.startsWithLabel()) {
      return false;
    }
    // Labels and values side by side can look like an item, but have no amount among figures.
    List<Phrase> heads = heads();
    boolean isSurelyItem =
        hasSeveralFigures(heads)
            && heads.stream().anyMatch(head -> head.content() == Content.AMOUNT);
    if ((isSurelyItem && isDrawnInCell)
        || (isAloneOnLine && Character.isLowerCase(phrase.text().charAt(0)))) {
      Float widest = ends.getOrDefault(Math.round(end.left()), new TreeSet<>()).lower(next.left());
      return end.hasNoRoomFor(phrase, widest == null ? next.left() : widest);
    }
    return isSurelyItem
        && isAloneOnLine
        && end.hasNoRoomFor(phrase, next.left() - PADDING * end.size());
  }
}
