package dev.assay.internal.document.formats;

import dev.assay.internal.document.LayoutBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Writes the running text and the tables of a format that has no pages. A row becomes one line,
 * unless its table only lays out the page: it has one cell, or holds another table.
 */
final class TextFlow {
  private static final Pattern SPACES = Pattern.compile("[ \\xA0]{2,}");
  private static final Pattern BREAKS = Pattern.compile("[\\s\\xA0]{2,}|\\s");
  private static final Pattern EDGES = Pattern.compile("^[ \\xA0]|[ \\xA0]$");

  private final LayoutBuilder out;
  private final StringBuilder pending = new StringBuilder();
  private final List<String> cells = new ArrayList<>();
  private long held;
  private boolean inRow;

  TextFlow(LayoutBuilder out) {
    this.out = out;
  }

  /** Adds running text, in which tabs and line breaks count. */
  void text(CharSequence text) {
    out.limits().checkCharacters(out.length() + held + pending.length() + text.length());
    pending.append(text);
  }

  /** Writes lines with their spaces, which may be what aligns their columns. */
  void verbatim(String text) {
    text.lines()
        .forEach(
            line -> {
              if (line.isBlank()) {
                out.paragraph();
              }
              for (String cell : line.split("\t", -1)) {
                out.word(cell.stripTrailing());
                out.cell();
              }
              out.line();
            });
  }

  void line() {
    if (inRow) {
      text("\n");
    } else {
      flush();
    }
  }

  void paragraph() {
    line();
    if (!inRow) {
      out.paragraph();
    }
  }

  /** Marks the start or the end of a table. */
  void tableEdge() {
    inRow = false;
    flush();
    out.paragraph();
  }

  void startRow() {
    flush();
    inRow = true;
  }

  /** The column of the row's next cell, from 0. */
  int column() {
    return cells.size();
  }

  /** Leaves the row's cells empty up to this column. */
  void skipTo(int column) {
    while (inRow && cells.size() < column) {
      endCell(1);
    }
  }

  /** Ends a cell that covers so many columns. */
  void endCell(int columns) {
    if (!inRow) {
      flush();
      return;
    }
    held += pending.length() + columns;
    cells.add(pending.toString());
    pending.setLength(0);
    for (int i = 1; i < columns; i++) {
      cells.add("");
    }
  }

  void endRow() {
    if (cells.size() > 1) {
      for (String cell : cells) {
        out.word(trimmed(BREAKS, cell));
        out.cell();
      }
      out.line();
      cells.clear();
    }
    inRow = false;
    flush();
  }

  private void flush() {
    cells.add(pending.toString());
    for (String line : String.join("\n", cells).lines().toList()) {
      for (String cell : line.split("\t", -1)) {
        out.word(trimmed(SPACES, cell));
        out.cell();
      }
      out.line();
    }
    cells.clear();
    pending.setLength(0);
    held = 0;
  }

  private static String trimmed(Pattern gaps, String text) {
    return EDGES.matcher(gaps.matcher(text).replaceAll(" ")).replaceAll("");
  }
}
