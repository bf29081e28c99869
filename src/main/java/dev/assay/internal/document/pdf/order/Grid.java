package dev.assay.internal.document.pdf.order;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Puts each cell of a row in the column of the fuller row above it. The empty cells that this
 * leaves are all that tells a debit from a credit.
 */
final class Grid {
  /** Wider tables are calendars and charts, whose empty cells would swamp the text. */
  private static final int MOST_COLUMNS = 40;

  /** How far a cell may be beside its column's heading, in font sizes. */
  private static final float FARTHEST = 4;

  /** Such as "(iv)" or "12.3.", before a paragraph. */
  private static final int LONGEST_NUMBERING = 6;

  private List<Phrase> columns = List.of();

  private Grid() {}

  static List<TextLine> of(List<List<Phrase>> lines) {
    Grid grid = new Grid();
    List<TextLine> text = new ArrayList<>();
    TableRow above = null;
    for (TableRow row : TableRow.of(lines)) {
      text.add(grid.place(row, above == null || row.standsApartFrom(above)));
      above = row;
    }
    return text;
  }

  private TextLine place(TableRow row, boolean standsApart) {
    List<Phrase> heads = row.heads();
    // After an empty line, only a row with figures in it goes on with the table.
    boolean mayGoOn =
        !standsApart || (heads.size() > 1 && heads.stream().anyMatch(Phrase::isFigure));
    int[] places = mayGoOn ? columnsOf(heads) : new int[0];
    boolean goesOn = places.length > 0;
    if (!goesOn) {
      places = IntStream.range(0, heads.size()).toArray();
      if (standsApart || heads.size() > 1) {
        columns = isTable(heads) ? heads : List.of();
      }
    }
    List<List<PrintedWord>> cells = new ArrayList<>();
    for (int i = 0; i < places.length; i++) {
      while (cells.size() < places[i]) {
        cells.add(List.of());
      }
      cells.add(row.wordsOf(i));
    }
    return new TextLine(cells, standsApart && !goesOn);
  }

  private static boolean isTable(List<Phrase> heads) {
    return heads.size() <= MOST_COLUMNS
        && heads.size() > (isNumbering(heads.get(0).text()) ? 2 : 1);
  }

  private static boolean isNumbering(String text) {
    return text.length() == 1
        || (text.length() <= LONGEST_NUMBERING
            && (text.endsWith(".") || text.endsWith(")") || Character.isDigit(text.charAt(0))));
  }

  /** The column of each cell, or nothing if the row does not fit the columns. */
  private int[] columnsOf(List<Phrase> heads) {
    if (heads.size() > columns.size()) {
      return new int[0];
    }
    int[] places = new int[heads.size()];
    for (int i = 0; i < places.length; i++) {
      places[i] = columnOf(heads.get(i));
      if (places[i] <= (i == 0 ? -1 : places[i - 1])) {
        return new int[0];
      }
    }
    return places;
  }

  /** The first column that a cell is under, or else the nearest; -1 if none is near. */
  private int columnOf(Phrase cell) {
    int nearest = -1;
    float least = FARTHEST * cell.size();
    for (int i = 0; i < columns.size(); i++) {
      float distance = -columns.get(i).overlap(cell);
      if (distance < 0 && !cell.isFigure()) {
        return i;
      } else if (distance < least) {
        nearest = i;
        least = distance;
      }
    }
    return nearest;
  }
}
