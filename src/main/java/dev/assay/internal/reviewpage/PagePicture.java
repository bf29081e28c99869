package dev.assay.internal.reviewpage;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.document.DocumentLibrary;
import dev.assay.internal.document.ReadLimits;
import dev.assay.internal.document.ReadSettings;
import dev.assay.internal.document.SourceFile;
import dev.assay.internal.document.ocr.ImagePages;
import dev.assay.internal.document.ocr.ScannedPage;
import dev.assay.internal.document.pdf.PageImages;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The image of a page, small enough to embed by the hundred. */
record PagePicture(String dataUrl, int width, int height) {
  private static final Logger LOG = LoggerFactory.getLogger(PagePicture.class);

  /** An A4 page at 150 dots an inch. */
  private static final int WIDTH = 1240;

  private static final ReadSettings LIMITS =
      ReadSettings.DEFAULTS.withTimeout(Duration.ofSeconds(30));

  /** Print takes half as much in a PNG of few colours as in a JPEG. A larger PNG is a photo. */
  private static final int MOST_BYTES_OF_PRINT = 150_000;

  /** The palette has 16 greys, and then 6 levels each of red, green and blue. */
  private static final int GREYS = 16;

  private static final int LEVELS = 6;

  /** Empty if the file has no such page, or it cannot be drawn. */
  static Optional<PagePicture> of(SourceFile file, int number) {
    try {
      BufferedImage image = render(file, number);
      String format = "png";
      byte[] bytes = ScannedPage.encode(inFewColours(image), format);
      if (bytes.length > MOST_BYTES_OF_PRINT) {
        byte[] photo = ScannedPage.encode(image, "jpeg");
        if (photo.length < bytes.length) {
          format = "jpeg";
          bytes = photo;
        }
      }
      String url = "data:image/" + format + ";base64," + Base64.getEncoder().encodeToString(bytes);
      return Optional.of(new PagePicture(url, image.getWidth(), image.getHeight()));
    } catch (IOException | RuntimeException | LinkageError e) { // A JRE may lack AWT's libraries.
      LOG.debug("Page {} could not be drawn", number, e);
      return Optional.empty();
    }
  }

  /** Adds itself to what the script knows of its page, and gives its size. */
  int addTo(ObjectNode page) {
    page.put("image", dataUrl).put("width", width).put("height", height);
    return dataUrl.length();
  }

  private static BufferedImage render(SourceFile file, int number) throws IOException {
    if (!file.mediaType().equals(SourceFile.PDF)) {
      return narrowed(ImagePages.render(file, number));
    }
    DocumentLibrary.PDFBOX.require("Showing a PDF needs");
    try (PageImages pages = PageImages.open(file, new ReadLimits(LIMITS))) {
      return pages.render(number, WIDTH);
    }
  }

  /** By at most half at a time, since a larger step skips pixels, and thin strokes with them. */
  private static BufferedImage narrowed(BufferedImage image) {
    if (image.getWidth() <= WIDTH) {
      return image;
    }
    int width = Math.max(WIDTH, image.getWidth() / 2);
    int height = (int) Math.ceil((double) image.getHeight() * width / image.getWidth());
    BufferedImage smaller = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = smaller.createGraphics();
    graphics.setRenderingHint(
        RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
    graphics.drawImage(image, 0, 0, width, height, null);
    graphics.dispose();
    return narrowed(smaller);
  }

  /** Java's own conversion would dither, which blurs print and doubles the size. */
  private static BufferedImage inFewColours(BufferedImage image) {
    int[] colours =
        IntStream.range(0, GREYS + LEVELS * LEVELS * LEVELS).map(PagePicture::colourAt).toArray();
    IndexColorModel palette =
        new IndexColorModel(8, colours.length, colours, 0, false, -1, DataBuffer.TYPE_BYTE);
    int width = image.getWidth();
    BufferedImage few =
        new BufferedImage(width, image.getHeight(), BufferedImage.TYPE_BYTE_INDEXED, palette);
    int[] line = new int[width];
    for (int y = 0; y < image.getHeight(); y++) {
      image.getRGB(0, y, width, 1, line, 0, width);
      Arrays.setAll(line, x -> indexOf(line[x]));
      few.getRaster().setSamples(0, y, width, 1, 0, line);
    }
    return few;
  }

  private static int colourAt(int index) {
    int cube = index - GREYS;
    return cube < 0
        ? index * 0x111111
        : cube / LEVELS / LEVELS * 0x330000
            + cube / LEVELS % LEVELS * 0x3300
            + cube % LEVELS * 0x33;
  }

  private static int indexOf(int rgb) {
    int red = (rgb >> 16) & 255;
    int green = (rgb >> 8) & 255;
    int blue = rgb & 255;
    boolean isGrey = Math.abs(red - green) + Math.abs(green - blue) < 48;
    return isGrey
        ? step(green, GREYS)
        : GREYS + (step(red, LEVELS) * LEVELS + step(green, LEVELS)) * LEVELS + step(blue, LEVELS);
  }

  private static int step(int brightness, int steps) {
    return (brightness * (steps - 1) + 127) / 255;
  }
}
