package dev.assay.internal.document.formats;

import static dev.assay.document.DocumentException.Kind.DAMAGED;
import static dev.assay.document.DocumentException.Kind.ENCRYPTED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.document.DocumentException;
import dev.assay.internal.document.LayoutBuilder;
import dev.assay.internal.document.SourceFile;
import dev.assay.internal.document.ocr.ImagePages;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.apache.poi.poifs.crypt.Decryptor;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.tika.detect.microsoft.POIFSContainerDetector;
import org.apache.tika.detect.microsoft.ooxml.OPCPackageDetector;
import org.apache.tika.exception.EncryptedDocumentException;
import org.apache.tika.exception.TikaException;
import org.apache.tika.extractor.EmbeddedDocumentExtractor;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.mime.MediaType;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.parser.PasswordProvider;
import org.apache.tika.parser.microsoft.OfficeParser;
import org.apache.tika.parser.microsoft.OfficeParserConfig;
import org.apache.tika.parser.microsoft.ooxml.OOXMLParser;
import org.apache.tika.parser.microsoft.rtf.RTFParser;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/** Reads Word, Excel, RTF and Outlook files with Tika's parsers for them, and with no other. */
final class OfficeReader {
  private static final String OUTLOOK = "application/vnd.ms-outlook";

  private static final Pattern CONTROL_WORD = Pattern.compile("\\\\(\\\\|[a-z]+)");

  /** Tika makes each cell of RTF a paragraph, and drops a table that no paragraph precedes. */
  private static final Map<String, String> IN_ROWS =
      Map.of(
          "\\trowd",
          "\\\\pard$0",
          "\\cell",
          "\\\\tab",
          "\\nestcell",
          "\\\\tab",
          "\\row",
          "\\\\par");

  /** A group of text that a tracked change took out. Tika would join it to what replaced it. */
  private static final Pattern DELETED =
      Pattern.compile(
          "(?<!\\\\)\\{(?=[^{}]*(?<!\\\\)\\\\deleted\\b)(?![^{}]*\\\\(deleted0|plain))[^{}]*+(?<!\\\\)}");

  private final FormatReader formats;
  private final LayoutBuilder out;
  private final String password;

  OfficeReader(FormatReader formats, LayoutBuilder out) {
    this.formats = formats;
    this.out = out;
    this.password = out.limits().settings().password();
  }

  void read(SourceFile file) throws IOException {
    switch (file.mediaType()) {
      case MediaTypes.ZIP -> readZip(file.bytes());
      case MediaTypes.OLE -> readOle(file.bytes());
      default -> readRtf(file.bytes());
    }
  }

  private void readRtf(byte[] file) throws IOException {
    String rtf = new String(Encodings.withoutMark(file), ISO_8859_1).trim();
    if (!rtf.endsWith("}")) {
      throw new DocumentException(DAMAGED, "The RTF file is cut short", null);
    }
    String inRows =
        CONTROL_WORD
            .matcher(DELETED.matcher(rtf).replaceAll(""))
            .replaceAll(word -> IN_ROWS.getOrDefault(word.group(), "$0"));
    parse(new RTFParser(), inRows.getBytes(ISO_8859_1), MediaTypes.RTF);
  }

  private void readZip(byte[] bytes) throws IOException {
    MediaType found;
    try (ZipFile zip =
            ZipFile.builder().setSeekableByteChannel(new SeekableInMemoryByteChannel(bytes)).get();
        TikaInputStream in = TikaInputStream.get(bytes)) {
      if (zip.getEntry("[Content_Types].xml") == null) {
        throw FormatReader.unsupported(MediaTypes.ZIP);
      }
      countUnpacked(zip);
      found = new OPCPackageDetector().detect(zip, in);
    }
    String type = found == null ? MediaTypes.ZIP : found.toString();
    if (!type.matches(".*(wordprocessingml|ms-word|spreadsheetml|ms-excel).*")) {
      throw FormatReader.unsupported(type);
    }
    parse(new OOXMLParser(), bytes, type);
  }

