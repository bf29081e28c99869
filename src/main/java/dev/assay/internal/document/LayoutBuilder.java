package dev.assay.internal.document;

import dev.assay.internal.document.Layout.Page;
import dev.assay.internal.document.Layout.Row;
import dev.assay.internal.document.Layout.Section;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a document's text and its {@link Layout} together, within the limits. A separator is
 * written only once something follows it, so no line ends in a space or a tab.
 */
public final class LayoutBuilder {
  private final ReadLimits limits;
  private final StringBuilder text = new StringBuilder();
  private final PlacedWords words = new PlacedWords();
  private final List<Page> pages = new ArrayList<>();
  private final List<Section> sections = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();
  private final List<String> unread = new ArrayList<>();
  private final Deque<String> sources = new ArrayDeque<>();
  private int lineStart;
  private int sectionStart;
  private int pendingCells;
  private boolean pendingBlankLine;
  private boolean inRow;
  private boolean joined;
  private @Nullable Page page;
  private boolean scanned;

  public LayoutBuilder(ReadLimits limits) {
    this.limits = limits;
  }

  /** The limits of this reading, which a reader checks before it spends time or memory. */
  public ReadLimits limits() {
    return limits;
  }

  /** The length of the text so far. */
  public int length() {
    return text.length();
  }

  /** The text so far, from an offset on. */
  public String textFrom(int offset) {
    return text.substring(offset);
  }

  /** Adds text that has no place on a page, after a space if the cell already has some. */
  public void word(String word) {
    if (word.isEmpty()) {
      return;
    }
    limits.checkCharacters((long) text.length() + pendingCells + word.length());
    if (pendingBlankLine) {
      lineStart = text.append('\n').length();
      pendingBlankLine = false;
    }
    if (pendingCells > 0) {
      text.append("\t".repeat(pendingCells));
      pendingCells = 0;
      inRow = true;
    } else if (text.length() > lineStart && !joined) {
      text.append(' ');
    }
    joined = false;
    text.append(word);
  }

  /** Adds a word of the open page's text layer. */
  public void word(String word, Area area) {
    placed(word, area, Float.NaN);
  }

  /** Adds a word that OCR read on the open page. */
  public void scannedWord(String word, Area area, double confidence) {
    scanned = true;
    placed(word, area, (float) confidence);
  }

  private void placed(String word, Area area, float confidence) {
    if (!word.isEmpty()) {
      word(word);
      words.add(text.length() - word.length(), text.length(), area, confidence);
    }
  }

  /** Leaves out the space before the next word, as Chinese does. */
  public void join() {
    joined = true;
  }

  /** Ends a cell, which may be empty. */
  public void cell() {
    pendingCells++;
  }

  /** Ends the line, unless it is empty. */
  public void line() {
    if (text.length() > lineStart) {
      if (inRow) {
        rows.add(new Row(lineStart, text.length()));
      }
      lineStart = text.append('\n').length();
    }
    pendingCells = 0;
    inRow = false;
  }

  /** Ends the line, and leaves one blank line after it. */
  public void paragraph() {
    line();
    pendingBlankLine = !text.isEmpty() && text.charAt(text.length() - 1) == '\n';
  }

  /** Opens a page of a file. Its number is from 1. */
  public void startPage(SourceFile file, int number) {
    line();
    limits.checkPages(pages.size() + 1);
    page = new Page(text.length(), text.length(), number, file, false);
    scanned = false;
  }

  /** Ends the open page, if any, with a form feed. */
  public void endPage() {
    if (page != null) {
      line();
      lineStart = text.append('\f').length();
      pendingBlankLine = false;
      pages.add(new Page(page.start(), text.length(), page.number(), page.file(), scanned));
      page = null;
    }
  }

  /** Opens an attachment or a sheet, within those that are open. */
  public void startSource(String name) {
    endSection();
    sources.addLast(name);
  }

  public void endSource() {
    endSection();
    sources.removeLast();
  }

  /** Ends the open page, and all but so many of the open sources. A reader may fail within them. */
  public void endSourcesBelow(int depth) {
    endPage();
    while (sources.size() > depth) {
      endSource();
    }
  }

  /** Notes an attachment that could not be read, or not to its end. */
  public void unread(String problem) {
    unread.add(problem);
  }

  private void endSection() {
    paragraph();
    if (!sources.isEmpty() && text.length() > sectionStart) {
      sections.add(new Section(sectionStart, text.length(), String.join("/", sources)));
    }
    sectionStart = text.length();
  }

  /** The layout of the file that was read. The builder must not be used again. */
  public Layout build(SourceFile file) {
    endPage();
    line();
    words.trim();
    return new Layout(text.toString(), words, pages, sections, rows, unread, file);
  }
}
