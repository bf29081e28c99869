package dev.assay.internal.document.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.internal.document.SourceFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.tika.detect.Detector;
import org.apache.tika.detect.TextDetector;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.mime.MediaType;
import org.apache.tika.mime.MimeTypes;
import org.jspecify.annotations.Nullable;

/** Tells a file's format by its content, with Tika. */
final class MediaTypes {
  static final String TEXT = "text/plain";
  static final String HTML = "text/html";
  static final String MAIL = "message/rfc822";
  static final String RTF = "application/rtf";
  static final String ZIP = "application/zip";
  static final String OLE = "application/x-tika-msoffice";
  static final String UNKNOWN = "application/octet-stream";

  private static final int HEAD = 64 * 1024;

  /**
   * Tika takes a letter that opens with "From:" and "Date:" for mail, which would drop its other
   * labelled lines as headers. So mail must have a header that only programs write.
   */
  private static final Pattern MAIL_HEADER =
      Pattern.compile(
          "^(MIME-Version: *1|(Message-ID|Return-Path): *<|Received: *(from|by) .*\\w\\.\\w"
              + "|Content-Type: *\\w+/|Content-Transfer-Encoding:|Subject:.*=\\?)",
          Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);

  private static final Pattern FIRST_HEADER = Pattern.compile("From \\S|[\\w-]+:");

  /** Tika takes a text for binary if its charset is old and its letters are not Latin. */
  private static final Pattern CONTROL = Pattern.compile("[\\x00-\\x08\\x0E-\\x19]");

  /** Tika knows whole pages, and not the pieces that many programs export. */
  private static final Pattern FRAGMENT =
      Pattern.compile("(?i)<(table|p|span|meta|style|h[1-6])[\\s>]");

  private MediaTypes() {}

  /** The type. Word and Excel files have that of their container, {@link #ZIP} or {@link #OLE}. */
  static String of(byte[] bytes, @Nullable String charset) throws IOException {
    byte[] head = Encodings.withoutMark(Arrays.copyOf(bytes, Math.min(bytes.length, HEAD)));
    // Tika's signatures are at fixed offsets, which blank lines would move.
    String start = new String(head, ISO_8859_1).stripLeading();
    MediaType found = detect(MimeTypes.getDefaultMimeTypes(), start.getBytes(ISO_8859_1));
    String type = found.toString();
    if (type.equals(RTF)) {
      return RTF;
    }
    // A text may begin with the letters of some signature, such as "BM" or "MZ".
    boolean isText =
        start.isEmpty()
            || (type.equals(UNKNOWN) && (charset != null || !CONTROL.matcher(start).find()))
            || detect(new TextDetector(HEAD), head).equals(MediaType.TEXT_PLAIN);
    if (isMail(start)) {
      return MAIL;
    } else if ((type.contains("html") && start.startsWith("<"))
        || FRAGMENT.matcher(start).lookingAt()) {
      return HTML;
    } else if (isText && !type.equals(SourceFile.PDF)) {
      return TEXT;
    }
    return isKindOf(ZIP, found) ? ZIP : isKindOf(OLE, found) ? OLE : type;
  }

  private static boolean isMail(String start) {
    return FIRST_HEADER.matcher(start).lookingAt()
        && MAIL_HEADER.matcher(start.split("\n\r*\n|\r\r(?!\n)", 2)[0]).find();
  }

  private static boolean isKindOf(String container, MediaType type) {
    return MimeTypes.getDefaultMimeTypes()
        .getMediaTypeRegistry()
        .isInstanceOf(type, MediaType.parse(container));
  }

  private static MediaType detect(Detector detector, byte[] bytes) throws IOException {
    return detector.detect(new ByteArrayInputStream(bytes), new Metadata()).getBaseType();
  }
}
