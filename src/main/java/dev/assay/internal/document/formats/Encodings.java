package dev.assay.internal.document.formats;

import static dev.assay.document.DocumentException.Kind.UNSUPPORTED;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.document.DocumentException;
import dev.assay.internal.document.DocumentLibrary;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.tika.detect.AutoDetectReader;
import org.apache.tika.detect.CompositeEncodingDetector;
import org.apache.tika.exception.TikaException;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.html.charsetdetector.StandardHtmlEncodingDetector;
import org.apache.tika.parser.txt.UniversalEncodingDetector;
import org.jspecify.annotations.Nullable;

/** Turns bytes into text, with Tika. */
final class Encodings {
  private Encodings() {}

  /** As a browser does: by a byte order mark, a declared charset, or else the bytes themselves. */
  static String decode(byte[] bytes, @Nullable String declared) throws IOException {
    if (bytes.length == 0) {
      return "";
    }
    DocumentLibrary.TIKA_HTML.require("Text and HTML need");
    DocumentLibrary.TIKA_TEXT.require("Text and HTML need");
    Metadata about = new Metadata();
    // ASCII is the default of mail, which many programs leave there whatever they write.
    if (declared != null && !declared.equalsIgnoreCase("us-ascii")) {
      about.set(Metadata.CONTENT_TYPE, "text/plain; charset=" + declared);
    }
    // Otherwise Tika takes Western text for Latin-1, which has no euro sign.
    about.set(Metadata.CONTENT_ENCODING, "windows-1252");
    UniversalEncodingDetector byBytes = new UniversalEncodingDetector();
    byBytes.setMarkLimit(bytes.length);
    var detector =
        new CompositeEncodingDetector(List.of(new StandardHtmlEncodingDetector(), byBytes));
    try (Reader text = new AutoDetectReader(new ByteArrayInputStream(bytes), about, detector)) {
      return IOUtils.toString(text);
    } catch (TikaException e) {
      if (declared != null) { // Such as "unknown-8bit", which names no charset.
        return decode(bytes, null);
      }
      throw new DocumentException(
          UNSUPPORTED, "The text's charset cannot be told; save it as UTF-8", e);
    }
  }

  /** The bytes as UTF-8 if they have a byte order mark, which would hide their format. */
  static byte[] withoutMark(byte[] bytes) throws IOException {
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(new ByteArrayInputStream(bytes))
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      return in.hasBOM() ? IOUtils.toString(in, in.getBOMCharsetName()).getBytes(UTF_8) : bytes;
    }
  }
}
