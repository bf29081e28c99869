package dev.assay.internal.document.formats;

import static dev.assay.document.DocumentException.Kind.DAMAGED;
import static dev.assay.document.DocumentException.Kind.ENCRYPTED;
import static dev.assay.document.DocumentException.Kind.TOO_LARGE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toCollection;

import dev.assay.document.DocumentException;
import dev.assay.internal.document.LayoutBuilder;
import dev.assay.internal.document.ocr.ImagePages;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.james.mime4j.MimeIOException;
import org.apache.james.mime4j.codec.DecodeMonitor;
import org.apache.james.mime4j.codec.DecoderUtil;
import org.apache.james.mime4j.dom.Entity;
import org.apache.james.mime4j.dom.Message;
import org.apache.james.mime4j.dom.Multipart;
import org.apache.james.mime4j.dom.SingleBody;
import org.apache.james.mime4j.dom.field.ContentTypeField;
import org.apache.james.mime4j.io.MaxNestingDepthLimitException;
import org.apache.james.mime4j.io.MaxPartCountLimitException;
import org.apache.james.mime4j.message.DefaultMessageBuilder;
import org.apache.james.mime4j.stream.Field;
import org.apache.james.mime4j.stream.MimeConfig;
import org.jspecify.annotations.Nullable;

/** Writes an e-mail's main headers, its body and its attachments, as Mime4j parses them. */
final class MailReader {
  private static final List<String> SHOWN_HEADERS = List.of("From", "To", "Cc", "Date", "Subject");
  private static final int MOST_PARTS = 1000;
  private static final int DEEPEST_PART = 64;
  private static final MimeConfig LIMITS =
      MimeConfig.custom()
          .setMaxLineLen(-1)
          .setMaxHeaderLen(-1)
          .setMaxPartCount(MOST_PARTS)
          .setMaxNestingDepth(DEEPEST_PART)
          .build();

  /** The line that starts a further message in a mailbox. */
  private static final Pattern NEXT_MESSAGE = Pattern.compile("\nFrom \\S+ .{16,40}\r?\n[\\w-]+:");

  /** Mime4j ends a line only at a line feed. */
  private static final Pattern FIRST_LINE_ENDS_IN_CR = Pattern.compile("[^\r\n]*+\r[^\n]");

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");
  private static final Pattern LINK = Pattern.compile("https?://\\S+");

  private final FormatReader formats;
  private final LayoutBuilder out;

  MailReader(FormatReader formats, LayoutBuilder out) {
    this.formats = formats;
    this.out = out;
  }

  void read(byte[] file) throws IOException {
    String raw = new String(Encodings.withoutMark(file), ISO_8859_1).stripLeading();
    // Only then, since an attachment that is not encoded may have such bytes.
    if (FIRST_LINE_ENDS_IN_CR.matcher(raw).lookingAt()) {
      raw = raw.replaceAll("\r{1,2}\n|\r", "\n");
    }
    if (raw.startsWith("From ") && NEXT_MESSAGE.matcher(raw).find()) {
      throw FormatReader.unsupported("a mailbox of several messages");
    }
    Message message = parse(new ByteArrayInputStream(raw.getBytes(ISO_8859_1)));
    // Mime4j takes the end of the file for the closing boundary.
    if (message.isMultipart() && !raw.contains("--" + parameter(message, "boundary") + "--")) {
      throw new DocumentException(DAMAGED, "The e-mail is cut short", null);
    }
    message(message);
  }

  private static Message parse(InputStream in) throws IOException {
    DefaultMessageBuilder parser = new DefaultMessageBuilder();
    parser.setMimeEntityConfig(LIMITS);
    try {
      return parser.parseMessage(in);
    } catch (MimeIOException e) {
      if (e.getCause() instanceof MaxPartCountLimitException
          || e.getCause() instanceof MaxNestingDepthLimitException) {
        throw new DocumentException(
            TOO_LARGE,
            "The e-mail has more than "
                + MOST_PARTS
                + " parts, or nests them more than "
                + DEEPEST_PART
                + " deep",
            e);
      }
      throw e;
    }
  }