  /** The sizes that an archive declares may be false, so it is unpacked once, into nothing. */
  private void countUnpacked(ZipFile zip) throws IOException {
    byte[] buffer = new byte[64 * 1024];
    for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
      try (InputStream in = zip.getInputStream(entry)) {
        for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
          out.limits().addUnpacked(read);
        }
      }
    }
  }

  private void readOle(byte[] bytes) throws IOException {
    String type;
    try (POIFSFileSystem files = new POIFSFileSystem(new ByteArrayInputStream(bytes))) {
      if (files.getRoot().hasEntry(Decryptor.DEFAULT_POIFS_ENTRY)) {
        readZip(decrypted(files));
        return;
      }
      type =
          POIFSContainerDetector.detect(files.getRoot().getEntryNames(), files.getRoot())
              .toString();
    }
    if (!type.matches("application/(msword|vnd\\.ms-excel)") && !type.equals(OUTLOOK)) {
      throw FormatReader.unsupported(type.equals(MediaTypes.OLE) ? MediaTypes.UNKNOWN : type);
    }
    try {
      boolean isExcel = type.endsWith("ms-excel");
      parse(new OfficeParser(), isExcel ? XlsCells.asDisplayed(bytes, password) : bytes, type);
    } catch (org.apache.poi.EncryptedDocumentException e) {
      throw encrypted();
    }
  }

  /** Tika could decrypt it too, but would then unpack it beyond the limit. */
  private byte[] decrypted(POIFSFileSystem files) throws IOException {
    Decryptor decryptor = Decryptor.getInstance(new EncryptionInfo(files));
    try {
      if (!decryptor.verifyPassword(Decryptor.DEFAULT_PASSWORD)
          && (password.isEmpty() || !decryptor.verifyPassword(password))) {
        throw encrypted();
      }
      try (InputStream in = decryptor.getDataStream(files)) {
        return in.readAllBytes();
      }
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }

  private DocumentException encrypted() {
    String problem = password.isEmpty() ? "The file needs a password" : "The password is wrong";
    return new DocumentException(ENCRYPTED, problem + "; see DocumentOptions.withPassword", null);
  }

  private void parse(Parser parser, byte[] bytes, String type) throws IOException {
    XhtmlHandler handler = new XhtmlHandler(out, type.matches(".*(spreadsheetml|ms-excel).*"));
    OfficeParserConfig config = new OfficeParserConfig();
    // The other extractor holds the whole document as a tree.
    config.setUseSAXDocxExtractor(true);
    config.setConcatenatePhoneticRuns(false);
    config.setWriteSelectHeadersInBody(true);
    ParseContext context = new ParseContext();
    context.set(OfficeParserConfig.class, config);
    // A cell's text must not depend on the machine that reads it.
    context.set(Locale.class, Locale.US);
    context.set(PasswordProvider.class, unused -> password.isEmpty() ? null : password);
    context.set(EmbeddedDocumentExtractor.class, new Attachments(type.equals(OUTLOOK), handler));
    Metadata metadata = new Metadata();
    metadata.set(Metadata.CONTENT_TYPE, type);
    try (TikaInputStream in = TikaInputStream.get(bytes)) {
      parser.parse(in, handler, metadata, context);
    } catch (EncryptedDocumentException e) {
      throw encrypted();
    } catch (SAXException | TikaException e) {
      throw new IOException(e);
    }
    handler.finish();
    // Tika notes some damage here, and goes on without the part.
    String skipped = metadata.get(TikaCoreProperties.TIKA_META_EXCEPTION_WARNING);
    if (skipped != null) {
      // It is a stack trace, which opens with the name of a class.
      throw new IOException(skipped.lines().findFirst().orElse("").replaceFirst("^\\S+ ", ""));
    }
  }

  /** Reads what is attached to Outlook mail. Pictures and objects in a document are left out. */
  private final class Attachments implements EmbeddedDocumentExtractor {
    private final boolean isMail;
    private final XhtmlHandler body;

    Attachments(boolean isMail, XhtmlHandler body) {
      this.isMail = isMail;
      this.body = body;
    }

    @Override
    public boolean shouldParseEmbedded(Metadata metadata) {
      return isMail;
    }

    @Override
    public void parseEmbedded(InputStream in, ContentHandler unused, Metadata about, boolean html)
        throws IOException {
      if (isMail) {
        byte[] bytes = in.readAllBytes();
        if (!ImagePages.isDecoration(bytes)) {
          body.finish();
          formats.attachment(about.get(TikaCoreProperties.RESOURCE_NAME_KEY), bytes, null);
        }
      }
    }
  }
}
