package dev.assay.internal.document.ocr;

import static dev.assay.document.DocumentException.Kind.DAMAGED;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_NEW_SUBFILE_TYPE;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_ORIENTATION;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_X_RESOLUTION;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_Y_RESOLUTION;

import dev.assay.document.DocumentException;
import dev.assay.internal.document.DocumentLibrary;
import dev.assay.internal.document.LayoutBuilder;
import dev.assay.internal.document.SourceFile;
import dev.assay.internal.support.FileSignatures;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.plugins.tiff.TIFFDirectory;
import javax.imageio.plugins.tiff.TIFFField;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** The pages of an image file as a viewer shows them: upright, in proportion and on white. */
public final class ImagePages implements AutoCloseable {
  /** A larger image is thinned as it is decoded. This is an A4 page at 400 dots an inch. */
  private static final double MOST_DECODED_PIXELS = 16e6;

  /** Logos and banners have fewer, and the smallest legible receipt has more. */
  private static final long PIXELS_OF_A_DOCUMENT = 250_000;

  /** A fax has half as many dots down the page as across it. */
  private static final double MOST_STRETCH = 4;

  /** The matrix that sets an image upright, for each orientation of EXIF and TIFF from 1. */
  private static final double[][] TURNS = {
    {1, 0, 0, 1}, {-1, 0, 0, 1}, {-1, 0, 0, -1}, {1, 0, 0, -1},
    {0, 1, 1, 0}, {0, 1, -1, 0}, {0, -1, -1, 0}, {0, -1, 1, 0}
  };

  private final String mediaType;
  private final byte[] bytes;
  private final ImageReader reader;

  private ImagePages(String mediaType, byte[] bytes) {
    this.mediaType = mediaType;
    this.bytes = bytes;
    this.reader = ImageIO.getImageReadersByMIMEType(mediaType).next();
    reader.setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes)));
    // The decoder would fill the missing part with grey.
    reader.addIIOReadWarningListener(
        (unused, warning) -> {
          if (warning.startsWith("Truncated File")) {
            throw new DocumentException(DAMAGED, "The image is cut short", null);
          }
        });
  }

  /** Writes each page's words, by OCR. */
  public static void read(SourceFile file, LayoutBuilder out) throws IOException {
    try (ImagePages pages = new ImagePages(file.mediaType(), file.bytes())) {
      List<Integer> images = pages.images(out.limits()::checkPages, Integer.MAX_VALUE);
      for (int image : images) {
        out.limits().checkPixels(pages.reader.getWidth(image), pages.reader.getHeight(image));
      }
      for (int number = 1; number <= images.size(); number++) {
        out.startPage(file, number);
        ScannedPage.read(
            pages.upright(images.get(number - 1), BufferedImage.TYPE_BYTE_GRAY), number, out);
        out.endPage();
      }
    }
  }

  /** A page, from 1, of a file that has been read. Its boxes are fractions of this image. */
  public static BufferedImage render(SourceFile file, int number) throws IOException {
    try (ImagePages pages = new ImagePages(file.mediaType(), file.bytes())) {
      int image = pages.images(unused -> {}, number).get(number - 1);
      return pages.upright(image, BufferedImage.TYPE_3BYTE_BGR);
    }
  }

  /** The same page as a PNG file. */
  public static byte[] png(SourceFile file, int number) throws IOException {
    return ScannedPage.encode(render(file, number), "png");
  }

  /** Whether this is an image too small to be a document, such as the logo in a signature. */
  public static boolean isDecoration(byte[] bytes) {
    String type = FileSignatures.mediaTypeOf(bytes).orElse("");
    if (!type.matches("image/(png|jpeg|gif)")) {
      return false;
    }
    try (ImagePages pages = new ImagePages(type, bytes)) {
      return (long) pages.reader.getWidth(0) * pages.reader.getHeight(0) < PIXELS_OF_A_DOCUMENT;
    } catch (IOException damaged) {
      return false;
    }
  }

  /** The indexes of the images that are pages. A TIFF may also hold previews, and may loop. */
  private List<Integer> images(IntConsumer check, int wanted) throws IOException {
    if (!isTiff()) {
      return List.of(0);
    }
    List<Integer> pages = new ArrayList<>();
    for (int image = 0; pages.size() < wanted && exists(image); image++) {
      check.accept(image + 1);
      if (((int) tag(image, TAG_NEW_SUBFILE_TYPE, 0) & 1) == 0) {
        pages.add(image);
      }
    }
    return pages;
  }

  private boolean exists(int image) throws IOException {
    try {
      return reader.getWidth(image) >= 0;
    } catch (IndexOutOfBoundsException pastTheLast) {
      return false;
    }
  }

  private BufferedImage upright(int image, int type) throws IOException {
    double pixels = (double) reader.getWidth(image) * reader.getHeight(image);
    int step = (int) Math.ceil(Math.sqrt(pixels / MOST_DECODED_PIXELS));
    ImageReadParam thinned = reader.getDefaultReadParam();
    thinned.setSourceSubsampling(step, step, 0, 0);
    BufferedImage stored = reader.read(image, thinned);

    AffineTransform turn = new AffineTransform(TURNS[orientation(image) - 1]);
    turn.scale(1, stretch(image));
    Rectangle2D bounds =
        turn.createTransformedShape(
                new Rectangle2D.Double(0, 0, stored.getWidth(), stored.getHeight()))
            .getBounds2D();
    BufferedImage page =
        new BufferedImage(
            (int) Math.ceil(bounds.getWidth()), (int) Math.ceil(bounds.getHeight()), type);
    Graphics2D graphics = page.createGraphics();
    graphics.setColor(Color.WHITE);
    graphics.fillRect(0, 0, page.getWidth(), page.getHeight());
    graphics.translate(-bounds.getX(), -bounds.getY());
    graphics.drawImage(stored, turn, null);
    graphics.dispose();
    return page;
  }

  private int orientation(int image) throws IOException {
    int declared = 1;
    if (isTiff()) {
      declared = (int) tag(image, TAG_ORIENTATION, 1);
    } else if (mediaType.equals("image/jpeg")) {
      DocumentLibrary.METADATA_EXTRACTOR.require("Telling which way up a JPEG is needs");
      declared = Exif.orientationOf(bytes);
    }
    return declared >= 1 && declared <= TURNS.length ? declared : 1;
  }

  private double stretch(int image) throws IOException {
    double ratio = isTiff() ? tag(image, TAG_X_RESOLUTION, 0) / tag(image, TAG_Y_RESOLUTION, 0) : 1;
    return ratio >= 1 / MOST_STRETCH && ratio <= MOST_STRETCH ? ratio : 1;
  }

  private boolean isTiff() {
    return mediaType.equals("image/tiff");
  }

  private double tag(int image, int number, double absent) throws IOException {
    TIFFField field =
        TIFFDirectory.createFromMetadata(reader.getImageMetadata(image)).getTIFFField(number);
    return field == null ? absent : field.getAsDouble(0);
  }

  @Override
  public void close() {
    reader.dispose();
  }
}