  private void message(Message message) throws IOException {
    for (String name : SHOWN_HEADERS) {
      for (Field header : message.getHeader().getFields(name)) {
        out.word(name + ":");
        out.word(decoded(header.getBody()).replaceAll("\\s+", " ").strip());
        out.line();
      }
    }
    out.paragraph();
    part(message);
  }

  private void part(Entity part) throws IOException {
    out.limits().checkTime();
    if (part.getMimeType().equals("multipart/encrypted")
        || (part.getMimeType().endsWith("pkcs7-mime")
            && !"signed-data".equalsIgnoreCase(parameter(part, "smime-type")))) {
      throw new DocumentException(ENCRYPTED, "The e-mail is encrypted; decrypt it first", null);
    } else if (part.getBody() instanceof Multipart parts
        && parts.getSubType().equals("alternative")) {
      alternatives(parts.getBodyParts());
    } else if (part.getBody() instanceof Multipart parts) {
      for (Entity inner : parts.getBodyParts()) {
        part(inner);
      }
    } else if (part.getBody() instanceof Message forwarded) {
      String name = nameOf(part);
      formats.attachment(name == null ? forwarded.getSubject() : name, () -> message(forwarded));
    } else if (!part.getMimeType().matches("application/.*(pkcs7|pgp)-signature")) {
      single(part, bytesOf(part));
    }
  }

  /**
   * The last is the fullest. The plain one should say the same, and is written too if it does not.
   */
  private void alternatives(List<Entity> all) throws IOException {
    List<Entity> bodies = all.stream().filter(part -> part.isMultipart() || isBody(part)).toList();
    int start = out.length();
    for (Entity part : all) {
      if (!bodies.contains(part) || part.equals(bodies.get(bodies.size() - 1))) {
        part(part);
      }
    }
    if (bodies.size() > 1 && bodies.get(0).getMimeType().equals(MediaTypes.TEXT)) {
      Entity plain = bodies.get(0);
      Set<String> words = wordsOf(Encodings.decode(bytesOf(plain), parameter(plain, "charset")));
      int count = words.size();
      words.removeAll(wordsOf(out.textFrom(start)));
      if (words.size() > count / 2) {
        part(plain);
      }
    }
  }

  private static Set<String> wordsOf(String text) {
    return WORD.matcher(LINK.matcher(text).replaceAll(""))
        .results()
        .map(MatchResult::group)
        .collect(toCollection(HashSet::new));
  }

  private static byte[] bytesOf(Entity single) throws IOException {
    try (InputStream in = ((SingleBody) single.getBody()).getInputStream()) {
      return in.readAllBytes();
    }
  }

  private static boolean isBody(Entity part) {
    return part.getMimeType().matches("text/(plain|html)")
        && nameOf(part) == null
        && !isAttached(part);
  }

  private static boolean isAttached(Entity part) {
    return "attachment".equalsIgnoreCase(part.getDispositionType());
  }

  private void single(Entity part, byte[] bytes) throws IOException {
    String charset = parameter(part, "charset");
    if (!isBody(part)) {
      if (isAttached(part) || !ImagePages.isDecoration(bytes)) {
        formats.attachment(nameOf(part), bytes, charset);
      }
    } else if (part.getMimeType().equals(MediaTypes.HTML)) {
      formats.html(bytes, charset);
    } else {
      formats.text(bytes, charset);
    }
  }

  private static @Nullable String nameOf(Entity part) {
    String name = part.getFilename() == null ? parameter(part, "name") : part.getFilename();
    return name == null ? null : decoded(name);
  }

  private static @Nullable String parameter(Entity part, String name) {
    return part.getHeader().getField("Content-Type") instanceof ContentTypeField type
        ? type.getParameter(name)
        : null;
  }

  private static String decoded(String header) {
    return DecoderUtil.decodeEncodedWords(header, DecodeMonitor.SILENT);
  }
}
