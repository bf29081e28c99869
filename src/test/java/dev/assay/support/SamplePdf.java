package dev.assay.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Random;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDResources;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts.FontName;
import org.apache.pdfbox.pdmodel.graphics.state.PDExtendedGraphicsState;

/**
 * Writes PDFs from drawing instructions, on pages of 600 by 800 points. They can use the font
 * {@code /F} and the graphics state {@code /Faint}.
 */
public final class SamplePdf {
  /** Draws an image over the whole page, as a scanner does. */
  public static final String SCAN =
      "q 600 0 0 800 0 0 cm BI /W 2 /H 2 /CS /G /BPC 8 /F /AHx ID FF0000FF> EI Q\n";

  public final PDDocument document = new PDDocument();
  public final PDResources resources = new PDResources();

  public SamplePdf() {
    PDExtendedGraphicsState faint = new PDExtendedGraphicsState();
    faint.setNonStrokingAlphaConstant(0.2f);
    resources.put(COSName.getPDFName("Faint"), faint);
    resources.put(COSName.getPDFName("F"), new PDType1Font(FontName.HELVETICA));
  }

  /** A file with a page for each of these contents. */
  public static byte[] of(String... pages) throws IOException {
    SamplePdf pdf = new SamplePdf();
    for (String page : pages) {
      pdf.addPage(page);
    }
    return pdf.bytes();
  }

  /** Draws 10-point text whose baseline starts so far from the left and from the top. */
  public static String text(double left, double top, String text) {
    return "BT /F 10 Tf " + left + " " + (800 - top) + " Td (" + text + ") Tj ET\n";
  }

  /** Draws lines of text, each 12 points under the one before. */
  public static String lines(double left, double top, String... lines) {
    StringBuilder content = new StringBuilder();
    for (int i = 0; i < lines.length; i++) {
      content.append(text(left, top + 12 * i, lines[i]));
    }
    return content.toString();
  }

  /** A statement with a heading and 55 rows of five cells on each page. */
  public static byte[] statement(int pages) throws IOException {
    Random random = new Random(pages);
    SamplePdf pdf = new SamplePdf();
    for (int page = 1; page <= pages; page++) {
      StringBuilder content = new StringBuilder(text(50, 50, "Statement, page " + page));
      for (int top = 80; top < 740; top += 12) {
        content
            .append(text(50, top, "2026-03-" + random.nextInt(10, 29)))
            .append(text(130, top, "Payment to Harbor Supply for order " + random.nextInt(9999)))
            .append(text(370, top, "Transfer"))
            .append(text(440, top, random.nextInt(999) + ".50"))
            .append(text(510, top, random.nextInt(9999) + ".25"));
      }
      pdf.addPage(content.toString());
    }
    return pdf.bytes();
  }

  public PDPage addPage(String content) throws IOException {
    PDStream stream = new PDStream(document);
    try (OutputStream out = stream.createOutputStream(COSName.FLATE_DECODE)) {
      out.write(content.getBytes(ISO_8859_1));
    }
    PDPage page = new PDPage(new PDRectangle(600, 800));
    page.setResources(resources);
    page.setContents(stream);
    document.addPage(page);
    return page;
  }

  /** Ends the document. */
  public byte[] bytes() throws IOException {
    try (document) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      document.save(bytes);
      return bytes.toByteArray();
    }
  }
}
