package dev.assay.internal.document.pdf.order;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Phrases that are read across, each with the lines onto which it was wrapped. */
final class TableRow {
  // Distances between baselines, in font sizes.
  private static final float OVERLAPPING = 0.95f;
  private static final float WITHIN_A_CELL = 1.45f;

  /** The room that a cell leaves before the next, in font sizes. */
  private static final float PADDING = 2;

  private static final int MOST_CELLS = 100;

  private final List<List<Phrase>> cells = new ArrayList<>();
  private final List<Phrase> firstLine;
  private List<Phrase> lastLine;

  private TableRow(List<Phrase> line) {
    line.forEach(this::addCell);
    firstLine = line;
    lastLine = line;
  }

  static List<TableRow> of(List<List<Phrase>> lines) {
    List<TableRow> rows = new ArrayList<>();
    for (List<Phrase> line : lines) {
      List<Phrase> rest = rows.isEmpty() ? line : rows.get(rows.size() - 1).takeFrom(line);
      if (!rest.isEmpty()) {
        rows.add(new TableRow(rest));
      }
    }
    return rows;
  }

  /** The first line of each cell. */
  List<Phrase> heads() {
    return cells.stream().map(cell -> cell.get(0)).toList();
  }

  List<PrintedWord> wordsOf(int cell) {
    return cells.get(cell).stream().flatMap(phrase -> phrase.words().stream()).toList();
  }

  boolean standsApartFrom(TableRow above) {
    return Lines.standApart(above.lastLine, firstLine);
  }

  private void addCell(Phrase phrase) {
    cells.add(new ArrayList<>(List.of(phrase)));
  }

  /** Takes what belongs to this row from the next line, and gives the rest. */
  private List<Phrase> takeFrom(List<Phrase> line) {
    if (cells.size() + line.size() > MOST_CELLS || Lines.pitch(lastLine, line) > WITHIN_A_CELL) {
      return line;
    }
    List<Phrase> rest = new ArrayList<>(line);
    List<Phrase> setLower = line.stream().filter(this::isCellSetLower).toList();
    rest.removeAll(setLower);
    if (rest.isEmpty() || isLineItem()) {
      setLower.forEach(this::addCell);
      cells.sort(Comparator.comparingDouble(cell -> cell.get(0).left()));
    } else {
      return line;
    }
    int[] above = rest.stream().mapToInt(this::cellWrappedTo).distinct().toArray();
    if (!rest.isEmpty()) {
      if (above.length < rest.size() || rest.stream().anyMatch(p -> cellWrappedTo(p) < 0)) {
        return rest;
      }
      for (int i = 0; i < above.length; i++) {
        cells.get(above[i]).add(rest.get(i));
      }
    }
    lastLine = line;
    return List.of();
  }

  /** A cell may be centred in its row, or be a field that was filled in a little too low. */
  private boolean isCellSetLower(Phrase phrase) {
    return Lines.pitch(firstLine, List.of(phrase)) < OVERLAPPING
        && cells.stream().flatMap(List::stream).allMatch(other -> other.overlap(phrase) < 0);
  }

  private boolean isLineItem() {
    List<Phrase> heads = heads();
    return heads.size() > 2
        && heads.get(heads.size() - 1).isFigure()
        && heads.stream().filter(Phrase::isFigure).count() > 1;
  }

  /** The cell of text that ran out of room just above a phrase, or -1. */
  private int cellWrappedTo(Phrase phrase) {
    for (int i = 0; i + 1 < cells.size(); i++) {
      Phrase end = cells.get(i).get(cells.get(i).size() - 1);
      float next = cells.get(i + 1).get(0).left();
      if (Math.abs(end.left() - phrase.left()) < end.size() / 2) {
        boolean wraps =
            !end.isFigure()
                && phrase.content() != Phrase.Content.AMOUNT
                && phrase.right() < next
                && Math.abs(end.size() - phrase.size()) < end.size() / 20
                && Lines.pitch(List.of(end), List.of(phrase)) <= WITHIN_A_CELL
                && end.hasNoRoomFor(phrase, next - PADDING * end.size());
        return wraps ? i : -1;
      }
    }
    return -1;
  }
}
