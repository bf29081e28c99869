package dev.assay.internal.document.ocr;

import static dev.assay.document.DocumentException.Kind.OCR_FAILED;

import dev.assay.document.DocumentException;
import dev.assay.document.Ocr;
import dev.assay.internal.document.Area;
import dev.assay.internal.document.LayoutBuilder;
import dev.assay.internal.document.ReadLimits;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Writes the words that OCR finds in the image of a page. */
public final class ScannedPage {
  /** A gap wider than this many heights of the line's text parts two cells. */
  private static final double CELL_GAP = 1.5;

  /** In the type of a till a decimal point is as wide as a digit, and OCR sees a space after it. */
  private static final Pattern CUT_AMOUNT = Pattern.compile("[^.]*\\d\\. \\d\\d");

  private ScannedPage() {}

  /**
   * Adds the words to the builder's open page.
   *
   * @param image the page as it is displayed, best at about 300 dots an inch
   * @param number the page's number, for an error's message
   */
  public static void read(BufferedImage image, int number, LayoutBuilder out) {
    double width = image.getWidth();
    double height = image.getHeight();
    for (List<Ocr.Word> line : recognise(image, number, out.limits())) {
      double gap = CELL_GAP * line.stream().mapToInt(Ocr.Word::height).average().orElse(0);
      Ocr.Word last = null;
      for (Ocr.Word word : line) {
        if (word.text().isBlank()) {
          continue;
        }
        if (last != null && word.left() - last.left() - last.width() > gap) {
          out.cell();
        } else if (last != null
            && word.equals(line.get(line.size() - 1))
            && CUT_AMOUNT.matcher(last.text() + " " + word.text()).matches()) {
          out.join();
        }
        Area area =
            Area.of(
                word.left() / width,
                word.top() / height,
                (word.left() + word.width()) / width,
                (word.top() + word.height()) / height);
        out.scannedWord(word.text().strip().replaceAll("\\s+", " "), area, word.confidence());
        last = word;
      }
      out.line();
    }
  }

  private static List<List<Ocr.Word>> recognise(
      BufferedImage image, int number, ReadLimits limits) {
    limits.checkTime();
    Ocr own = limits.settings().ocr();
    try {
      return List.copyOf(
          (own == null ? new Tesseract(limits, number) : own).read(encode(image, "png")));
    } catch (DocumentException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      limits.checkTime();
      String why =
          e instanceof IOException && e.getMessage() != null ? e.getMessage() : e.toString();
      throw new DocumentException(OCR_FAILED, "OCR failed on page " + number + ": " + why, e);
    }
  }

  /** The image as a file of a format that ImageIO writes. */
  public static byte[] encode(BufferedImage image, String format) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream stream = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, format, stream);
    }
    return bytes.toByteArray();
  }
}
