package dev.assay.internal.document.pdf;

import static dev.assay.document.DocumentException.Kind.UNSUPPORTED;

import dev.assay.document.DocumentException;
import dev.assay.internal.document.LayoutBuilder;
import dev.assay.internal.document.ReadFailures;
import dev.assay.internal.document.SourceFile;
import dev.assay.internal.document.ocr.ScannedPage;
import dev.assay.internal.document.pdf.order.Glyph;
import dev.assay.internal.document.pdf.order.PrintedWord;
import dev.assay.internal.document.pdf.order.ReadingOrder;
import dev.assay.internal.document.pdf.order.TextLine;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.IntStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.jspecify.annotations.Nullable;

/**
 * Writes the pages of a PDF, each from its own text or else by OCR. Embedded files are not read.
 */
public final class PdfReader implements AutoCloseable {
  /** Of 255. Ink is this much darker or lighter than its paper. */
  private static final int CONTRAST = 48;

  private final SourceFile file;
  private final LayoutBuilder out;
  private final Map<PDFont, Typeface> typefaces = new WeakHashMap<>();
  private @Nullable PageImages images;

  private PdfReader(SourceFile file, LayoutBuilder out) {
    this.file = file;
    this.out = out;
  }

  /** Adds the file's pages. Failures are DocumentException. */
  public static void read(SourceFile file, LayoutBuilder out) {
    try (PDDocument document = LimitedParser.open(file, out.limits(), image -> {});
        PdfReader reader = new PdfReader(file, out)) {
      reader.readPages(document);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw ReadFailures.of("The PDF", e);
    }
  }

  private void readPages(PDDocument document) throws IOException {
    if (document.getDocumentCatalog().getCOSObject().getBoolean("NeedsRendering", false)) {
      throw new DocumentException(
          UNSUPPORTED,
          "The PDF is a dynamic XFA form, which has no pages until it is printed",
          null);
    }
    int declared = document.getNumberOfPages();
    out.limits().checkPages(declared);
    int number = 0;
    for (PDPage page : document.getPages()) {
      out.startPage(file, ++number);
      try {
        Damage.checkContent(page);
        write(ContentReader.read(document, page, typefaces, out.limits()), number);
      } catch (IOException | RuntimeException | StackOverflowError e) {
        throw ReadFailures.of("Page " + number + " of the PDF", e);
      }
      out.endPage();
    }
    if (number < declared) {
      throw new IOException("only " + number + " of its " + declared + " pages are there");
    }
  }

  private void write(PageContent content, int number) {
    if (content.isGarbled() || content.mayBeAPicture()) {
      images = images == null ? PageImages.open(file, out.limits()) : images;
      BufferedImage image = images.renderForOcr(number);
      if (hasInk(image)) {
        ScannedPage.read(image, number, out);
        return;
      }
    }
    for (List<Glyph> layer : List.of(content.body(), content.stamps())) {
      ReadingOrder.of(layer, content.artwork().rules(), out.limits()::checkTime)
          .forEach(line -> write(line, content.page()));
    }
  }

  private void write(TextLine line, DisplayedPage page) {
    if (line.startsParagraph()) {
      out.paragraph();
    }
    for (List<PrintedWord> cell : line.cells()) {
      for (PrintedWord word : cell) {
        if (word.joined()) {
          out.join();
        }
        out.word(word.text(), page.areaOf(word.bounds()));
      }
      out.cell();
    }
    out.line();
  }

  private static boolean hasInk(BufferedImage image) {
    int paper = image.getRaster().getSample(0, 0, 0);
    int[] row = new int[image.getWidth()];
    for (int y = 0; y < image.getHeight(); y++) {
      image.getRaster().getSamples(0, y, row.length, 1, 0, row);
      if (IntStream.of(row).anyMatch(grey -> Math.abs(grey - paper) > CONTRAST)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void close() {
    if (images != null) {
      images.close();
    }
  }
}
