package dev.assay.internal.document.ocr;

import com.drew.imaging.jpeg.JpegMetadataReader;
import com.drew.imaging.jpeg.JpegProcessingException;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.exif.ExifReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;

/** Reads how a camera was held. Apart, so that other images do not need its library. */
final class Exif {
  private Exif() {}

  /** From 1, which is upright. */
  static int orientationOf(byte[] jpeg) throws IOException {
    try {
      ExifIFD0Directory tags =
          JpegMetadataReader.readMetadata(new ByteArrayInputStream(jpeg), List.of(new ExifReader()))
              .getFirstDirectoryOfType(ExifIFD0Directory.class);
      Integer orientation =
          tags == null ? null : tags.getInteger(ExifIFD0Directory.TAG_ORIENTATION);
      return orientation == null ? 1 : orientation;
    } catch (JpegProcessingException e) {
      throw new IOException(e);
    }
  }
}
