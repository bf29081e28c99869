package dev.assay.internal.engine.parts;

import static java.util.Map.Entry.comparingByValue;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;

import dev.assay.Span;
import dev.assay.internal.document.Layout;
import dev.assay.internal.document.Layout.Row;
import dev.assay.internal.evidence.Source;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The header of each row in a document's tables. A layout knows only which lines have cells, so a
 * header is a row of names, and its table is the rows that adjoin it or are about as wide.
 */
final class TableHeaders {
  /** So many other lines may stand between two rows, as when a cell is wrapped. */
  private static final int LINES_BETWEEN = 6;

  /** And so many around a page's end, for its footer and the next one's letterhead. */
  private static final int LINES_BETWEEN_PAGES = 40;

  /** It goes with every part, so it must stay small beside one. */
  private static final int LONGEST_HEADER = 1_000;

  /** Fewer are more often a form's fields than a table. */
  private static final int FEWEST_CELLS = 12;

  /** A figure that may name a column, such as "2026" or "Q1 2026". */
  private static final Pattern PERIOD = Pattern.compile("\\D*+(\\d\\D++)?(19|20)\\d\\d\\D*+");

  /** A row, with the number of its line. */
  private record Line(Row row, int number, List<String> cells) {
    int width() {
      return cells.size();
    }

    boolean hasFigure() {
      return cells.stream().anyMatch(Line::isFigure);
    }

    /** Most of a header's cells are names. A form's label, which ends in a colon, is none. */
    boolean canBeHeader() {
      return row.end() - row.start() <= LONGEST_HEADER
          && cells.stream().allMatch(cell -> !isFigure(cell) || PERIOD.matcher(cell).matches())
          && cells.stream().filter(cell -> !cell.isBlank() && !cell.endsWith(":")).count()
              > width() / 2;
    }

    /** "12.50 EUR" is one, and "VAT 19%" is not. */
    private static boolean isFigure(String cell) {
      return cell.codePoints().filter(Character::isDigit).count()
          >= Math.max(1, cell.codePoints().filter(Character::isLetter).count());
    }
  }

  private final class Table {
    final Line header;
    Line last;
    int cells;
    boolean hasFigures;

    Table(Line header) {
      this.header = header;
      this.last = header;
    }

    int width() {
      return header.width();
    }

    boolean hasEndedBefore(Line line) {
      return !layout.sourceAt(last.row.start()).equals(layout.sourceAt(line.row.start()))
          || linesBefore(line) > (isOnPageOf(line) ? LINES_BETWEEN : LINES_BETWEEN_PAGES);
    }

    /** After figures and a gap, a row of words is a header: a new one, or this one again. */
    boolean takes(Line line) {
      int more = line.width() - width();
      return (more <= 0 && linesBefore(line) == 0 && isOnPageOf(line))
          || (line.hasFigure() ? Math.abs(more) <= width() / 3 : !hasFigures && more == 0);
    }

    void add(Line line) {
      last = line;
      cells += line.width();
      hasFigures |= line.hasFigure();
      byRowStart.put(line.row.start(), this);
    }

    private int linesBefore(Line line) {
      return line.number - last.number - 1;
    }

    private boolean isOnPageOf(Line line) {
      return layout.pageAt(last.row.start()).equals(layout.pageAt(line.row.start()));
    }
  }

  private final Source source;
  private final Layout layout;
  private final NavigableMap<Integer, Table> byRowStart = new TreeMap<>();

  TableHeaders(Source source, Layout layout) {
    this.source = source;
    this.layout = layout;
    Deque<Table> newestFirst = new ArrayDeque<>();
    int number = 0;
    int counted = 0;
    for (Row row : layout.rows()) {
      number += (int) source.text().substring(counted, row.start()).lines().count();
      counted = row.start();
      String cells = source.text().substring(row.start(), row.end());
      place(new Line(row, number, List.of(cells.split("\t", -1))), newestFirst);
    }
  }

  /** Of the tables that a stretch of the text continues, the header of that with most cells. */
  Optional<Span> before(Span stretch) {
    return byRowStart.subMap(stretch.start(), stretch.end()).values().stream()
        .filter(table -> table.cells >= FEWEST_CELLS && table.header.row.end() < stretch.start())
        .collect(groupingBy(table -> table.header, LinkedHashMap::new, summingInt(Table::width)))
        .entrySet()
        .stream()
        .max(comparingByValue())
        .map(Map.Entry::getKey)
        .map(header -> source.span(header.row.start(), header.row.end()));
  }

  private void place(Line line, Deque<Table> open) {
    open.removeIf(table -> table.hasEndedBefore(line));
    Optional<Table> own = open.stream().filter(table -> table.takes(line)).findFirst();
    if (own.isPresent()) {
      own.get().add(line);
    } else if (line.canBeHeader()) {
      open.addFirst(new Table(line));
    }
  }
}
