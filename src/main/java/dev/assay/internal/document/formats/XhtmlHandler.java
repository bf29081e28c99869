package dev.assay.internal.document.formats;

import dev.assay.internal.document.LayoutBuilder;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.helpers.DefaultHandler;

/** Writes the XHTML that Tika makes of a file. In a workbook, a heading names each sheet. */
final class XhtmlHandler extends DefaultHandler {
  private final LayoutBuilder out;
  private final TextFlow flow;
  private final boolean isWorkbook;
  private @Nullable StringBuilder sheetName;

  /** The name of the current sheet until it has some text, so that empty ones leave no trace. */
  private @Nullable String blankSheet;

  private boolean inSheet;
  private boolean inHead;

  XhtmlHandler(LayoutBuilder out, boolean isWorkbook) {
    this.out = out;
    this.flow = new TextFlow(out);
    this.isWorkbook = isWorkbook;
  }

  @Override
  public void startElement(String uri, String name, String qualified, Attributes attributes) {
    out.limits().checkTime();
    switch (name) {
      case "head" -> inHead = true;
      case "table" -> flow.tableEdge();
      case "tr" -> flow.startRow();
      case "p", "div", "br", "li" -> flow.line();
      case "h1" -> sheetName = isWorkbook ? new StringBuilder() : null;
      default -> {}
    }
  }

  @Override
  public void endElement(String uri, String name, String qualified) {
    switch (name) {
      case "head" -> inHead = false;
      case "table" -> flow.tableEdge();
      case "tr" -> flow.endRow();
      case "td", "th" -> flow.endCell(1);
      case "p", "div", "li", "dd" -> flow.line();
      case "dt" -> flow.text(": ");
      case "h1", "h2", "h3", "h4", "h5", "h6" -> endHeading();
      default -> {}
    }
  }

  private void endHeading() {
    if (sheetName == null) {
      flow.paragraph();
      return;
    }
    finish();
    blankSheet = sheetName.toString().strip();
    sheetName = null;
  }

  @Override
  public void characters(char[] characters, int start, int length) {
    if (sheetName != null) {
      sheetName.append(characters, start, length);
    } else if (!inHead) {
      String text = new String(characters, start, length);
      if (blankSheet != null && !text.isBlank()) {
        out.startSource(blankSheet);
        out.word("Sheet: " + blankSheet);
        out.line();
        blankSheet = null;
        inSheet = true;
      }
      flow.text(text);
    }
  }

  /** Writes what is pending, and ends the sheet. */
  void finish() {
    flow.tableEdge();
    if (inSheet) {
      out.endSource();
      inSheet = false;
    }
  }
}
