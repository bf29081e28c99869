package dev.assay.internal.document.pdf.order;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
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

  /** A bullet, or such as "(iv)" or "12.3". What follows is a paragraph, and not a second cell. */
  private static final Pattern NUMBERING = Pattern.compile(".|\\(?\\w{1,4}[.)]|[\\d.]{1,7}");

  private static final int[] NO_FIT = {};

  private List<Phrase> columns = new ArrayList<>();

  private Grid() {}

  /** The text that the lines of a block make. */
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
    int[] places = !standsApart || goesOnAfterGap(heads) ? columnsOf(heads) : NO_FIT;
    boolean goesOn = places.length > 0;
    if (!goesOn) {
      places = IntStream.range(0, heads.size()).toArray();
      if (standsApart || heads.size() > 1) {
        columns = new ArrayList<>(isTable(heads) ? heads : List.of());
      }
    }
    List<List<PrintedWord>> cells = new ArrayList<>();
    for (int i = 0; i < places.length; i++) {
      while (cells.size() < places[i]) {
        cells.add(List.of());
      }
      cells.add(row.wordsOf(i));
      if (goesOn && places[i] == columns.size()) {
        columns.add(heads.get(i));
      }
    }
    return new TextLine(cells, standsApart && !goesOn);
  }

  /** After an empty line, a table goes on with figures, or with a note in one of its columns. */
  private boolean goesOnAfterGap(List<Phrase> heads) {
    Phrase first = heads.get(0);
    return heads.size() > 1
        ? heads.stream().anyMatch(Phrase::isFigure)
        : columns.size() > 2
            && columns.stream()
                .skip(1)
                .anyMatch(column -> Math.abs(column.left() - first.left()) < 1);
  }

  private static boolean isTable(List<Phrase> heads) {
    return heads.size() == 2
        ? !NUMBERING.matcher(heads.get(0).text()).matches()
        : heads.size() > 2 && heads.size() <= MOST_COLUMNS;
  }

  /** The column of each cell. Cells beyond the last column make new ones. */
  private int[] columnsOf(List<Phrase> heads) {
    if (columns.isEmpty() || columns.size() > MOST_COLUMNS) {
      return NO_FIT;
    }
    int[] places = new int[heads.size()];
    for (int i = 0, added = columns.size(); i < places.length; i++) {
      Phrase cell = heads.get(i);
      int before = i == 0 ? -1 : places[i - 1];
      places[i] = columnOf(cell);
      if (places[i] <= before) {
        if (i == 0 || cell.left() < columns.get(columns.size() - 1).right()) {
          return NO_FIT;
        }
        places[i] = added++;
      }
    }
    return places;
  }

  /** The first column that a text is well under, or else the nearest; -1 if none is near. */
  private int columnOf(Phrase cell) {
    int nearest = -1;
    float least = FARTHEST * cell.size();
    for (int i = 0; i < columns.size(); i++) {
      Phrase column = columns.get(i);
      float distance = -column.overlap(cell);
      if (!cell.isFigure()
          && -distance >= Math.min(cell.size(), (column.right() - column.left()) / 2)) {
        boolean isCentredOnPage =
            i + 3 < columns.size()
                && columns.get(i + 3).overlap(cell) > 0
                && Math.abs(column.left() - cell.left()) > cell.size();
        return isCentredOnPage ? -1 : i;
      } else if (distance < least) {
        nearest = i;
        least = distance;
      }
    }
    return nearest;
  }
}
