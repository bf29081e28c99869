package dev.assay.internal.engine.parts;

import static java.util.Map.Entry.comparingByValue;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.assay.Span;
import dev.assay.internal.document.Layout;
import dev.assay.internal.document.Layout.Row;
import dev.assay.internal.evidence.Source;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The header of each row in a document's tables. A layout knows only which lines have cells, so a
 * header is a row without figures, and its table is the rows of about its width that follow it.
 */
final class TableHeaders {
  /** So many other lines may stand between two rows, as when a cell is wrapped. */
  private static final int LINES_BETWEEN = 6;

  /** And so many around a page's end, for its footer and the next one's letterhead. */
  private static final int LINES_BETWEEN_PAGES = 40;

  /** It goes with every part, so it must stay small beside one. */
  private static final int LONGEST_HEADER = 1_000;

  /** A row, by the number of its line, the count of its cells, and whether one is a figure. */
  private record Line(Row row, int number, int width, boolean hasFigure) {}

  private static final class Table {
    final Line header;
    Line last;
    boolean hasFigures;

    Table(Line header) {
      this.header = header;
      this.last = header;
    }

    /** Once a table has figures, a full row of words is a header: a new one, or this one again. */
    boolean takes(Line line) {
      int more = line.width - header.width;
      return line.hasFigure ? Math.abs(more) <= header.width / 3 : !hasFigures && more == 0;
    }
  }

  private final Source source;
  private final Layout layout;
  private final NavigableMap<Integer, Row> byRowStart = new TreeMap<>();

  TableHeaders(Source source, Layout layout) {
    this.source = source;
    this.layout = layout;
    Deque<Table> open = new ArrayDeque<>();
    int number = 0;
    int counted = 0;
    for (Row row : layout.rows()) {
      number += (int) source.text().substring(counted, row.start()).lines().count();
      counted = row.start();
      place(lineOf(row, number), open);
    }
  }

  /** The header of the table that a stretch of the text continues, if it stands before that. */
  Optional<Span> before(Span stretch) {
    return byRowStart.subMap(stretch.start(), stretch.end()).values().stream()
        .filter(header -> header.end() < stretch.start())
        .collect(groupingBy(header -> header, LinkedHashMap::new, counting()))
        .entrySet()
        .stream()
        .max(comparingByValue())
        .map(Map.Entry::getKey)
        .map(header -> source.span(header.start(), header.end()));
  }

  private Line lineOf(Row row, int number) {
    String[] cells = source.text().substring(row.start(), row.end()).split("\t", -1);
    return new Line(
        row, number, cells.length, Arrays.stream(cells).anyMatch(TableHeaders::isFigure));
  }

  /** "12.50 EUR" is one, and "VAT 19%" is not. */
  private static boolean isFigure(String cell) {
    return cell.codePoints().filter(Character::isDigit).count()
        >= Math.max(1, cell.codePoints().filter(Character::isLetter).count());
  }

  /** The tables are the newest first. */
  private void place(Line line, Deque<Table> open) {
    open.removeIf(table -> !canFollow(line, table.last));
    for (Table table : open) {
      if (table.takes(line)) {
        table.last = line;
        table.hasFigures |= line.hasFigure;
        byRowStart.put(line.row.start(), table.header.row);
        return;
      }
    }
    if (!line.hasFigure && line.row.end() - line.row.start() <= LONGEST_HEADER) {
      open.addFirst(new Table(line));
    }
  }

  private boolean canFollow(Line line, Line earlier) {
    int from = earlier.row.start();
    int to = line.row.start();
    boolean isSamePage = layout.pageAt(from).equals(layout.pageAt(to));
    return layout.sourceAt(from).equals(layout.sourceAt(to))
        && line.number - earlier.number - 1 <= (isSamePage ? LINES_BETWEEN : LINES_BETWEEN_PAGES);
  }
}
