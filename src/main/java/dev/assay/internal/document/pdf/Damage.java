package dev.assay.internal.document.pdf;

import static dev.assay.document.DocumentException.Kind.DAMAGED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.document.DocumentException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSObject;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDStream;

/** Finds the damage that PDFBox passes over, which would lose text in silence. */
final class Damage {
  private static final int ZLIB_HEADER = 2;

  /** The start of the index of objects, as a table or as a stream. */
  private static final Pattern INDEX =
      Pattern.compile("(?s)endobj\\s*(xref|\\d+ 0 obj.{0,500}/XRef\\b)");

  private static final Pattern ENCRYPTION =
      Pattern.compile("/Filter\\s*/(Standard|Adobe\\.PubSec)");

  private Damage() {}

  /**
   * A whole file has a mark of its end after its last object. One without can be read only if all
   * that is lost is its one index, which PDFBox rebuilds. Of several revisions it might take an old
   * one, and an encrypted file's key is made from what follows the index.
   */
  static void checkEnd(byte[] file) {
    int mark = Math.max(lastIndexOf("startxref", file), lastIndexOf("%%EOF", file));
    int lastEnd = lastIndexOf("endobj", file);
    if (mark > Math.max(lastEnd, lastIndexOf(" 0 obj", file))) {
      return;
    }
    String text = new String(file, ISO_8859_1);
    if (mark >= 0
        || lastEnd < 0
        || !INDEX.matcher(text).region(lastEnd, text.length()).lookingAt()
        || ENCRYPTION.matcher(text).find()) {
      throw new DocumentException(DAMAGED, "The PDF is damaged: it is cut short", null);
    }
  }

  private static int lastIndexOf(String word, byte[] file) {
    byte[] wanted = word.getBytes(ISO_8859_1);
    int at = file.length - wanted.length;
    while (at >= 0 && !Arrays.equals(file, at, at + wanted.length, wanted, 0, wanted.length)) {
      at--;
    }
    return at;
  }

  static void checkContent(PDPage page) throws IOException {
    COSBase contents = page.getCOSObject().getItem(COSName.CONTENTS);
    List<? extends COSBase> parts =
        page.getCOSObject().getDictionaryObject(COSName.CONTENTS) instanceof COSArray several
            ? several.toList()
            : contents == null ? List.of() : List.of(contents);
    for (COSBase part : parts) {
      COSBase content = part instanceof COSObject named ? named.getObject() : part;
      if (content == null) {
        throw new IOException("its content is missing");
      } else if (content instanceof COSStream stream
          && new PDStream(stream).getFilters().indexOf(COSName.FLATE_DECODE) == 0) {
        inflate(stream);
      }
    }
  }

  /** Many sound files have a wrong checksum, or no last block, so neither counts. */
  private static void inflate(COSStream stream) throws IOException {
    Inflater inflater = new Inflater(true);
    try (InputStream packed = stream.createRawInputStream()) {
      packed.skipNBytes(ZLIB_HEADER);
      new InflaterInputStream(packed, inflater).transferTo(OutputStream.nullOutputStream());
    } catch (EOFException noLastBlock) {
      // All that the writer flushed is there.
    } finally {
      inflater.end();
    }
  }
}
