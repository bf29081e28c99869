package dev.assay.internal.evidence.texts;

import dev.assay.internal.support.Search;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The cells of a table that go on in the next line, each read from top to bottom. In the order of
 * the text, the rest of the row stands in the middle of such a value.
 */
final class WrappedCells {
  private static final int LONGEST_LINE = 400;
  private static final int MOST_LINES = 8;
  private static final int MOST_CUTS = 4;

  /** By how many columns a cell's next line may be set in or out. */
  private static final int SLACK = 2;

  /** Stands between two cells, so that no value is found across them. It is no real letter. */
  private static final String BARRIER = "\n\uA66E\n";

  private static final Pattern CELL = Pattern.compile("[^\\s|│](?:[^\\t\\r|│ ]| (?=[^\\s|│]))*+");
  private static final Pattern WORD = Pattern.compile("\\S+");
  private static final Pattern FIGURE = Pattern.compile("[^\\p{L}0-9]*+[0-9]\\P{L}*+");
  private static final Pattern AMOUNT = Pattern.compile("[0-9][.,][0-9]");
  private static final Pattern UNIT = Pattern.compile("\\P{L}*+(?:\\p{L}\\P{L}*+){0,5}");

  /**
   * The part of a cell that is on one line.
   *
   * @param column where it starts in its line; with tabs or bars, how many precede it, less than 0
   */
  private record Cell(int start, int end, int column) {}

  /** The cells that have words, and those that have only figures. */
  private record Row(List<Cell> cells, List<Cell> figures, boolean hasColumns) {
    static final Row NONE = new Row(List.of(), List.of(), false);

    /** A line with about as many figures is a row of its own, unless they are in other cells. */
    boolean goesOnIn(Row next) {
      return hasColumns
          && (next.figures.size() < figures.size() - 1
              || next.figures.stream().allMatch(this::hasNoFigureAbove));
    }

    private boolean hasNoFigureAbove(Cell figure) {
      return figure.column() < 0
          && figures.size() > 1
          && figures.stream().noneMatch(own -> own.column() == figure.column());
    }
  }

  private final String text;
  private final StringBuilder joined = new StringBuilder();
  private final int[] startsInJoined;
  private final int[] startsInText;
  private final Texts texts;

  WrappedCells(String text) {
    this.text = text;
    IntStream.Builder inJoined = IntStream.builder();
    IntStream.Builder inText = IntStream.builder();
    List<List<Cell>> open = new ArrayList<>();
    Row first = Row.NONE;
    for (int from = 0, to; from <= text.length() + 1; from = to + 1) {
      to = text.indexOf('\n', from) < 0 ? Math.max(from, text.length()) : text.indexOf('\n', from);
      Row row = rowOf(from, to);
      boolean continues = first.goesOnIn(row);
      List<List<Cell>> stillOpen = new ArrayList<>();
      for (List<Cell> lines : open) {
        List<Cell> below =
            continues && lines.size() < MOST_LINES ? below(lines.get(0), row) : List.of();
        if (!below.isEmpty()) {
          lines.add(below.get(0));
          stillOpen.add(lines);
        } else if (lines.size() > 1) {
          for (Cell cell : lines) {
            inJoined.add(joined.length());
            inText.add(cell.start());
            joined.append(text, cell.start(), cell.end()).append('\n');
          }
          joined.append(BARRIER);
        }
      }
      if (stillOpen.isEmpty()) {
        first = row;
      }
      for (Cell cell : row.hasColumns() ? row.cells() : List.<Cell>of()) {
        if (stillOpen.stream().noneMatch(lines -> lines.get(lines.size() - 1).equals(cell))) {
          stillOpen.add(new ArrayList<>(List.of(cell)));
        }
      }
      open = stillOpen;
    }
    this.startsInJoined = inJoined.build().toArray();
    this.startsInText = inText.build().toArray();
    this.texts = new Texts(new Letters(joined.toString()));
  }

  /** Each stretch runs from a value's first line to its last, with what stands between. */
  Matches find(Letters wanted) {
    Matches inJoined = texts.findInLines(wanted);
    Matches found = new Matches();
    for (int i = 0; i < inJoined.size(); i++) {
      found.add(inText(inJoined.start(i)), inText(inJoined.end(i) - 1) + 1, false);
    }
    return found;
  }

  private int inText(int offset) {
    int cell = Search.first(startsInJoined.length, i -> startsInJoined[i] > offset) - 1;
    return Math.min(startsInText[cell] + offset - startsInJoined[cell], text.length() - 1);
  }

  /** Where the spacing was lost, the rest of a cell stands alone at the start of the line. */
  private static List<Cell> below(Cell top, Row row) {
    return Stream.concat(row.cells().stream(), row.figures().stream().filter(f -> f.column() < 0))
        .filter(
            cell ->
                Math.abs(cell.column() - top.column()) <= SLACK
                    || (!row.hasColumns() && cell.column() == 0))
        .toList();
  }

  private Row rowOf(int from, int to) {
    if (to - from > LONGEST_LINE || to > text.length()) {
      return Row.NONE;
    }
    List<Cell> cells = new ArrayList<>();
    List<Cell> figures = new ArrayList<>();
    int count = 0;
    Matcher cell = CELL.matcher(text).region(from, to);
    for (; cell.find(); count++) {
      Cell found = new Cell(cell.start(), cell.end(), columnOf(from, cell.start()));
      if (!FIGURE.matcher(cell.group()).matches()) {
        cells.add(found);
      } else if (cells.isEmpty() || text.charAt(cells.get(cells.size() - 1).end() - 1) != ':') {
        figures.add(found);
      }
    }
    return count == 1 && cells.size() == 1
        ? cutAtFigures(cells.get(0))
        : new Row(cells, figures, count > 1);
  }

  private int columnOf(int lineStart, int start) {
    long rules =
        text.substring(lineStart, start).chars().filter(c -> "\t|│".indexOf(c) >= 0).count();
    return rules == 0 ? start - lineStart : (int) rules * -(SLACK + 1);
  }

  /** With single spaces, the cell may end before any of the figures that close the line. */
  private Row cutAtFigures(Cell line) {
    List<Cell> cuts = new ArrayList<>();
    List<Cell> figures = new ArrayList<>();
    Matcher word = WORD.matcher(text).region(line.start(), line.end());
    boolean hasWords = false;
    while (word.find()) {
      boolean isFigure = FIGURE.matcher(word.group()).matches();
      if (isFigure && hasWords) {
        figures.add(new Cell(word.start(), word.end(), word.start() - line.start()));
        cuts.add(new Cell(line.start(), word.start() - 1, line.column()));
      } else if (!isFigure && !UNIT.matcher(word.group()).matches()) {
        figures.clear();
        cuts.clear();
      }
      hasWords |= !isFigure;
    }
    // The whole line comes first, since that is what it adds to a cell above.
    List<Cell> cells = new ArrayList<>(List.of(line));
    cells.addAll(cuts.subList(0, Math.min(cuts.size(), MOST_CUTS)));
    return new Row(
        cells,
        figures,
        figures.size() > 1
            || (figures.size() == 1
                && AMOUNT.matcher(text).region(cuts.get(0).end(), line.end()).find()));
  }
}
