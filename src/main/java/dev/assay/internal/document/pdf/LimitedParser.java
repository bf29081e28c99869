package dev.assay.internal.document.pdf;

import static dev.assay.document.DocumentException.Kind.ENCRYPTED;

import dev.assay.document.DocumentException;
import dev.assay.internal.document.ReadFailures;
import dev.assay.internal.document.ReadLimits;
import dev.assay.internal.document.SourceFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSObject;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.filter.FilterFactory;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.pdfparser.PDFParser;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;

/**
 * Opens a PDF within the limits. PDFBox unpacks a stream whole into memory, so each is measured
 * here when it is first reached, before PDFBox uses it.
 */
final class LimitedParser extends PDFParser {
  private final ReadLimits limits;
  private final Consumer<COSStream> checkImage;
  private final Set<COSStream> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  private LimitedParser(
      byte[] file, String password, ReadLimits limits, Consumer<COSStream> checkImage)
      throws IOException {
    super(new RandomAccessReadBuffer(file), password);
    this.limits = limits;
    this.checkImage = checkImage;
  }

  /** Images are left to the caller, since only drawing a page unpacks them. */
  static PDDocument open(SourceFile file, ReadLimits limits, Consumer<COSStream> checkImage) {
    Damage.checkEnd(file.bytes());
    // One password serves a whole folder, in which some files are encrypted with none.
    IOException refusal = null;
    for (String password : List.of(file.password(), "")) {
      try {
        return new LimitedParser(file.bytes(), password, limits, checkImage).parse();
      } catch (InvalidPasswordException e) {
        refusal = e;
      } catch (IOException | RuntimeException | StackOverflowError e) {
        throw ReadFailures.of("The PDF", e);
      }
    }
    throw new DocumentException(
        ENCRYPTED,
        (file.password().isEmpty() ? "The PDF needs a password" : "The PDF's password is wrong")
            + "; see DocumentOptions.withPassword",
        refusal);
  }

  @Override
  protected void prepareDecryption() throws IOException {
    try {
      super.prepareDecryption();
    } catch (InvalidPasswordException e) {
      throw e;
    } catch (IOException | NoClassDefFoundError e) {
      throw new DocumentException(
          ENCRYPTED, "The PDF is encrypted in a way that no password opens: " + e.getMessage(), e);
    }
  }

  @Override
  public COSBase dereferenceCOSObject(COSObject reference) throws IOException {
    limits.checkTime();
    COSBase object = super.dereferenceCOSObject(reference);
    if (object instanceof COSStream stream && seen.add(stream)) {
      if (COSName.IMAGE.equals(stream.getCOSName(COSName.SUBTYPE))) {
        checkImage.accept(stream);
      } else {
        measure(stream, limits);
      }
    }
    return object;
  }

  /** The index of a file's objects is the one stream that no reference leads to. */
  @Override
  protected COSStream parseCOSStream(COSDictionary dictionary) throws IOException {
    COSStream stream = super.parseCOSStream(dictionary);
    if (dictionary.containsKey(COSName.W) && dictionary.containsKey(COSName.SIZE)) {
      measure(stream, limits);
    }
    return stream;
  }

  /** Counts what a stream unpacks to, short of decoding an image. */
  static void measure(COSStream stream, ReadLimits limits) {
    List<COSName> filters =
        new PDStream(stream).getFilters().stream().takeWhile(LimitedParser::isGeneral).toList();
    if (filters.isEmpty()) {
      return;
    }
    try (InputStream raw = stream.createRawInputStream()) {
      InputStream packed = raw;
      for (int i = 0; i < filters.size(); i++) {
        Counter unpacked = new Counter(limits, i + 1 < filters.size());
        FilterFactory.INSTANCE.getFilter(filters.get(i)).decode(packed, unpacked, stream, i);
        packed = new ByteArrayInputStream(unpacked.kept.toByteArray());
      }
    } catch (IOException damaged) {
      // PDFBox meets the same damage if it needs the stream, and gets no further than this did.
    }
  }

  private static boolean isGeneral(COSName filter) {
    return !filter.getName().matches("DCT.*|JPX.*|JBIG2.*|CCITT.*|CCF");
  }

  private static final class Counter extends OutputStream {
    private final ReadLimits limits;
    private final boolean keeps;
    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();

    Counter(ReadLimits limits, boolean keeps) {
      this.limits = limits;
      this.keeps = keeps;
    }

    @Override
    public void write(int oneByte) {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      limits.addUnpacked(length);
      if (keeps) {
        kept.write(bytes, offset, length);
      }
    }
  }
}
