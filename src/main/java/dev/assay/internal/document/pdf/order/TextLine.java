package dev.assay.internal.document.pdf.order;

import java.util.List;

/**
 * A line of the text that is written for a page.
 *
 * @param cells the words of each cell, of which an empty cell has none
 * @param startsParagraph whether it stands apart from the line before
 */
public record TextLine(List<List<PrintedWord>> cells, boolean startsParagraph) {}
