package dev.assay.internal.document.formats;

import static dev.assay.document.DocumentException.Kind.DAMAGED;
import static dev.assay.document.DocumentException.Kind.EMPTY;
import static dev.assay.document.DocumentException.Kind.ENCRYPTED;
import static dev.assay.document.DocumentException.Kind.TOO_LARGE;
import static dev.assay.document.DocumentException.Kind.UNSUPPORTED;

import dev.assay.document.DocumentException;
import dev.assay.internal.document.DocumentLibrary;
import dev.assay.internal.document.LayoutBuilder;
import dev.assay.internal.document.ReadFailures;
import dev.assay.internal.document.SourceFile;
import dev.assay.internal.document.ocr.ImagePages;
import dev.assay.internal.document.pdf.PdfReader;
import dev.assay.internal.support.FileSignatures;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hands a file, and each that is attached to it, to the reader for its format. */
final class FormatReader {
  private static final int DEEPEST_ATTACHMENT = 10;
  private static final int LONGEST_NAME = 255;
  private static final Set<DocumentException.Kind> FAULTS_OF_A_FILE =
      Set.of(EMPTY, UNSUPPORTED, DAMAGED, ENCRYPTED);

  private final LayoutBuilder out;
  private Set<String> names = new HashSet<>();
  private int depth;

  /** Writes the content of an attachment. */
  interface Content {
    void write() throws IOException;
  }

  FormatReader(LayoutBuilder out) {
    this.out = out;
  }

  SourceFile read(@Nullable Path path, byte[] bytes) throws IOException {
    SourceFile file = identify(path, bytes, null);
    read(file, null);
    return file;
  }

  /**
   * Reads an attached file. If the fault is the file's own, the mail around it is still worth
   * having, so it is noted for review. A limit or a missing library fails the whole.
   *
   * @param charset what the mail says of a text's encoding
   */
  void attachment(@Nullable String name, byte[] bytes, @Nullable String charset) {
    attachment(name, () -> read(identify(null, bytes, charset), charset));
  }

  void attachment(@Nullable String given, Content content) {
    if (depth == DEEPEST_ATTACHMENT) {
      throw new DocumentException(
          TOO_LARGE, "Attachments are nested more than " + DEEPEST_ATTACHMENT + " deep", null);
    }
    String name = unique(given);
    Set<String> siblings = names;
    names = new HashSet<>();
    depth++;
    out.startSource(name);
    out.word("Attachment: " + name);
    out.line();
    try {
      content.write();
    } catch (IOException | RuntimeException e) {
      DocumentException failure = ReadFailures.of("The file", e);
      String problem = "In the attachment " + Json.quote(name) + ": " + failure.getMessage();
      if (!FAULTS_OF_A_FILE.contains(failure.kind())) {
        throw new DocumentException(failure.kind(), problem, failure.getCause());
      }
      out.unread(problem);
    }
    depth--;
    out.endSourcesBelow(depth);
    names = siblings;
  }

  private String unique(@Nullable String given) {
    String name = given == null ? "" : given.replaceAll("[\\p{Cc}\\p{Cf}\\p{Z}]+", " ").strip();
    name = name.isEmpty() ? "unnamed" : name.substring(0, Math.min(name.length(), LONGEST_NAME));
    String unique = name;
    for (int copy = 2; !names.add(unique); copy++) {
      unique = name + " (" + copy + ")";
    }
    return unique;
  }

  private SourceFile identify(@Nullable Path path, byte[] bytes, @Nullable String charset)
      throws IOException {
    if (bytes.length == 0) {
      throw new DocumentException(EMPTY, "The file is empty", null);
    }
    // A program that reads only PDFs then needs no Tika.
    String type = SourceFile.PDF;
    if (!FileSignatures.isPdf(bytes)) {
      DocumentLibrary.TIKA.require("The file is not a PDF, and any other format needs");
      type = MediaTypes.of(bytes, charset);
    }
    return new SourceFile(path, type, bytes, out.limits().settings().password());
  }

  private void read(SourceFile file, @Nullable String charset) throws IOException {
    out.limits().checkTime();
    switch (file.mediaType()) {
      case SourceFile.PDF -> {
        DocumentLibrary.PDFBOX.require("A PDF needs");
        PdfReader.read(file, out);
      }
      case "image/jpeg", "image/png", "image/tiff", "image/gif", "image/bmp" ->
          ImagePages.read(file, out);
      case MediaTypes.MAIL -> {
        DocumentLibrary.MIME4J.require("An e-mail needs");
        new MailReader(this, out).read(file.bytes());
      }
      case MediaTypes.RTF, MediaTypes.ZIP, MediaTypes.OLE -> {
        DocumentLibrary.TIKA_MICROSOFT.require("A Word, Excel, RTF or Outlook file needs");
        new OfficeReader(this, out).read(file);
      }
      case MediaTypes.HTML -> html(file.bytes(), charset);
      case MediaTypes.TEXT -> text(file.bytes(), charset);
      default -> throw unsupported(file.mediaType());
    }
  }

  void html(byte[] bytes, @Nullable String charset) throws IOException {
    HtmlReader.read(Encodings.decode(bytes, charset), out);
  }

  void text(byte[] bytes, @Nullable String charset) throws IOException {
    TextFlow flow = new TextFlow(out);
    flow.verbatim(Encodings.decode(bytes, charset));
    flow.paragraph();
  }

  static DocumentException unsupported(String type) {
    return new DocumentException(
        UNSUPPORTED,
        type.equals(MediaTypes.UNKNOWN)
            ? "The file's format is unknown; if it is text, save it as UTF-8"
            : "The file's format, " + type + ", is not supported",
        null);
  }
}
