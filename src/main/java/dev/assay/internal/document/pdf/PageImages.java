package dev.assay.internal.document.pdf;

import static dev.assay.document.DocumentException.Kind.NOT_INSTALLED;

import dev.assay.document.DocumentException;
import dev.assay.internal.document.ReadFailures;
import dev.assay.internal.document.ReadLimits;
import dev.assay.internal.document.SourceFile;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.filter.MissingImageReaderException;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.rendering.ImageType;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.rendering.PageDrawer;
import org.apache.pdfbox.rendering.PageDrawerParameters;

/**
 * Draws the pages of a PDF as they are displayed, so that a box's fractions apply to the image. Not
 * thread-safe.
 */
public final class PageImages implements AutoCloseable {
  private static final float POINTS_IN_AN_INCH = 72;
  private static final int OCR_DOTS_IN_AN_INCH = 300;

  /** A3 at 300 dots an inch. A larger page is mostly a photo, placed at one dot to a point. */
  private static final long MOST_PIXELS = 17_500_000;

  private final PDDocument document;
  private final ReadLimits limits;

  private PageImages(SourceFile file, ReadLimits limits) {
    this.limits = limits;
    this.document = LimitedParser.open(file, limits, this::checkImage);
  }

  /** Opens a PDF with the password that it was read with. Failures are DocumentException. */
  public static PageImages open(SourceFile file, ReadLimits limits) {
    return new PageImages(file, limits);
  }

  /** A page, from 1, in colour, and so many pixels wide if the limit on pixels allows it. */
  public BufferedImage render(int number, int width) {
    return render(number, width / DisplayedPage.of(page(number)).width(), ImageType.RGB);
  }

  BufferedImage renderForOcr(int number) {
    float scale = page(number).getUserUnit() * OCR_DOTS_IN_AN_INCH / POINTS_IN_AN_INCH;
    return render(number, scale, ImageType.GRAY);
  }

  private PDPage page(int number) {
    return document.getPage(Objects.checkIndex(number - 1, document.getNumberOfPages()));
  }

  private BufferedImage render(int number, float scale, ImageType type) {
    DisplayedPage page = DisplayedPage.of(page(number));
    double pixels = Math.min(MOST_PIXELS, limits.settings().max().pixels());
    float largest = (float) Math.sqrt(pixels / page.width() / page.height());
    PDFRenderer renderer =
        new PDFRenderer(document) {
          @Override
          protected PageDrawer createPageDrawer(PageDrawerParameters parameters)
              throws IOException {
            return new LimitedDrawer(parameters, number);
          }
        };
    renderer.setSubsamplingAllowed(true);
    try {
      return renderer.renderImage(number - 1, Math.min(scale, largest), type);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw ReadFailures.of("Page " + number + " of the PDF", e);
    }
  }

  /** Each image has the whole allowance, since only one page's are in memory at a time. */
  private void checkImage(COSStream image) {
    checkPixels(image);
    LimitedParser.measure(image, new ReadLimits(limits.settings()));
  }

  private void checkPixels(COSDictionary image) {
    limits.checkPixels(
        image.getInt(COSName.WIDTH, COSName.W, 0), image.getInt(COSName.HEIGHT, COSName.H, 0));
  }

  @Override
  public void close() {
    try {
      document.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private final class LimitedDrawer extends PageDrawer {
    private final int number;

    LimitedDrawer(PageDrawerParameters parameters, int number) throws IOException {
      super(parameters);
      this.number = number;
    }

    @Override
    protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
      limits.checkTime();
      if (operator.getImageParameters() != null) {
        checkPixels(operator.getImageParameters());
      }
      super.processOperator(operator, operands);
    }

    /** PDFBox would leave out an image that it cannot decode, and a scan would pass for blank. */
    @Override
    protected void operatorException(Operator operator, List<COSBase> operands, IOException cause)
        throws IOException {
      if (cause instanceof MissingImageReaderException) {
        String library =
            String.valueOf(cause.getMessage()).contains("JBIG2")
                ? "org.apache.pdfbox:jbig2-imageio:3.0.4"
                : "com.github.jai-imageio:jai-imageio-jpeg2000:1.4.0";
        throw new DocumentException(
            NOT_INSTALLED,
            "An image on page " + number + " needs the dependency " + library,
            cause);
      } else if (operator.getName().equals("Do")) {
        throw cause;
      }
      super.operatorException(operator, operands, cause);
    }
  }
}
