package dev.assay.support;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;

/** Prints texts as a PDF. */
public final class SimplePdf {
  private SimplePdf() {}

  /** A page for each text. A tab goes to the next of four columns. */
  public static byte[] of(String... pages) {
    try (PDDocument pdf = new PDDocument()) {
      for (String text : pages) {
        PDPage page = new PDPage();
        pdf.addPage(page);
        try (PDPageContentStream content = new PDPageContentStream(pdf, page)) {
          print(text, content);
        }
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      pdf.save(bytes);
      return bytes.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void print(String text, PDPageContentStream content) throws IOException {
    content.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 10);
    String[] lines = text.split("\n", -1);
    for (int line = 0; line < lines.length; line++) {
      String[] cells = lines[line].split("\t", -1);
      for (int cell = 0; cell < cells.length; cell++) {
        content.beginText();
        content.newLineAtOffset(50f + 130 * cell, 740f - 14 * line);
        content.showText(cells[cell]);
        content.endText();
      }
    }
  }
}
